//! One ship in its place.

use std::fmt;
use std::str::FromStr;

use anyhow::{Result, bail, ensure};

use super::Cell;
use crate::base::text::{Point, quoted, words};

/// The way a ship runs from its first cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Across,
    Down,
}

impl Heading {
    pub const BOTH: [Self; 2] = [Self::Across, Self::Down];

    pub const fn other(self) -> Self {
        match self {
            Self::Across => Self::Down,
            Self::Down => Self::Across,
        }
    }
}

/// A straight run of cells, from its top left end to its bottom right end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ship {
    first: Cell,
    last: Cell,
}

impl Ship {
    pub const fn new(first: Cell, heading: Heading, length: u8) -> Self {
        let last = match heading {
            Heading::Across => Cell { x: first.x + length - 1, ..first },
            Heading::Down => Cell { y: first.y + length - 1, ..first },
        };
        Self { first, last }
    }

    /// The ship of one cell.
    pub const fn single(cell: Cell) -> Self {
        Self { first: cell, last: cell }
    }

    /// The ship with these untrusted ends, in either order.
    pub fn between(one: Cell, other: Cell) -> Result<Self> {
        ensure!(one.x == other.x || one.y == other.y, "the ship {one}-{other} is not straight");
        Ok(Self { first: one.min(other), last: one.max(other) })
    }

    pub const fn first(self) -> Cell {
        self.first
    }

    pub const fn last(self) -> Cell {
        self.last
    }

    pub const fn length(self) -> u8 {
        (self.last.x - self.first.x) + (self.last.y - self.first.y) + 1
    }

    pub const fn heading(self) -> Heading {
        if self.first.y == self.last.y { Heading::Across } else { Heading::Down }
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let Cell { x, y } = self.first;
        let across = u8::from(self.heading() == Heading::Across);
        (0..self.length()).map(move |i| Cell { x: x + i * across, y: y + i * (1 - across) })
    }

    pub const fn covers(self, cell: Cell) -> bool {
        self.collides(Self::single(cell), 0)
    }

    /// Whether the ships overlap, or have fewer than `gap` cells of water between them.
    pub const fn collides(self, other: Self, gap: u8) -> bool {
        (self.first.x <= other.last.x + gap)
            & (other.first.x <= self.last.x + gap)
            & (self.first.y <= other.last.y + gap)
            & (other.first.y <= self.last.y + gap)
    }

    pub fn collides_with_any(self, others: &[Self], gap: u8) -> bool {
        others.iter().any(|&other| self.collides(other, gap))
    }
}

impl fmt::Display for Ship {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.first, self.last)
    }
}

impl FromStr for Ship {
    type Err = anyhow::Error;

    /// Reads `x,y-x,y`. A ship of one cell may leave out its second end.
    fn from_str(text: &str) -> Result<Self> {
        let (one, other) = text.split_once('-').unwrap_or((text, text));
        match (one.parse(), other.parse()) {
            (Ok(one @ Point::At { .. }), Ok(other @ Point::At { .. })) => {
                Self::between(one.try_into()?, other.try_into()?)
            }
            _ => bail!("{} is not a ship: write its ends as x,y-x,y", quoted(text)),
        }
    }
}

/// A list such as `0,0-0,4 2,2-3,2`.
pub fn parse_ships(text: &str) -> Result<Vec<Ship>> {
    words(text, &['-']).iter().map(|word| word.parse()).collect()
}
