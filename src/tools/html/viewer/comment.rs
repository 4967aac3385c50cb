//! What a review says of a turn, as the viewer's scripts read it.

use serde::Serialize;

use crate::inarow::notation::format_cells;
use crate::inarow::rules::{Game, Outcome, Turn};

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
        let turns = legal.map(|turn| format_cells(turn)).collect();
        let deciding = format_cells(&end.deciding_cells());
        Self { title, from: start.turns().len(), turns, deciding, overline: overline(&end) }
    }
}

/// Says why the game ended, if its last turn made a line that loses.
pub fn overline(game: &Game) -> Option<String> {
    let (loser, length) = (!game.mover(), game.deciding_cells().len());
    let is_lost = game.outcome() == Some(Outcome::Won(game.mover())) && !game.turns().is_empty();
    let rules = game.variant().rules();
    is_lost
        .then(|| format!("{loser} loses: {length} in a row is an overline under the {rules} rules"))
}
