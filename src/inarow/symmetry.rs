//! Moves that mirror or turn into each other.

use crate::inarow::rules::{Board, Cell, CellSet, Color, Turn, Variant};

/// One of each group of `moves` that a symmetry of the position makes alike.
pub fn distinct(board: &Board, moves: CellSet) -> CellSet {
    symmetries(board).fold(moves, |moves, symmetry| {
        moves.into_iter().filter(|&cell| cell <= image(board.variant(), symmetry, cell)).collect()
    })
}

/// The same for two turns if they differ only by their order or by a symmetry of the position.
pub fn canonical(board: &Board, turn: &[Cell]) -> Turn {
    let sorted_image = |symmetry| {
        let mut turn: Turn =
            turn.iter().map(|&cell| image(board.variant(), symmetry, cell)).collect();
        turn.sort_unstable();
        turn
    };
    symmetries(board).map(sorted_image).fold(sorted_image(0), Turn::min)
}

/// The ways to move cells that leave the position as it is, but for doing nothing.
pub fn mirrors(board: &Board) -> impl Iterator<Item = impl Fn(Cell) -> Cell> {
    let variant = board.variant();
    symmetries(board).map(move |symmetry| move |cell| image(variant, symmetry, cell))
}

/// Those that leave the position as it is, but for doing nothing.
fn symmetries(board: &Board) -> impl Iterator<Item = u8> {
    let variant = board.variant();
    let count = if variant.width() == variant.height() { 8 } else { 4 };
    let contents = [board.stones(Color::Black), board.stones(Color::White), board.blocks()];
    let keeps = move |symmetry, cells: &CellSet| {
        cells.into_iter().all(|cell| cells.contains(image(variant, symmetry, cell)))
    };
    (1..count).filter(move |&symmetry| contents.iter().all(|cells| keeps(symmetry, cells)))
}

/// The three bits of `symmetry` mirror the columns, mirror the rows, and swap the two.
fn image(variant: Variant, symmetry: u8, cell: Cell) -> Cell {
    let x = if symmetry & 1 == 0 { cell.x() } else { variant.width() - 1 - cell.x() };
    let y = if symmetry & 2 == 0 { cell.y() } else { variant.height() - 1 - cell.y() };
    if symmetry & 4 == 0 { Cell::new(x, y) } else { Cell::new(y, x) }
}
