//! One finished game, with enough to replay it. Cells and ships are written as in the protocol, so
//! that they can be pasted into a bot.

use std::fmt;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::entrant::Side;
use super::fault::Fault;
use crate::inarow::notation::{format_cells, parse_cells};
use crate::inarow::rules::{Game, Variant};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct PlayedGame {
    /// From 1. Games 1 and 2 are the first pair.
    pub number: u32,
    /// Who moved first.
    pub first: Side,
    pub winner: Option<Side>,
    /// What the loser did wrong, if it forfeited.
    pub fault: Option<Fault>,
    pub play: Play,
    /// The microseconds of each turn, A's and then B's.
    pub turn_micros: [Vec<u64>; 2],
}

/// The pair, from 1, that a game belongs to.
pub fn pair_of(number: u32) -> u32 {
    number.div_ceil(2)
}

impl PlayedGame {
    /// A's result: 2 for a win and 1 for a draw.
    pub fn half_points(&self) -> usize {
        match self.winner {
            Some(Side::A) => 2,
            None => 1,
            Some(Side::B) => 0,
        }
    }

    pub fn fault_of(&self, side: Side) -> Option<&Fault> {
        self.fault.as_ref().filter(|_| self.winner == Some(!side))
    }
}

impl fmt::Display for PlayedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.winner, &self.fault) {
            (None, _) => write!(f, "draw"),
            (Some(winner), None) => write!(f, "{winner} wins"),
            (Some(winner), Some(fault)) => write!(f, "{} forfeits ({})", !winner, fault.kind),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Play {
    Stones(Moves),
    Battleship {
        /// A's fleet and B's. A forfeit may come before a fleet is placed.
        #[serde(rename = "seas")]
        fleets: [ShotFleet; 2],
    },
}

/// A game of Connect6 or tic-tac-toe.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Moves {
    pub blocks: String,
    /// Black's first, the opening's included.
    turns: Turns,
    /// How many of the turns the programs were given.
    pub opening_turns: usize,
    /// The run that ended the game.
    pub line: String,
}

/// The turns as one text with a line for each, which saves memory in a report of many games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<String>", into = "Vec<String>")]
struct Turns(Box<str>);

impl From<Vec<String>> for Turns {
    fn from(turns: Vec<String>) -> Self {
        Self(turns.iter().flat_map(|turn| [turn, "\n"]).collect())
    }
}

impl From<Turns> for Vec<String> {
    fn from(turns: Turns) -> Self {
        turns.0.lines().map(str::to_owned).collect()
    }
}

/// One fleet, and the shots at it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ShotFleet {
    pub fleet: String,
    pub shots: String,
}

impl Play {
    /// Equal for two games exactly when one repeats the other. Blocks that changed no move do not
    /// make a new game, nor does the order within a turn.
    pub fn fingerprint(&self) -> String {
        let sorted = |turn: &str| {
            let mut stones: Vec<&str> = turn.split(' ').collect();
            stones.sort_unstable();
            stones.join(" ")
        };
        match self {
            Self::Stones(moves) => moves.turns().map(sorted).collect::<Vec<_>>().join(";"),
            Self::Battleship { fleets: [a, b] } => {
                [&a.fleet, &a.shots, &b.fleet, &b.shots].map(String::as_str).join(";")
            }
        }
    }
}

impl Moves {
    pub fn new(game: &Game, opening_turns: usize) -> Self {
        Self {
            blocks: format_cells(game.board().blocks()),
            turns: game.turns().iter().map(format_cells).collect::<Vec<_>>().into(),
            opening_turns,
            line: format_cells(game.deciding_cells()),
        }
    }

    pub fn turns(&self) -> impl Iterator<Item = &str> {
        self.turns.0.lines()
    }

    pub fn replay(&self, variant: Variant) -> Result<Game> {
        let mut game = Game::from_cells(variant, &parse_cells(&self.blocks, variant)?, &[])?;
        for (number, turn) in (1..).zip(self.turns()) {
            let played = parse_cells(turn, variant).and_then(|turn| game.play_turn(&turn));
            played.with_context(|| format!("turn {number}"))?;
        }
        Ok(game)
    }
}
