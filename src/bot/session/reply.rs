//! What the bot can answer, in no dialect's words.

use std::time::Duration;

use crate::battleship::aim::RatedShot;
use crate::battleship::rules::{Answer, Cell, Fleet};
use crate::bot::game_request::GameKind;
use crate::inarow::player::{Analysis, Decision};
use crate::inarow::rules::{Color, Game};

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
    /// The same, for a program to read.
    State(Box<Game>),
    /// A game of Battleship, drawn.
    Drawing(String),
    /// The bot's turn, or the stone that it was asked for, which it has played.
    Turn(Decision),
    /// The bot's fleet.
    Fleet(Fleet),
    /// The bot's shot.
    Shot(Cell),
    /// What the opponent's shot did.
    Answer(Answer),
    Over(Ending),
    /// The host wants the commands of this game.
    Help(GameKind),
    /// For stderr: something irregular that was let through.
    Note(String),
    /// What an analysis that goes on has found so far.
    Progress(Report),
    Analysis(Report),
    /// The best shots, and how long it took to find them.
    Shots(Vec<RatedShot>, Duration),
}

/// An analysis with at least one candidate.
#[derive(Clone, Debug)]
pub struct Report {
    pub analysis: Analysis,
    pub mover: Color,
    pub taken: Duration,
}

/// How a game ended for the bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Win,
    Loss,
    Draw,
}
