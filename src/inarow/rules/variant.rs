//! Which game is played: its board, its winning length and its rule set.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};

use super::{Cell, CellSet};

/// What a run longer than the winning length does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overline {
    Wins,
    CountsForNothing,
    Loses,
}

/// How blocks and overlines count in Connect6. An overline is seven or more in a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum RuleSet {
    /// A block is an obstacle, and an overline counts for nothing.
    #[default]
    Contest2017,
    /// A block is an obstacle, and an overline loses.
    Contest2017Strict,
    /// A block is a stone of both colours, and an overline loses.
    Contest2018,
    /// A block is an obstacle, and an overline wins.
    Standard,
}

impl RuleSet {
    pub(crate) const ALL: [Self; 4] =
        [Self::Contest2017, Self::Contest2017Strict, Self::Contest2018, Self::Standard];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Contest2017 => "2017",
            Self::Contest2017Strict => "2017-strict",
            Self::Contest2018 => "2018",
            Self::Standard => "standard",
        }
    }

    pub(crate) const fn overline(self) -> Overline {
        match self {
            Self::Contest2017 => Overline::CountsForNothing,
            Self::Contest2017Strict | Self::Contest2018 => Overline::Loses,
            Self::Standard => Overline::Wins,
        }
    }

    /// Whether a block is a stone of both colours, not an obstacle.
    pub(crate) const fn blocks_are_stones(self) -> bool {
        matches!(self, Self::Contest2018)
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for RuleSet {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|rules| rules.name().eq_ignore_ascii_case(name)).with_context(
            || format!("unknown rules {name:?}: use 2017, 2017-strict, 2018 or standard"),
        )
    }
}

/// The games of stones in a row. Match on it, so that the compiler asks about each new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Connect6,
    TicTacToe,
}

/// A game of stones in a row, known to be within the supported limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    width: u8,
    height: u8,
    winning_run: u8,
    kind: Kind,
    rules: RuleSet,
}

impl Variant {
    pub fn connect6(size: usize, rules: RuleSet) -> Result<Self> {
        let size = within("the Connect6 board size", size, 6..=Cell::MAX_SIDE)?;
        Ok(Self { width: size, height: size, winning_run: 6, kind: Kind::Connect6, rules })
    }

    /// Connect6 on the usual 19×19 board.
    pub const fn full_connect6(rules: RuleSet) -> Self {
        let size = Cell::MAX_SIDE as u8;
        Self { width: size, height: size, winning_run: 6, kind: Kind::Connect6, rules }
    }

    pub fn tictactoe(width: usize, height: usize, k: usize) -> Result<Self> {
        Ok(Self {
            width: within("the board's width", width, 1..=Cell::MAX_SIDE)?,
            height: within("the board's height", height, 1..=Cell::MAX_SIDE)?,
            winning_run: within("k", k, 3..=6)?,
            kind: Kind::TicTacToe,
            rules: RuleSet::Standard,
        })
    }

    pub const fn width(self) -> usize {
        self.width as usize
    }

    pub const fn height(self) -> usize {
        self.height as usize
    }

    /// On this board the cells are also numbered, from 1 to 9.
    pub const fn is_3x3(self) -> bool {
        self.width == 3 && self.height == 3
    }

    pub const fn winning_run(self) -> usize {
        self.winning_run as usize
    }

    /// Stones in every turn but the first, which has one.
    pub const fn stones_per_turn(self) -> usize {
        match self.kind {
            Kind::Connect6 => 2,
            Kind::TicTacToe => 1,
        }
    }

    pub const fn rules(self) -> RuleSet {
        self.rules
    }

    pub const fn kind(self) -> Kind {
        self.kind
    }

    pub const fn cells(self) -> CellSet {
        CellSet::rectangle(self.width(), self.height())
    }

    pub const fn centre(self) -> Cell {
        Cell::new(self.width() / 2, self.height() / 2)
    }

    /// The cell at untrusted coordinates.
    pub fn cell(self, x: usize, y: usize) -> Result<Cell> {
        let (width, height) = (self.width(), self.height());
        ensure!(x < width && y < height, "{x},{y} is off the {width}x{height} board");
        Ok(Cell::new(x, y))
    }
}

fn within(what: &str, value: usize, range: RangeInclusive<usize>) -> Result<u8> {
    let (least, most) = (range.start(), range.end());
    ensure!(range.contains(&value), "{what} must be {least} to {most}, not {value}");
    Ok(value as u8)
}
