//! Proofs that anyone can check: what they hold, their file, and their checker.
//!
//! Nothing here knows of the solver or the search. `docs/proofs.md` has the format and the argument.

mod check;
pub mod file;
mod turns;

use std::sync::Arc;

pub use check::{Checked, check};

use crate::inarow::rules::{CellSet, Color, Game, Turn};

/// A position with the strategies that settle it: one that wins, or for each side one that holds.
#[derive(Clone)]
pub struct Solution {
    pub game: Game,
    pub strategies: Vec<Strategy>,
}

/// How one side, the attacker, reaches its goal against every defence.
#[derive(Clone)]
pub struct Strategy {
    pub attacker: Color,
    pub goal: Goal,
    /// Its attack is empty if the defender is to move.
    pub root: Arc<Lemma>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Win,
    /// A draw at least.
    Hold,
}

/// A turn of the attacker's, and what follows it. The attacker's stones are those of the attacks
/// that lead here.
#[derive(Clone, Debug)]
pub struct Lemma {
    /// The defender's stones, which may be fewer or more than a game would have.
    pub defenders: CellSet,
    pub attack: Turn,
    /// Together they answer every defence that stops all the threats.
    pub cases: Vec<Arc<Lemma>>,
}
