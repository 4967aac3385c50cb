//! The weakest baseline.

use rand::seq::SliceRandom;

use crate::base::budget::Budget;
use crate::base::random::{self, Random};
use crate::inarow::player::{Decision, Player};
use crate::inarow::rules::{Cell, Game};

/// Plays empty cells, all equally likely.
pub struct RandomPlayer(Random);

impl RandomPlayer {
    pub fn new(seed: u64) -> Self {
        Self(random::seeded(seed, 0))
    }
}

impl Player for RandomPlayer {
    fn choose(&mut self, game: &Game, _: Budget) -> Decision {
        let mut empty: Vec<Cell> = game.board().empty().into_iter().collect();
        let (chosen, _) = empty.partial_shuffle(&mut self.0, game.stones_left());
        Decision { turn: chosen.iter().copied().collect(), analysis: None }
    }
}
