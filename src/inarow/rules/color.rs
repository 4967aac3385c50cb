//! The two sides.

use std::fmt;
use std::ops::Not;

/// A side. `!color` is the other one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// Moves first. It is X in tic-tac-toe.
    Black,
    /// Moves second.
    White,
}

impl Color {
    pub(crate) const ALL: [Self; 2] = [Self::Black, Self::White];

    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    /// As protocols, JSON and proofs write it.
    pub(crate) const fn name(self) -> &'static str {
        ["black", "white"][self.index()]
    }

    /// As SGF writes it.
    pub(crate) const fn letter(self) -> char {
        ['B', 'W'][self.index()]
    }
}

impl Not for Color {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Black => "Black",
            Self::White => "White",
        })
    }
}
