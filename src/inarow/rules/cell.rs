//! A place on the board.

use std::fmt;

use bytemuck::Zeroable;

/// A cell of the largest board, stored as `y * STRIDE + x`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Zeroable)]
pub struct Cell(u16);

impl Cell {
    /// The most cells along one side of a board.
    pub const MAX_SIDE: usize = 19;
    /// One spare column keeps a sideways shift of a [`super::CellSet`] out of the next row.
    pub const STRIDE: usize = Self::MAX_SIDE + 1;
    /// The length of an array indexed by [`Self::index`].
    pub const SLOTS: usize = 384;

    /// Column `x` and row `y`, both below [`Self::MAX_SIDE`]. Check untrusted numbers with
    /// [`super::Variant::cell`] instead.
    pub const fn new(x: usize, y: usize) -> Self {
        debug_assert!(x < Self::MAX_SIDE && y < Self::MAX_SIDE);
        Self((y * Self::STRIDE + x) as u16)
    }

    pub const fn from_index(index: usize) -> Self {
        debug_assert!(index < Self::SLOTS);
        Self(index as u16)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn x(self) -> usize {
        self.index() % Self::STRIDE
    }

    pub const fn y(self) -> usize {
        self.index() / Self::STRIDE
    }

    /// The number of king's moves between two cells.
    pub fn distance(self, other: Self) -> usize {
        self.x().abs_diff(other.x()).max(self.y().abs_diff(other.y()))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x(), self.y())
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
