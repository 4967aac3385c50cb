//! A game of stones as the log keeps it.

use serde::{Deserialize, Serialize};

use crate::inarow::notation::format_cells;
use crate::inarow::rules::{Cell, Game};

/// Cells are written as in the protocol, so that they can be pasted into `BLOCK` and `SETUP`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Moves {
    blocks: String,
    /// Black's first, the opening's included.
    turns: Vec<String>,
    /// How many of the turns the programs were given.
    opening_turns: usize,
    /// The run that ended the game.
    line: String,
}

impl Moves {
    pub fn new(game: &Game, opening_turns: usize) -> Self {
        let blocks: Vec<Cell> = game.board().blocks().into_iter().collect();
        Self {
            blocks: format_cells(&blocks),
            turns: game.turns().iter().map(|turn| format_cells(turn)).collect(),
            opening_turns,
            line: format_cells(&game.deciding_cells()),
        }
    }

    /// Blocks that changed no move do not make a new game, nor does the order within a turn.
    pub fn fingerprint(&self) -> String {
        let sorted = |turn: &String| {
            let mut stones: Vec<&str> = turn.split(' ').collect();
            stones.sort_unstable();
            stones.join(" ")
        };
        self.turns.iter().map(sorted).collect::<Vec<_>>().join(";")
    }
}
