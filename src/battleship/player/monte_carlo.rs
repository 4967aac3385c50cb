//! The classic baseline: fire at the cell that most of 100 sampled layouts cover.

use std::collections::VecDeque;

use super::Player;
use super::simple::{Hunter, top_cell};
use crate::base::budget::Budget;
use crate::base::random::Random;
use crate::battleship::grid::Grid;
use crate::battleship::inference::{Prior, likely_layout, sample_layouts};
use crate::battleship::learning::FinishedGame;
use crate::battleship::rules::{Cell, Chart, Fleet, Ship, Variant};

const SAMPLES: usize = 100;

/// With a memory, each count is multiplied by one plus the count among the opponent's past
/// layouts that fit too.
pub struct MonteCarlo {
    uniform: Prior,
    past: VecDeque<Fleet>,
    memory: usize,
}

impl MonteCarlo {
    pub fn new(variant: &Variant, memory: usize) -> Self {
        Self { uniform: Prior::uniform(variant), past: VecDeque::new(), memory }
    }
}

impl Player for MonteCarlo {
    fn aim(&mut self, chart: &Chart, budget: Budget, random: &mut Random) -> Cell {
        let count = |counts: &mut Grid, ships: &[Ship]| {
            ships.iter().flat_map(|ship| ship.cells()).for_each(|cell| counts[cell] += 1.0);
        };
        let mut sampled = Grid::zeros(chart.board());
        let keep = |ships: &[Ship]| count(&mut sampled, ships);
        sample_layouts(chart, &self.uniform, SAMPLES, budget, random, keep);
        if sampled.sum() == 0.0 {
            return Hunter.aim(chart, budget, random);
        }
        let mut seen = Grid::zeros(chart.board());
        let fitting = self.past.iter().filter(|fleet| chart.fits(fleet));
        fitting.for_each(|fleet| count(&mut seen, fleet.ships()));
        top_cell(chart, random, |cell| sampled[cell] * (1.0 + seen[cell]))
    }

    fn guess(&mut self, chart: &Chart, random: &mut Random) -> Option<Fleet> {
        (self.memory > 0).then(|| likely_layout(chart, &self.uniform, random)).flatten()
    }

    fn learn(&mut self, game: &FinishedGame) {
        self.past.extend(game.layout.clone());
        if self.past.len() > self.memory {
            self.past.pop_front();
        }
    }
}
