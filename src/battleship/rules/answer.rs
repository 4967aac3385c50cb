//! What a shot did.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, bail};

use super::Cell;
use crate::base::text::{parse_count, parse_points, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Miss,
    Hit,
    /// With the ship's length, where the judge tells it.
    Sunk(Option<u8>),
}

impl Answer {
    pub const fn is_sinking(self) -> bool {
        matches!(self, Self::Sunk(_))
    }

    /// Whether this is `truth`, perhaps with the length left out.
    pub fn agrees_with(self, truth: Self) -> bool {
        self == truth || self == Self::Sunk(None) && truth.is_sinking()
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Miss => f.write_str("miss"),
            Self::Hit => f.write_str("hit"),
            Self::Sunk(None) => f.write_str("sunk"),
            Self::Sunk(Some(length)) => write!(f, "sunk {length}"),
        }
    }
}

impl FromStr for Answer {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match text.to_ascii_lowercase().as_str() {
            "miss" => Self::Miss,
            "hit" => Self::Hit,
            "sunk" => Self::Sunk(None),
            other => match other.strip_prefix("sunk") {
                Some(length) => Self::Sunk(Some(parse_count(length.trim()).context("the length")?)),
                None => bail!("{} is not a result: write miss, hit, sunk or sunk N", quoted(text)),
            },
        })
    }
}

/// Reads an answer with its cell, as in `3,4 sunk 2`, or without.
pub fn parse_result(text: &str) -> Result<(Option<Cell>, Answer)> {
    let lower = text.to_ascii_lowercase();
    let start = ["miss", "hit", "sunk"].into_iter().filter_map(|word| lower.find(word)).min();
    let (cells, answer) = text.split_at(start.unwrap_or(0));
    let cell = match parse_points(cells)?[..] {
        [] => None,
        [point] => Some(point.try_into()?),
        _ => bail!("a shot is one cell: write x,y"),
    };
    Ok((cell, answer.trim().parse()?))
}
