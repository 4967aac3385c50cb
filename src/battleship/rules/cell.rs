//! A place on the board.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result};

/// The most cells along one side of a board.
pub const MAX_SIDE: usize = 26;

/// Column `x` and row `y`, from 0,0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub x: u8,
    pub y: u8,
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl FromStr for Cell {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let read = || {
            let (x, y) = text.split_once(',')?;
            Some(Self { x: x.trim().parse().ok()?, y: y.trim().parse().ok()? })
        };
        read().with_context(|| format!("{text:?} is not a cell: write x,y"))
    }
}
