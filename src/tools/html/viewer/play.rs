//! The course of a game, as the viewer's scripts read it. Cells are written as in the protocol.

use serde::Serialize;

use crate::battleship;
use crate::inarow::notation::format_cells;
use crate::inarow::rules::{Game, Kind, Turn};

/// Each kind has a script of its name, which draws it.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Play<'a> {
    Inarow(Box<Stones>),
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
    /// A's fleet and B's, the shots at each, and which of the two sides fired `first`.
    pub fn battleship(
        variant: &battleship::rules::Variant,
        fleets: [&'a str; 2],
        shots_at: [&'a str; 2],
        first: usize,
    ) -> Self {
        let (width, height) = (variant.board().width(), variant.board().height());
        let start = format!("START battleship {variant}");
        Self::Battleship { width, height, start, first, fleets, shots_at }
    }
}

/// A game of Connect6 or tic-tac-toe.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Stones {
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
    /// A few words on each turn, or none at all.
    pub notes: Vec<String>,
    deciding: String,
    /// Why the game was lost, if the deciding line is the loser's.
    overline: Option<String>,
    /// Whether columns are named by letters.
    pub letters: bool,
    /// A review has these. The viewer then shows a graph, and steps by turns and not by stones.
    pub comments: Option<Vec<Comment>>,
    /// The turn at which a review opens, if not the last.
    pub opens_at: Option<usize>,
}

impl Stones {
    pub fn new(game: &Game) -> Self {
        let variant = game.variant();
        let (width, height, k) = (variant.width(), variant.height(), variant.winning_run());
        let (crossings, start) = match variant.kind() {
            Kind::Connect6 => {
                (true, format!("START connect6 size={width} rules={}", variant.rules()))
            }
            Kind::TicTacToe => (false, format!("START tictactoe size={width}x{height} k={k}")),
        };
        Self {
            width,
            height,
            crossings,
            start,
            blocks: format_cells(game.board().blocks()),
            setup: game.setup().stones.map(format_cells),
            first: game.mover_of(0).index(),
            left: game.setup().left.to_string(),
            turns: game.turns_so_far().map(format_cells).collect(),
            notes: Vec::new(),
            deciding: format_cells(game.deciding_cells()),
            overline: overline(game),
            opens_at: None,
            letters: false,
            comments: None,
        }
    }
}

/// What a review says of a turn.
#[derive(Serialize)]
pub struct Comment {
    /// From 1.
    pub turn: usize,
    /// Black's, after the turn.
    pub chance: f32,
    /// A class of the style sheet.
    pub label: Option<&'static str>,
    pub text: String,
    /// What was better.
    pub advice: Option<String>,
    pub variations: Vec<Variation>,
}

/// Turns that can be played on the board in place of the game's own.
#[derive(Serialize)]
pub struct Variation {
    title: String,
    /// How many of the game's turns come before it.
    from: usize,
    turns: Vec<String>,
    deciding: String,
    overline: Option<String>,
}

impl Variation {
    pub fn new(title: String, start: &Game, line: &[Turn]) -> Self {
        let mut end = start.clone();
        let legal = line.iter().take_while(|turn| end.play_turn(turn).is_ok());
        let turns = legal.map(format_cells).collect();
        let deciding = format_cells(end.deciding_cells());
        Self { title, from: start.turns().len(), turns, deciding, overline: overline(&end) }
    }
}

/// Says why the game ended, if its last turn made a line that loses.
fn overline(game: &Game) -> Option<String> {
    let (loser, length) = (!game.mover(), game.deciding_cells().len());
    let is_lost = game.is_lost_by_overline();
    let rules = game.variant().rules();
    is_lost
        .then(|| format!("{loser} loses: {length} in a row is an overline under the {rules} rules"))
}
