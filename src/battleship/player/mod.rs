//! The Battleship strategies, behind one interface.

mod baselines;
mod best;
#[cfg(test)]
mod tests;

use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Result, bail};

use self::baselines::{Hunter, MonteCarlo, RandomShooter};
use super::aim::{self, RatedShot};
use super::learning::FinishedGame;
use super::placer::Placer;
use super::rules::{Cell, Chart, Fleet};
use crate::base::budget::Budget;
use crate::base::random::Random;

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

/// The players, weakest first.
pub const NAMES: [&str; 5] = ["random", "hunt", "montecarlo", "experience", "best"];

/// The player with one of the [`NAMES`].
pub fn create(name: &str, placer: &Placer) -> Result<Box<dyn Player>> {
    let variant = placer.variant();
    Ok(match name {
        "best" => Box::new(best::Best::new(variant)),
        "random" => Box::new(RandomShooter),
        "hunt" => Box::new(Hunter),
        "montecarlo" => Box::new(MonteCarlo::new(variant, 0)),
        "experience" => Box::new(MonteCarlo::new(variant, 1000)),
        _ => bail!("the player {name:?} does not play Battleship: use one of {}", NAMES.join(", ")),
    })
}

/// Keeps a faulty player from forfeiting a game.
pub struct Guarded(pub Box<dyn Player>);

impl Guarded {
    /// Where the player panics, [`Hunter`] is asked instead.
    pub fn ask<T>(&mut self, mut ask: impl FnMut(&mut dyn Player) -> T) -> T {
        catch_unwind(AssertUnwindSafe(|| ask(&mut *self.0))).unwrap_or_else(|_| ask(&mut Hunter))
    }
}
