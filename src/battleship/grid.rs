//! Numbers laid over the board, with the whole-board operations that inference is made of.

use std::ops::{Index, IndexMut};

use super::rules::{Board, Cell, Heading, Ship};

/// A number for each cell.
#[derive(Clone, Debug)]
pub struct Grid {
    board: Board,
    values: Vec<f32>,
}

impl Grid {
    pub fn zeros(board: Board) -> Self {
        Self { board, values: vec![0.0; board.slots()] }
    }

    pub fn from_fn(board: Board, mut value: impl FnMut(Cell) -> f32) -> Self {
        let mut grid = Self::zeros(board);
        board.cells().for_each(|cell| grid[cell] = value(cell));
        grid
    }

    pub fn sum(&self) -> f32 {
        lane_sum(self.vectors().iter().copied())
    }

    pub fn max(&self) -> f32 {
        self.values.iter().copied().fold(0.0, f32::max)
    }

    pub fn dot(&self, other: &Self) -> f32 {
        let pairs = self.vectors().iter().zip(other.vectors());
        lane_sum(pairs.map(|(a, b)| std::array::from_fn(|lane| a[lane] * b[lane])))
    }

    fn vectors(&self) -> &[[f32; 8]] {
        self.values.as_chunks().0
    }

    pub fn apply(&mut self, change: impl Fn(f32) -> f32) {
        self.values.iter_mut().for_each(|value| *value = change(*value));
    }

    /// Replaces each value by `merged(value, the other grid's value)`.
    pub fn merge(&mut self, other: &Self, merged: impl Fn(f32, f32) -> f32) {
        self.merge_shifted(other, 0, merged);
    }

    /// As [`Self::merge`], with the other grid moved `shift` indices on. Values that nothing is
    /// moved onto stay as they are.
    #[inline]
    pub fn merge_shifted(&mut self, other: &Self, shift: isize, merged: impl Fn(f32, f32) -> f32) {
        let skip = shift.unsigned_abs().min(self.values.len());
        let (ours, theirs) = match shift {
            0.. => (&mut self.values[skip..], &other.values[..]),
            _ => (&mut self.values[..], &other.values[skip..]),
        };
        ours.iter_mut().zip(theirs).for_each(|(ours, &theirs)| *ours = merged(*ours, theirs));
    }

    pub fn add_shifted(&mut self, other: &Self, shift: isize) {
        self.merge_shifted(other, shift, |a, b| a + b);
    }
}

/// Sums lane by lane, which vectorises and gives the same result on every processor.
fn lane_sum(vectors: impl Iterator<Item = [f32; 8]>) -> f32 {
    let add = |sums: [f32; 8], next: [f32; 8]| std::array::from_fn(|lane| sums[lane] + next[lane]);
    let [a, b, c, d, e, f, g, h] = vectors.fold([0.0; 8], add);
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

impl Index<Cell> for Grid {
    type Output = f32;

    fn index(&self, cell: Cell) -> &f32 {
        &self.values[self.board.index(cell)]
    }
}

impl IndexMut<Cell> for Grid {
    fn index_mut(&mut self, cell: Cell) -> &mut f32 {
        &mut self.values[self.board.index(cell)]
    }
}

/// A number for each place where a ship of one length can lie, and zero where it cannot.
#[derive(Clone, Debug)]
pub struct Places {
    length: u8,
    /// By heading, at the ship's first cell.
    grids: [Grid; 2],
}

impl Places {
    pub fn zeros(board: Board, length: u8) -> Self {
        Self { length, grids: [Grid::zeros(board), Grid::zeros(board)] }
    }

    pub fn from_fn(board: Board, length: u8, mut value: impl FnMut(Ship) -> f32) -> Self {
        let mut places = Self::zeros(board, length);
        board.ships(length).for_each(|ship| places[ship] = value(ship));
        places
    }

    pub const fn length(&self) -> u8 {
        self.length
    }

    pub const fn board(&self) -> Board {
        self.grids[0].board
    }

    pub const fn heading(&self, heading: Heading) -> &Grid {
        &self.grids[heading as usize]
    }

    pub const fn heading_mut(&mut self, heading: Heading) -> &mut Grid {
        &mut self.grids[heading as usize]
    }

    pub fn sum(&self) -> f32 {
        self.grids[0].sum() + self.grids[1].sum()
    }

    pub fn dot(&self, other: &Self) -> f32 {
        self.grids[0].dot(&other.grids[0]) + self.grids[1].dot(&other.grids[1])
    }

    pub fn apply(&mut self, change: impl Fn(f32) -> f32) {
        self.grids.iter_mut().for_each(|grid| grid.apply(&change));
    }

    pub fn merge(&mut self, other: &Self, merged: impl Fn(f32, f32) -> f32) {
        for (ours, theirs) in self.grids.iter_mut().zip(&other.grids) {
            ours.merge(theirs, &merged);
        }
    }

    /// Scales the numbers to sum to one, and returns what they summed to.
    pub fn normalise(&mut self) -> f32 {
        let sum = self.sum();
        if sum > f32::MIN_POSITIVE {
            self.apply(|value| value * sum.recip());
        }
        sum
    }

    /// The places with a number above zero.
    pub fn iter(&self) -> impl Iterator<Item = (Ship, f32)> {
        Heading::BOTH.into_iter().flat_map(move |heading| {
            let values = self.heading(heading).values.iter().enumerate();
            values.filter(|&(_, &value)| value > 0.0).map(move |(index, &value)| {
                (Ship::new(self.board().cell_at(index), heading, self.length), value)
            })
        })
    }

    /// Folds the grid's values at all of a place's cells into its number. Unless `fold` keeps
    /// zeros, it also writes where no ship can lie.
    pub fn fold_cells(&mut self, grid: &Grid, fold: impl Fn(f32, f32) -> f32) {
        for heading in Heading::BOTH {
            let step = self.board().step(heading) as isize;
            for i in 0..isize::from(self.length) {
                self.heading_mut(heading).merge_shifted(grid, -i * step, &fold);
            }
        }
    }

    /// Zeroes the places that collide with `ship`.
    pub fn exclude(&mut self, ship: Ship, gap: u8) {
        let (board, first, last) = (self.board(), ship.first(), ship.last());
        let right = usize::from(last.x + gap).min(board.width() - 1);
        let bottom = usize::from(last.y + gap).min(board.height() - 1);
        let reach = self.length - 1;
        for (grid, (wide, tall)) in self.grids.iter_mut().zip([(reach, 0), (0, reach)]) {
            let left = usize::from(first.x.saturating_sub(wide + gap));
            for y in usize::from(first.y.saturating_sub(tall + gap))..=bottom {
                let row = y * board.stride();
                grid.values[row + left..=row + right].fill(0.0);
            }
        }
    }

    /// For each cell, the sum over the places that cover it.
    pub fn coverage(&self) -> Grid {
        let mut sums = Grid::zeros(self.board());
        for heading in Heading::BOTH {
            let step = self.board().step(heading) as isize;
            for i in 0..isize::from(self.length) {
                sums.add_shifted(self.heading(heading), i * step);
            }
        }
        sums
    }
}

impl Index<Ship> for Places {
    type Output = f32;

    fn index(&self, ship: Ship) -> &f32 {
        &self.heading(ship.heading())[ship.first()]
    }
}

impl IndexMut<Ship> for Places {
    fn index_mut(&mut self, ship: Ship) -> &mut f32 {
        &mut self.heading_mut(ship.heading())[ship.first()]
    }
}
