//! What every Battleship strategy does.

use anyhow::Result;

use crate::base::budget::Budget;
use crate::base::random::Random;
use crate::battleship::aim::{self, RatedShot};
use crate::battleship::learning::FinishedGame;
use crate::battleship::placer::Placer;
use crate::battleship::rules::{Cell, Chart, Fleet};

/// Plays many games of one variant against one opponent.
pub trait Player: Send {
    /// An open cell to fire at, on a chart that has one.
    fn aim(&mut self, chart: &Chart, budget: Budget, random: &mut Random) -> Cell;

    /// Every open cell, best first. A baseline gives the advice of `best` before it has learned.
    fn rate_shots(
        &self,
        chart: &Chart,
        budget: Budget,
        random: &mut Random,
    ) -> Result<Vec<RatedShot>> {
        aim::rate_shots(chart, budget, random)
    }

    fn hide(&mut self, placer: &Placer, random: &mut Random) -> Fleet {
        placer.random(random)
    }

    /// The opponent's layout as far as `chart` shows it, with a fair guess at the rest. Players
    /// that learn no layouts make none.
    fn guess(&mut self, _chart: &Chart, _random: &mut Random) -> Option<Fleet> {
        None
    }

    /// Takes in a finished game.
    fn learn(&mut self, _game: &FinishedGame) {}
}
