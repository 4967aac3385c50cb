//! The Battleship strategies, behind one interface.

mod best;
mod guard;
mod monte_carlo;
mod simple;
#[cfg(test)]
mod tests;

use std::time::Instant;

use anyhow::{Result, bail};
use rand::Rng;

pub use self::guard::Guarded;
use super::learning::FinishedGame;
use super::placer::Placer;
use super::rules::{Cell, Chart, Fleet};
use crate::base::random::Random;

/// Plays many games of one variant against one opponent.
pub trait Player: Send {
    /// An open cell to fire at, on a chart that has one.
    fn aim(&mut self, chart: &Chart, deadline: Option<Instant>, random: &mut Random) -> Cell;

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

/// The player called `name`: `best`, `random`, `hunt`, `montecarlo` or `experience`.
pub fn create(name: &str, placer: &Placer) -> Result<Box<dyn Player>> {
    let variant = placer.variant();
    Ok(match name {
        "best" => Box::new(best::Best::new(variant)),
        "random" => Box::new(simple::RandomShooter),
        "hunt" => Box::new(simple::Hunter),
        "montecarlo" => Box::new(monte_carlo::MonteCarlo::new(variant, 0)),
        "experience" => Box::new(monte_carlo::MonteCarlo::new(variant, 1000)),
        _ => bail!(
            "the player {name:?} does not play Battleship: \
             use best, random, hunt, montecarlo or experience"
        ),
    })
}

/// The open cell with the highest score. Ties are broken at random.
fn top_cell<S: PartialOrd>(chart: &Chart, random: &mut Random, score: impl Fn(Cell) -> S) -> Cell {
    let ranked = chart.open_cells().map(|cell| ((score(cell), random.random::<u32>()), cell));
    let top = ranked.reduce(|top, next| if next.0 > top.0 { next } else { top });
    top.expect("a shot is asked for only while a cell is open").1
}
