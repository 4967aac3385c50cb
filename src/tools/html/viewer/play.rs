//! The course of a game, as the viewer's scripts read it. Cells are written as in the protocol.

use serde::Serialize;

use super::comment::{Comment, overline};
use crate::battleship;
use crate::inarow::notation::{Notation, format_cells};
use crate::inarow::rules::{CellSet, Game, Kind};

/// Each kind has a script of its name, which draws it.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Play<'a> {
    Inarow {
        width: usize,
        height: usize,
        /// Whether stones stand on the crossings of the lines, not between them.
        crossings: bool,
        /// The command that starts such a game.
        start: String,
        blocks: String,
        /// Black's stones and White's before the first turn.
        setup: [String; 2],
        first: usize,
        /// The stones in the first turn.
        left: String,
        turns: Vec<String>,
        notes: Vec<String>,
        deciding: String,
        /// Why the game was lost, if the deciding line is the loser's.
        overline: Option<String>,
        /// Whether columns are named by letters.
        letters: bool,
        /// With these, a step is a turn and not a stone.
        comments: Option<Vec<Comment>>,
        /// The turn at which a review opens, if not the last.
        opens_at: Option<usize>,
    },
    Battleship {
        width: usize,
        height: usize,
        start: String,
        first: usize,
        fleets: [&'a str; 2],
        shots_at: [&'a str; 2],
    },
}

impl<'a> Play<'a> {
    /// `notes` has a few words on each turn, or is empty.
    pub fn inarow(game: &Game, notes: Vec<String>) -> Self {
        Self::stones(game, notes, None, None, Notation::Numbers)
    }

    /// A game with a graph of its win chances, and with comments and variations for its turns.
    pub fn reviewed(
        game: &Game,
        comments: Vec<Comment>,
        opens_at: Option<usize>,
        notation: Notation,
    ) -> Self {
        Self::stones(game, Vec::new(), Some(comments), opens_at, notation)
    }

    fn stones(
        game: &Game,
        notes: Vec<String>,
        comments: Option<Vec<Comment>>,
        opens_at: Option<usize>,
        notation: Notation,
    ) -> Self {
        let variant = game.variant();
        let (width, height, k) = (variant.width(), variant.height(), variant.winning_run());
        let (crossings, start) = match variant.kind() {
            Kind::Connect6 => {
                (true, format!("START connect6 size={width} rules={}", variant.rules()))
            }
            Kind::TicTacToe => (false, format!("START tictactoe size={width}x{height} k={k}")),
        };
        let listed = |cells: CellSet| format_cells(&Vec::from_iter(cells));
        let turns = game.turns().iter().map(|turn| &turn[..]);
        let unfinished = Some(game.pending()).filter(|stones| !stones.is_empty());
        Self::Inarow {
            width,
            height,
            crossings,
            start,
            blocks: listed(game.board().blocks()),
            setup: game.setup().stones.map(listed),
            first: game.mover_of(0).index(),
            left: game.setup().left.to_string(),
            turns: turns.chain(unfinished).map(format_cells).collect(),
            notes,
            deciding: format_cells(&game.deciding_cells()),
            overline: overline(game),
            opens_at,
            letters: notation == Notation::Letters,
            comments,
        }
    }

    /// A's fleet and B's, the shots at each, and which of the two sides fired `first`.
    pub fn battleship(
        variant: &battleship::rules::Variant,
        fleets: [&'a str; 2],
        shots_at: [&'a str; 2],
        first: usize,
    ) -> Self {
        let (board, fleet, touch) = (variant.board(), variant.fleet_text(), variant.touch_text());
        let start = format!("START battleship size={board} fleet={fleet} touch={touch}");
        let (width, height) = (board.width(), board.height());
        Self::Battleship { width, height, start, first, fleets, shots_at }
    }
}
