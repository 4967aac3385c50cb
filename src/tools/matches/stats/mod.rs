//! What a set of results proves. Nothing here knows of processes or of any one game.

mod elo;
mod pairs;
mod ratings;
mod sprt;

pub use elo::{Elo, expected_score};
pub use pairs::Pairs;
pub use ratings::{Encounter, joint_ratings};
pub use sprt::{EloModel, Hypothesis, Sprt};
