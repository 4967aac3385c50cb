//! What the bot can answer, in no dialect's words.

use crate::battleship::rules::{Answer, Cell, Fleet};
use crate::inarow::player::Decision;
use crate::inarow::rules::Game;

/// The answer to a command that was carried out.
#[derive(Clone, Debug)]
pub enum Reply {
    /// The command has no reply.
    Nothing,
    Ok,
    Info {
        team: String,
        department: String,
    },
    /// A game of Connect6 or tic-tac-toe, for the dialect to show.
    Game(Box<Game>),
    /// A game of Battleship, drawn.
    Drawing(String),
    /// The bot's turn, which it has played.
    Turn(Decision),
    /// The bot's fleet.
    Fleet(Fleet),
    /// The bot's shot.
    Shot(Cell),
    /// What the opponent's shot did.
    Answer(Answer),
    Over(Ending),
    /// The session has ended.
    Quit,
}

/// How a game ended for the bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Win,
    Loss,
    Draw,
}
