//! Between the cells that people write and those of a board of stones.

use anyhow::{Result, ensure};

pub use crate::base::text::{Notation, Point, parse_points};
use crate::inarow::rules::{Cell, Turn, Variant};

impl Point {
    pub fn on(self, variant: Variant) -> Result<Cell> {
        match self {
            Self::At { x, y } => variant.cell(x, y),
            Self::Numbered(number) => {
                let is_3x3 = (variant.width(), variant.height()) == (3, 3);
                ensure!(is_3x3, "{number} is not a cell: write x,y");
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

/// A list such as `9,9 8,10`, as programs and stored files have it whatever the notation.
pub fn format_cells(cells: &[Cell]) -> String {
    Notation::Numbers.cells(cells)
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
