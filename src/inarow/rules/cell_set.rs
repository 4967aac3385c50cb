//! A bitboard of the whole board.

use std::array;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use super::Cell;

const WORDS: usize = Cell::SLOTS / 64;

/// A set of cells, one bit each. It iterates row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CellSet([u64; WORDS]);

impl CellSet {
    pub const EMPTY: Self = Self([0; WORDS]);
    pub const LARGEST_BOARD: Self = Self::rectangle(Cell::MAX_SIDE, Cell::MAX_SIDE);

    /// Every cell of a board of this size.
    pub const fn rectangle(width: usize, height: usize) -> Self {
        let mut set = Self::EMPTY;
        let mut y = 0;
        while y < height {
            let first = Cell::new(0, y).index();
            let row = ((1u128 << width) - 1) << (first % 64);
            set.0[first / 64] |= row as u64;
            if first / 64 + 1 < WORDS {
                set.0[first / 64 + 1] |= (row >> 64) as u64;
            }
            y += 1;
        }
        set
    }

    pub const fn insert(&mut self, cell: Cell) {
        self.0[cell.index() / 64] |= 1 << (cell.index() % 64);
    }

    pub const fn remove(&mut self, cell: Cell) {
        self.0[cell.index() / 64] &= !(1 << (cell.index() % 64));
    }

    pub const fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.index() % 64) & 1 != 0
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    /// These cells and their eight neighbours.
    pub fn grown(self) -> Self {
        self.smeared(1).smeared(Cell::STRIDE)
    }

    fn smeared(self, step: usize) -> Self {
        let word = |i: usize| self.0.get(i).copied().unwrap_or(0);
        let smear = |i: usize| {
            let forward = word(i) << step | word(i.wrapping_sub(1)) >> (64 - step);
            let backward = word(i) >> step | word(i + 1) << (64 - step);
            word(i) | forward | backward
        };
        Self(array::from_fn(smear)) & Self::LARGEST_BOARD
    }
}

impl BitOr for CellSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] | other.0[i]))
    }
}

impl BitOrAssign for CellSet {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] & other.0[i]))
    }
}

impl Sub for CellSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] & !other.0[i]))
    }
}

impl Extend<Cell> for CellSet {
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, cells: I) {
        cells.into_iter().for_each(|cell| self.insert(cell));
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        set.extend(cells);
        set
    }
}

impl IntoIterator for CellSet {
    type Item = Cell;
    type IntoIter = Cells;

    fn into_iter(self) -> Cells {
        Cells { words: self.0, bits: self.0[0], word: 0 }
    }
}

/// The cells of a [`CellSet`].
pub struct Cells {
    words: [u64; WORDS],
    bits: u64,
    word: usize,
}

impl Iterator for Cells {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        while self.bits == 0 {
            self.word += 1;
            self.bits = *self.words.get(self.word)?;
        }
        let bit = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(Cell::from_index(self.word * 64 + bit))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn growing_adds_exactly_the_neighbours() {
        for cell in CellSet::LARGEST_BOARD {
            let near = CellSet::LARGEST_BOARD.into_iter().filter(|&to| cell.distance(to) <= 1);
            assert_eq!(CellSet::from_iter([cell]).grown(), near.collect(), "around {cell}");
        }
    }
}
