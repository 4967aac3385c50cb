//! The Battleship strategies, behind one interface.

mod best;
mod guard;
mod interface;
mod monte_carlo;
mod simple;
#[cfg(test)]
mod tests;

use anyhow::{Result, bail};

pub use self::guard::Guarded;
pub use self::interface::Player;
use super::placer::Placer;

/// The players, weakest first.
pub const NAMES: [&str; 5] = ["random", "hunt", "montecarlo", "experience", "best"];

/// The player with one of the [`NAMES`].
pub fn create(name: &str, placer: &Placer) -> Result<Box<dyn Player>> {
    let variant = placer.variant();
    Ok(match name {
        "best" => Box::new(best::Best::new(variant)),
        "random" => Box::new(simple::RandomShooter),
        "hunt" => Box::new(simple::Hunter),
        "montecarlo" => Box::new(monte_carlo::MonteCarlo::new(variant, 0)),
        "experience" => Box::new(monte_carlo::MonteCarlo::new(variant, 1000)),
        _ => bail!("the player {name:?} does not play Battleship: use one of {}", NAMES.join(", ")),
    })
}
