//! Cells and ships as people type them.

use anyhow::{Context, Result, bail, ensure};

use crate::base::text::{Point, parse_points, quoted};
use crate::battleship::rules::{Board, Cell, Heading, Ship};
use crate::tools::play::command::typed_cells;

pub fn cell(text: &str, board: Board) -> Result<Cell> {
    let [cell] = cells(text, board)?[..] else { bail!("fire at one cell at a time") };
    Ok(cell)
}

/// Both ends, or one and then a way.
pub fn ship(text: &str, length: u8, board: Board) -> Result<Ship> {
    let (ends, way) =
        text.split_at(text.rfind(|it: char| it.is_ascii_digit()).map_or(0, |at| at + 1));
    let unreadable = || format!("{} is not a ship", quoted(text));
    ensure!(!ends.is_empty(), unreadable());
    let from = |first, heading| {
        board.ship(first, heading, length).context("the ship would run off the board")
    };
    let ship = match (&cells(&ends.replace('-', " "), board)?[..], way.trim()) {
        (&[one, other], "") => Ship::between(one, other)?,
        (&[only], "") if length == 1 => Ship::single(only),
        (&[first], "down" | "d") => from(first, Heading::Down)?,
        (&[first], "across" | "right" | "a" | "r") => from(first, Heading::Across)?,
        _ => bail!("{}: give both ends, or one and then down or across", unreadable()),
    };
    ensure!(ship.length() == length, "{ship} is {} long, not {length}", ship.length());
    Ok(ship)
}

fn cells(text: &str, board: Board) -> Result<Vec<Cell>> {
    let cell = |point: Point| board.checked(point.try_into()?);
    parse_points(&typed_cells(text)?)?.into_iter().map(cell).collect()
}
