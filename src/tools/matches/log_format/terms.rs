//! Which game a match plays: the flags with their defaults filled in.

use std::fmt;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use crate::battleship;
use crate::bot::game_request::{GameKind, GameRequest, Size};
use crate::inarow::rules::Variant;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "game", rename_all = "lowercase")]
pub enum GameTerms {
    Connect6(InarowTerms),
    Tictactoe(InarowTerms),
    Battleship(BattleshipTerms),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct InarowTerms {
    pub size: String,
    pub k: usize,
    pub rules: String,
    pub blocks: String,
    pub blocks_within: Option<usize>,
    pub openings: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct BattleshipTerms {
    pub size: String,
    pub fleet: String,
    pub touch: String,
    pub no_lengths: bool,
    pub reveal: bool,
}

impl GameTerms {
    /// What to call the side that moves first, and the other.
    pub fn roles(&self) -> [&'static str; 2] {
        match self {
            Self::Connect6(_) | Self::Tictactoe(_) => ["Black", "White"],
            Self::Battleship(_) => ["First", "Second"],
        }
    }

    /// The board and rules of a game of stones.
    pub fn variant(&self) -> Result<Variant> {
        match self {
            Self::Connect6(terms) => {
                Variant::connect6(terms.size.parse::<Size>()?.width, terms.rules.parse()?)
            }
            Self::Tictactoe(terms) => {
                let Size { width, height } = terms.size.parse()?;
                Variant::tictactoe(width, height, terms.k)
            }
            Self::Battleship(_) => bail!("battleship is not played with stones"),
        }
    }
}

impl BattleshipTerms {
    pub fn variant(&self) -> Result<battleship::rules::Variant> {
        let request = GameRequest {
            size: Some(self.size.parse()?),
            fleet: Some(self.fleet.parse()?),
            touch: Some(self.touch.parse()?),
            ..GameRequest::of(GameKind::Battleship)
        };
        request.battleship()
    }
}

impl fmt::Display for GameTerms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Connect6(terms) => write!(f, "connect6, rules {}, {terms}", terms.rules),
            Self::Tictactoe(terms) => write!(f, "tictactoe, {} in a row, {terms}", terms.k),
            Self::Battleship(terms) => write!(f, "battleship, {terms}"),
        }
    }
}

impl fmt::Display for InarowTerms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, blocks {}, openings {}", self.size, self.blocks, self.openings)
    }
}

impl fmt::Display for BattleshipTerms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, fleet {}, touch {}", self.size, self.fleet, self.touch)?;
        let extras = [(self.no_lengths, "no lengths"), (self.reveal, "revealed")];
        extras.iter().filter(|extra| extra.0).try_for_each(|extra| write!(f, ", {}", extra.1))
    }
}
