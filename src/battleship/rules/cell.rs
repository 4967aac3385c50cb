//! A place on the board.

use std::fmt;
use std::str::FromStr;

use anyhow::{Result, bail};

use crate::base::text::{Notation, Point};

/// The most cells along one side of a board.
pub const MAX_SIDE: usize = 26;

/// Column `x` and row `y`, from 0,0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub x: u8,
    pub y: u8,
}

impl Cell {
    pub fn name(self, notation: Notation) -> String {
        notation.at(self.x.into(), self.y.into())
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl FromStr for Cell {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse::<Point>()?.try_into()
    }
}

impl TryFrom<Point> for Cell {
    type Error = anyhow::Error;

    fn try_from(point: Point) -> Result<Self> {
        match point {
            Point::At { x, y } if x.max(y) < MAX_SIDE => Ok(Self { x: x as u8, y: y as u8 }),
            Point::At { x, y } => bail!("{x},{y} is off the board"),
            Point::Numbered(number) => bail!("{number} is not a cell: write x,y"),
        }
    }
}
