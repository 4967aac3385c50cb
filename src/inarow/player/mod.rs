//! The interface of every strategy for Connect6 and tic-tac-toe.

mod analysis;
pub mod reading;

pub use analysis::{Analysis, Candidate, Forced};

use crate::base::budget::Budget;
use crate::inarow::rules::{Game, Turn};

/// Chooses turns. One player serves many games of its kind, and may keep work between calls.
pub trait Player: Send {
    /// The [`Game::stones_left`] stones to play in a game that is not over.
    fn choose(&mut self, game: &Game, budget: Budget) -> Decision;
}

/// A chosen turn.
#[derive(Clone, Debug)]
pub struct Decision {
    pub turn: Turn,
    /// What the search saw, from players that search.
    pub analysis: Option<Analysis>,
}
