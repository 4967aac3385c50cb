//! What a host can ask, in no dialect's words.

use std::time::Duration;

use super::clock::Period;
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
    /// What is left of the bot's time for the whole game.
    GameTime(Duration),
    /// Each side's main time, and the periods that follow it. `None` leaves it to the settings.
    TimeSettings(Option<(Duration, Option<Period>)>),
    /// What is left of one side's period, or of its main time if no stones are due.
    TimeLeft(Color, Period),
    Info,
    Help,
    /// The thread that reads the input stops the search. The session has nothing left to do.
    Stop,
    Quit,
    /// Something for the game in progress.
    Play(Action),
}

/// A command whose meaning depends on the game in progress.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Board,
    State,
    Analyze(Query),
    /// A turn of a game's history, by the side that is named.
    Replay(Color, Vec<Point>),
    /// The host refused the bot's turn, and wants another.
    Retry,
    /// Replaces the bot's last turn by the one that a replayed log says it played.
    Amend(Vec<Point>),
    Block(Vec<Point>),
    Begin,
    Turn(Vec<Point>),
    Setup(Vec<Point>),
    Position(Position),
    Undo,
    /// For hosts that go stone by stone: a stone of the side to move, which is named.
    Stone(Color, Point),
    /// The bot is to play one stone for that side.
    BeginStone(Color),
    UndoStone,
    /// Sets up an empty board with these stones, by [`Color::index`].
    SetUpStones([Vec<Point>; 2]),
    /// Names the side to move after [`Self::SetUpStones`].
    SetUpMover(Color),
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
        matches!(self, Self::Begin | Self::Turn(_) | Self::Retry | Self::BeginStone(_))
    }

    /// Whether it brings stones to the board, the host's or the bot's.
    pub fn adds_stones(&self) -> bool {
        matches!(self, Self::Setup(_) | Self::Position(_) | Self::SetUpStones(_) | Self::Replay(..))
            || matches!(self, Self::Stone(..) | Self::Begin | Self::Turn(_) | Self::BeginStone(_))
    }
}

/// What an analysis is to find, and how hard it is to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Query {
    pub top: usize,
    /// `None` gives it the limits of an ordinary turn.
    pub limits: Option<Limits>,
    /// How often to tell what has been found so far.
    pub every: Option<Duration>,
}

impl Default for Query {
    fn default() -> Self {
        Self { top: 5, limits: None, every: None }
    }
}

/// The first limit to be reached ends the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub time: Option<Duration>,
    pub playouts: Option<u64>,
}

impl Limits {
    pub const NONE: Self = Self { time: None, playouts: None };
}

/// Stones with no history.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// By [`Color::index`].
    pub stones: [Vec<Point>; 2],
    pub next: Color,
    /// The stones left in the turn, or `None` for a whole one.
    pub left: Option<usize>,
}
