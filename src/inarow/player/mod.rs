//! The interface of every strategy for Connect6 and tic-tac-toe.

mod analysis;
pub mod reading;

pub use analysis::{Analysis, Candidate};

use crate::base::budget::Budget;
use crate::inarow::rules::{Game, Turn};

/// Chooses turns. One player serves many games of its kind, and may keep work between calls.
pub trait Player: Send {
    /// The [`Game::stones_left`] stones to play in a game that is not over.
    fn choose(&mut self, game: &Game, budget: Budget) -> Decision;

    /// The `top` best turns of a game that is not over, mirror images counted once. The effort is
    /// shared among them, and those that it does not reach come in the policy's order with no
    /// visits. Players that do not search give none.
    #[allow(dead_code)]
    fn analyze(&mut self, game: &Game, budget: Budget, top: usize) -> Analysis {
        let mut analysis = self.choose(game, budget).analysis.unwrap_or_default();
        analysis.candidates.truncate(top);
        analysis
    }
}

/// A chosen turn.
#[derive(Clone, Debug)]
pub struct Decision {
    pub turn: Turn,
    /// What the search saw, from players that search.
    pub analysis: Option<Analysis>,
}
