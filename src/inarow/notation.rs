//! Between the cells that people write and those of a board of stones.

use std::borrow::Borrow;

use anyhow::{Result, ensure};

pub use crate::base::text::{Notation, Point, parse_points};
use crate::inarow::rules::{Cell, Turn, Variant};

impl Point {
    pub fn on(self, variant: Variant) -> Result<Cell> {
        match self {
            Self::At { x, y } => variant.cell(x, y),
            Self::Numbered(number) => {
                ensure!(variant.is_3x3(), "{number} is not a cell: write x,y");
                ensure!((1..=9).contains(&number), "{number} is not a cell: write 1 to 9, or x,y");
                variant.cell((number - 1) % 3, (number - 1) / 3)
            }
        }
    }
}

/// The cells that `points` name on this board.
pub fn cells_of(points: &[Point], variant: Variant) -> Result<Vec<Cell>> {
    points.iter().map(|point| point.on(variant)).collect()
}

/// The cells of a list such as `9,9 j11` on this board.
pub fn parse_cells(text: &str, variant: Variant) -> Result<Vec<Cell>> {
    cells_of(&parse_points(text)?, variant)
}

/// A list such as `9,9 8,10`, as programs and stored files have it whatever the notation.
pub fn format_cells(cells: impl IntoIterator<Item: Borrow<Cell>>) -> String {
    let cells: Vec<Cell> = cells.into_iter().map(|cell| *cell.borrow()).collect();
    Notation::Numbers.cells(&cells)
}

impl Notation {
    pub fn cell(self, cell: Cell) -> String {
        self.at(cell.x(), cell.y())
    }

    pub fn cells(self, cells: &[Cell]) -> String {
        cells.iter().map(|&cell| self.cell(cell)).collect::<Vec<_>>().join(" ")
    }

    /// Turns, such as `8,10 10,10 / 9,10 9,11`.
    pub fn line(self, turns: &[Turn]) -> String {
        turns.iter().map(|turn| self.cells(turn)).collect::<Vec<_>>().join(" / ")
    }
}
