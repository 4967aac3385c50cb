//! Cells as people type them.

use anyhow::{Result, bail};

use crate::battleship::rules::{Board, Cell};
use crate::inarow::notation::Point;

pub fn cell(point: Point, board: Board) -> Result<Cell> {
    match point {
        Point::At { x, y } => board.cell(x, y),
        Point::Numbered(number) => bail!("{number} is not a cell: write column,row"),
    }
}
