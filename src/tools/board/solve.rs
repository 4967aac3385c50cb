//! A proof, sought in slices, and the winner's turns from it against whatever defence is played.

use anyhow::Result;
use serde_json::{Value, json};

use super::search::Slice;
use crate::bot::players::Options;
use crate::inarow::notation::format_cells;
use crate::inarow::rules::{Game, Turn};
use crate::inarow::search::Proof;
use crate::proof::Solution;
use crate::prover::{Follower, Prover};
use crate::tools::proving;

pub struct Proving {
    game: Game,
    prover: Prover,
    /// Once it is found and checked.
    solution: Option<Solution>,
}

impl Proving {
    pub fn new(game: &Game, options: &Options) -> Result<Self> {
        Ok(Self { game: game.clone(), prover: proving::prover(game, options)?, solution: None })
    }

    /// Whether `game` is the one that is being proved, or one that its proof answers.
    pub fn covers(&self, game: &Game) -> bool {
        self.game == *game || self.answer(game).is_some()
    }

    pub fn advance(&mut self, game: &Game, effort: Slice) -> Result<Value> {
        if self.solution.is_none() {
            self.prover.advance(effort.budget());
            let solution = self.prover.solution();
            solution.as_ref().map(proving::confirm).transpose()?;
            self.solution = solution;
        }
        let answer = self.answer(game);
        let result = answer.as_ref().map(|&(_, turns)| Proof::Win(turns)).or(self.prover.result());
        Ok(json!({
            "proof": result.map(proving::as_json),
            "turn": answer.map(|(turn, _)| format_cells(&turn)),
            "favourite": self.prover.favourite().map(|turn| format_cells(&turn)),
            "positions": self.prover.work(),
            "isFinal": self.prover.is_done(),
            "isFull": self.prover.is_full(),
        }))
    }

    /// The winner's turn, and the most turns that it still needs.
    fn answer(&self, game: &Game) -> Option<(Turn, u8)> {
        let win = self.solution.as_ref().filter(|_| self.prover.result() != Some(Proof::Draw))?;
        Follower::new(win).answer(game)
    }
}
