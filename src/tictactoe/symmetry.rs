//! Moves that mirror or turn into each other.

use crate::inarow::rules::{Board, Cell, CellSet, Color, Variant};

/// One of each group of `moves` that a symmetry of the position makes alike.
pub fn distinct(board: &Board, moves: CellSet) -> CellSet {
    let variant = board.variant();
    let count = if variant.width() == variant.height() { 8 } else { 4 };
    let contents = [board.stones(Color::Black), board.stones(Color::White), board.blocks()];
    let keeps = |symmetry, cells: &CellSet| {
        cells.into_iter().all(|cell| cells.contains(image(variant, symmetry, cell)))
    };
    let kept = (1..count).filter(|&symmetry| contents.iter().all(|cells| keeps(symmetry, cells)));
    kept.fold(moves, |moves, symmetry| {
        moves.into_iter().filter(|&cell| cell <= image(variant, symmetry, cell)).collect()
    })
}

/// The three bits of `symmetry` mirror the columns, mirror the rows, and swap the two.
fn image(variant: Variant, symmetry: u8, cell: Cell) -> Cell {
    let x = if symmetry & 1 == 0 { cell.x() } else { variant.width() - 1 - cell.x() };
    let y = if symmetry & 2 == 0 { cell.y() } else { variant.height() - 1 - cell.y() };
    if symmetry & 4 == 0 { Cell::new(x, y) } else { Cell::new(y, x) }
}
