//! The full-strength player, which learns both where the opponent hides and where it fires.

use anyhow::Result;

use super::Player;
use super::baselines::Hunter;
use crate::base::budget::Budget;
use crate::base::random::Random;
use crate::battleship::aim::{RatedShot, best_shot, rank};
use crate::battleship::learning::{FinishedGame, Hiding, LayoutModel};
use crate::battleship::placer::Placer;
use crate::battleship::rules::{Cell, Chart, Fleet, Variant};

pub struct Best {
    layouts: LayoutModel,
    hiding: Hiding,
}

impl Best {
    pub fn new(variant: &Variant) -> Self {
        Self { layouts: LayoutModel::new(variant), hiding: Hiding::new(variant) }
    }
}

impl Player for Best {
    fn aim(&mut self, chart: &Chart, budget: Budget, random: &mut Random) -> Cell {
        let density = self.layouts.density(chart, budget, random);
        let shot = density.and_then(|density| best_shot(&density, chart.board(), random));
        // No layout turns up only where nearly every cell holds a ship, or after a false result.
        shot.unwrap_or_else(|| Hunter.aim(chart, budget, random))
    }

    fn rate_shots(
        &self,
        chart: &Chart,
        budget: Budget,
        random: &mut Random,
    ) -> Result<Vec<RatedShot>> {
        // On a copy, so that asking leaves no trace in later shots.
        rank(self.layouts.clone().density(chart, budget, random), chart, random)
    }

    fn hide(&mut self, placer: &Placer, random: &mut Random) -> Fleet {
        placer.weighted(&self.hiding.weights(), random)
    }

    fn guess(&mut self, chart: &Chart, random: &mut Random) -> Option<Fleet> {
        self.layouts.guess(chart, random)
    }

    fn learn(&mut self, game: &FinishedGame) {
        game.layout.iter().for_each(|layout| self.layouts.learn(layout));
        game.defence.iter().for_each(|defence| self.hiding.learn(defence));
    }
}
