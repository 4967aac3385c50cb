//! Simple players, against which the best one and other people's bots are measured.

use std::collections::VecDeque;

use rand::Rng;

use super::Player;
use crate::base::budget::Budget;
use crate::base::random::Random;
use crate::battleship::grid::Grid;
use crate::battleship::inference::{Prior, likely_layout, sample_layouts};
use crate::battleship::learning::FinishedGame;
use crate::battleship::rules::{Answer, Cell, Chart, Fleet, Ship, Variant};

const SAMPLES: usize = 100;

/// Fires at open cells, all equally likely.
pub struct RandomShooter;

impl Player for RandomShooter {
    fn aim(&mut self, chart: &Chart, _: Budget, random: &mut Random) -> Cell {
        top_cell(chart, random, |_| 0)
    }
}

/// Hunts on one colour of the chequerboard, and fires around its hits until they are accounted for.
pub struct Hunter;

impl Player for Hunter {
    fn aim(&mut self, chart: &Chart, _: Budget, random: &mut Random) -> Cell {
        let leads = leads(chart);
        let neighbours = |cell| chart.board().neighbours(cell);
        let is_target = |cell| neighbours(cell).any(|next| leads.contains(&next));
        let extends_a_line = |cell: Cell| {
            neighbours(cell).filter(|next| leads.contains(next)).any(|next| {
                let in_line = |far: &Cell| far.x == cell.x || far.y == cell.y;
                neighbours(next).filter(in_line).any(|far| leads.contains(&far))
            })
        };
        let is_even = |cell: Cell| (cell.x + cell.y).is_multiple_of(2);
        top_cell(chart, random, |cell| (extends_a_line(cell), is_target(cell), is_even(cell)))
    }
}

/// The hits since the last time that the sunk ships' lengths added up to all the hits. A sinking
/// without its length is taken to settle nothing.
fn leads(chart: &Chart) -> Vec<Cell> {
    let (mut leads, mut sunk_cells) = (Vec::new(), 0);
    for &(cell, answer) in chart.shots().iter().filter(|shot| shot.1 != Answer::Miss) {
        leads.push(cell);
        if let Answer::Sunk(Some(length)) = answer {
            sunk_cells += usize::from(length);
        }
        if sunk_cells == leads.len() {
            (leads, sunk_cells) = (Vec::new(), 0);
        }
    }
    leads
}

/// The classic baseline: it fires at the cell that most of the sampled layouts cover.
///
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

/// The open cell with the highest score. Ties are broken at random.
fn top_cell<S: PartialOrd>(chart: &Chart, random: &mut Random, score: impl Fn(Cell) -> S) -> Cell {
    let ranked = chart.open_cells().map(|cell| ((score(cell), random.random::<u32>()), cell));
    let top = ranked.reduce(|top, next| if next.0 > top.0 { next } else { top });
    top.expect("a shot is asked for only while a cell is open").1
}
