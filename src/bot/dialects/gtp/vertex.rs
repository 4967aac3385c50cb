//! Cells as Go has them: a letter other than `I`, then the row from 1 at the bottom.

use anyhow::{Context, Result};

use crate::base::text::quoted;
use crate::inarow::notation::Point;
use crate::inarow::rules::Cell;

pub const COLUMNS: &str = "ABCDEFGHJKLMNOPQRST";

pub fn format_vertex(cell: Cell, size: usize) -> String {
    format!("{}{}", &COLUMNS[cell.x()..=cell.x()], size - cell.y())
}

pub fn parse_vertex(text: &str, size: usize) -> Result<Point> {
    let parse = || {
        let (letter, row) = text.split_at_checked(1)?;
        let x = COLUMNS[..size].find(&letter.to_ascii_uppercase())?;
        let row = row.parse().ok().filter(|row| (1..=size).contains(row))?;
        Some(Point::At { x, y: size - row })
    };
    parse().with_context(|| format!("{} is no point of the {size}x{size} board", quoted(text)))
}
