//! One finished game, whatever game it was.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::battleship::duel::Duel;
use super::entrant::Side;
use super::fault::Fault;
use super::inarow;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Record {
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

/// The course of a game, enough to replay it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Play {
    Stones(inarow::Moves),
    Battleship(Duel),
}

impl Play {
    /// Equal for two games exactly when one repeats the other.
    pub fn fingerprint(&self) -> String {
        match self {
            Self::Stones(moves) => moves.fingerprint(),
            Self::Battleship(duel) => duel.fingerprint(),
        }
    }
}

/// The pair, from 1, that a game belongs to.
pub fn pair_of(number: u32) -> u32 {
    number.div_ceil(2)
}

impl Record {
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

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.winner, &self.fault) {
            (None, _) => write!(f, "draw"),
            (Some(winner), None) => write!(f, "{winner} wins"),
            (Some(winner), Some(fault)) => write!(f, "{} forfeits ({})", !winner, fault.kind),
        }
    }
}
