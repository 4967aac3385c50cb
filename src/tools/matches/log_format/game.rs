//! One finished game, whatever game it was.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::entrant::Side;
use super::fault::Fault;
use super::play::Play;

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
