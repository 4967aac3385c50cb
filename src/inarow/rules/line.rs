//! The rows, columns and diagonals of the largest board, and where each cell lies on them.

use super::{Cell, CellSet};

const SIDE: usize = Cell::MAX_SIDE;
const DIAGONALS: usize = 2 * SIDE - 1;

/// The number of lines.
pub const COUNT: usize = 2 * SIDE + 2 * DIAGONALS;
/// The length of an array indexed by [`Line::index`]; a power of two spares the bounds checks.
pub const SLOTS: usize = COUNT.next_power_of_two();

/// A row, column or diagonal. Its cells are numbered from the top, or in a row from the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line(u8);

/// A cell as one of its four lines sees it.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    pub line: Line,
    pub offset: u8,
}

impl Line {
    pub const fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    pub const fn index(self) -> usize {
        self.0 as usize % SLOTS
    }

    /// What to add to a cell's index to reach the next cell of the line.
    pub fn step(self) -> usize {
        GEOMETRY.step[self.index()].into()
    }

    /// The offsets that the line has, one bit each.
    pub fn offsets(self) -> u32 {
        GEOMETRY.offsets[self.index()]
    }

    pub fn cell(self, offset: usize) -> Cell {
        Cell::from_index(usize::from(GEOMETRY.first[self.index()]) + offset * self.step())
    }

    /// The cells whose offsets are the set bits of `word`.
    pub fn cells(self, word: u32) -> impl Iterator<Item = Cell> {
        bits(word).map(move |offset| self.cell(offset))
    }
}

/// The row, the column, and the falling and rising diagonals through `cell`.
#[inline]
pub fn through(cell: Cell) -> [Crossing; 4] {
    *crossings(cell)
}

/// The same in place, for the hottest loops.
#[inline(always)]
pub fn crossings(cell: Cell) -> &'static [Crossing; 4] {
    &GEOMETRY.crossings[cell.index()]
}

/// For each line, those of `cells` that lie on it, one bit an offset.
pub fn words_of(cells: CellSet) -> [u32; COUNT] {
    let mut words = [0; COUNT];
    for Crossing { line, offset } in cells.into_iter().flat_map(through) {
        words[line.index()] |= 1 << offset;
    }
    words
}

/// The high bit of each of four bytes tells whether the two cells share their line in that direction.
#[inline(always)]
pub fn common_lines(a: Cell, b: Cell) -> u32 {
    // A line's number is below 128, so no byte carries into the next.
    !((GEOMETRY.lines[a.index()] ^ GEOMETRY.lines[b.index()]) + 0x7f7f_7f7f) & 0x8080_8080
}

/// The positions of the set bits, lowest first.
#[inline]
pub fn bits(mut word: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// The unbroken run of set bits through `offset`, which counts as set.
#[inline]
pub fn run_through(word: u32, offset: u8) -> u32 {
    let word = word | 1 << offset;
    let above = (word >> offset).trailing_ones();
    let below = (word << (31 - offset)).leading_ones() - 1;
    ((1 << (above + below)) - 1) << (u32::from(offset) - below)
}

/// Where `length` set bits in a row begin.
pub fn run_starts(word: u32, length: usize) -> u32 {
    (1..length).fold(word, |starts, shift| starts & word >> shift)
}

struct Geometry {
    crossings: [[Crossing; 4]; Cell::SLOTS],
    /// The numbers of a cell's four lines, a byte each.
    lines: [u32; Cell::SLOTS],
    first: [u16; SLOTS],
    step: [u8; SLOTS],
    offsets: [u32; SLOTS],
}

static GEOMETRY: Geometry = {
    const fn min(a: usize, b: usize) -> usize {
        if a < b { a } else { b }
    }
    let unset = Crossing { line: Line(0), offset: 0 };
    let mut geometry = Geometry {
        crossings: [[unset; 4]; Cell::SLOTS],
        lines: [0; Cell::SLOTS],
        first: [0; SLOTS],
        step: [0; SLOTS],
        offsets: [0; SLOTS],
    };
    let mut count = 0;
    while count < SIDE * SIDE * 4 {
        let (x, y, direction) = (count / 4 % SIDE, count / 4 / SIDE, count % 4);
        let (line, offset, step) = match direction {
            0 => (y, x, 1),
            1 => (SIDE + x, y, Cell::STRIDE),
            2 => (3 * SIDE - 1 + x - y, min(x, y), Cell::STRIDE + 1),
            _ => (2 * SIDE + DIAGONALS + x + y, min(SIDE - 1 - x, y), Cell::STRIDE - 1),
        };
        let cell = Cell::new(x, y).index();
        geometry.crossings[cell][direction] =
            Crossing { line: Line::from_index(line), offset: offset as u8 };
        geometry.lines[cell] |= (line as u32) << (8 * direction);
        geometry.first[line] = (cell - offset * step) as u16;
        geometry.step[line] = step as u8;
        geometry.offsets[line] |= 1 << offset;
        count += 1;
    }
    geometry
};
