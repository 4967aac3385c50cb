//! The size of the grid, and where cells and ships lie on it.

use std::fmt;

use anyhow::{Result, ensure};

use super::{Cell, Heading, MAX_SIDE, Ship};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    width: u8,
    height: u8,
}

impl Board {
    pub fn new(width: usize, height: usize) -> Result<Self> {
        ensure!(
            (1..=MAX_SIDE).contains(&width) && (1..=MAX_SIDE).contains(&height),
            "a Battleship board has 1 to {MAX_SIDE} cells a side, not {width}x{height}"
        );
        Ok(Self { width: width as u8, height: height as u8 })
    }

    pub const fn width(self) -> usize {
        self.width as usize
    }

    pub const fn height(self) -> usize {
        self.height as usize
    }

    pub const fn area(self) -> usize {
        self.width() * self.height()
    }

    /// The cell at untrusted coordinates.
    pub fn cell(self, x: usize, y: usize) -> Result<Cell> {
        ensure!(x < self.width() && y < self.height(), "{x},{y} is off the {self} board");
        Ok(Cell { x: x as u8, y: y as u8 })
    }

    /// `cell` itself, if it is on the board.
    pub fn checked(self, cell: Cell) -> Result<Cell> {
        self.cell(cell.x.into(), cell.y.into())
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Cell { x, y }))
    }

    /// The cells that share a side with `cell`.
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().filter_map(move |(dx, dy)| {
            let (x, y) = (cell.x.checked_add_signed(dx)?, cell.y.checked_add_signed(dy)?);
            (x < self.width && y < self.height).then_some(Cell { x, y })
        })
    }

    /// The cells of `ship`, and those up to `gap` king's moves from it.
    pub fn around(self, ship: Ship, gap: u8) -> impl Iterator<Item = Cell> {
        let (first, last) = (ship.first(), ship.last());
        let columns = first.x.saturating_sub(gap)..self.width.min(last.x + gap + 1);
        let rows = first.y.saturating_sub(gap)..self.height.min(last.y + gap + 1);
        rows.flat_map(move |y| columns.clone().map(move |x| Cell { x, y }))
    }

    /// The ship that starts at `first`, if it ends on the board. A ship of one cell lies across.
    pub fn ship(self, first: Cell, heading: Heading, length: u8) -> Option<Ship> {
        let ship = Ship::new(first, heading, length);
        let last = ship.last();
        (last.x < self.width && last.y < self.height && ship.heading() == heading).then_some(ship)
    }

    /// Every place where a ship of this length can lie.
    pub fn ships(self, length: u8) -> impl Iterator<Item = Ship> {
        self.cells().flat_map(move |first| {
            Heading::BOTH.into_iter().filter_map(move |heading| self.ship(first, heading, length))
        })
    }

    /// Every place where a ship of this length covers `cell`.
    pub fn ships_through(self, cell: Cell, length: u8) -> impl Iterator<Item = Ship> {
        let across = (cell.x.saturating_sub(length - 1)..=cell.x)
            .filter_map(move |x| self.ship(Cell { x, ..cell }, Heading::Across, length));
        let down = (cell.y.saturating_sub(length - 1)..=cell.y)
            .filter_map(move |y| self.ship(Cell { y, ..cell }, Heading::Down, length));
        across.chain(down)
    }

    /// `ship` after mirroring the board left to right, top to bottom, both or neither.
    pub fn mirrored(self, ship: Ship, sideways: bool, upwards: bool) -> Ship {
        let (first, last) = (ship.first(), ship.last());
        let x = if sideways { self.width - 1 - last.x } else { first.x };
        let y = if upwards { self.height - 1 - last.y } else { first.y };
        Ship::new(Cell { x, y }, ship.heading(), ship.length())
    }

    /// One spare column keeps a sideways shift of a row out of the next row.
    pub const fn stride(self) -> usize {
        self.width() + 1
    }

    /// The length of an array indexed by [`Self::index`], in whole vectors of eight.
    pub const fn slots(self) -> usize {
        (self.stride() * self.height()).next_multiple_of(8)
    }

    pub const fn index(self, cell: Cell) -> usize {
        cell.y as usize * self.stride() + cell.x as usize
    }

    pub const fn cell_at(self, index: usize) -> Cell {
        let (index, stride) = (index as u16, self.stride() as u16);
        Cell { x: (index % stride) as u8, y: (index / stride) as u8 }
    }

    /// How far apart the indices of a ship's cells are.
    pub const fn step(self, heading: Heading) -> usize {
        match heading {
            Heading::Across => 1,
            Heading::Down => self.stride(),
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
