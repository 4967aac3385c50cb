//! What a host can ask, in no dialect's words.

use std::time::Duration;

use crate::battleship;
use crate::battleship::rules::{Answer, Ship};
use crate::bot::game_request::GameRequest;
use crate::inarow::notation::Point;
use crate::inarow::rules::Color;

/// A command that is well formed, and not yet checked against the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Start(GameRequest),
    LimitTime(Duration),
    Info,
    Quit,
    /// Something for the game in progress.
    Play(Action),
}

/// A command whose meaning depends on the game in progress.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Board,
    /// A turn of a game's history, by the side that is named.
    Replay(Color, Vec<Point>),
    /// The host refused the bot's turn, and wants another.
    Retry,
    /// The bot's turn was really this one, says a log.
    Amend(Vec<Point>),
    Block(Vec<Point>),
    Begin,
    Turn(Vec<Point>),
    Setup(Vec<Point>),
    Undo,
    /// The bot is to hide its fleet.
    Place,
    /// What a shot did: the one that the user chose, or else the bot's.
    Result(Option<battleship::rules::Cell>, Answer),
    /// The opponent's whole fleet.
    Reveal(Vec<Ship>),
}

impl Action {
    /// Whether the bot answers it with a move, unless the game is over.
    pub fn asks_for_move(&self) -> bool {
        matches!(self, Self::Begin | Self::Turn(_) | Self::Retry)
    }

    /// Whether it brings stones to the board, the host's or the bot's.
    pub fn adds_stones(&self) -> bool {
        matches!(self, Self::Begin | Self::Turn(_) | Self::Setup(_) | Self::Replay(..))
    }
}
