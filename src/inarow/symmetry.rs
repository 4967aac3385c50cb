//! Moves that mirror or turn into each other.

use crate::inarow::rules::{Board, Cell, CellSet, Color, Turn, Variant};

/// A way to lay the board on itself. Its three bits mirror the columns, mirror the rows, and then
/// swap the two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    /// Those of the empty board. The first does nothing.
    pub fn all(variant: Variant) -> impl Iterator<Item = Self> {
        (0..if variant.width() == variant.height() { 8 } else { 4 }).map(Self)
    }

    /// Those that leave the position as it is. The first does nothing.
    pub fn of(board: &Board) -> impl Iterator<Item = Self> {
        let variant = board.variant();
        let contents = [board.stones(Color::Black), board.stones(Color::White), board.blocks()];
        let keeps = move |symmetry: Self, cells: &CellSet| {
            cells.into_iter().all(|cell| cells.contains(symmetry.apply(variant, cell)))
        };
        Self::all(variant)
            .filter(move |&it| it.0 == 0 || contents.iter().all(|cells| keeps(it, cells)))
    }

    pub fn apply(self, variant: Variant, cell: Cell) -> Cell {
        let x = if self.0 & 1 == 0 { cell.x() } else { variant.width() - 1 - cell.x() };
        let y = if self.0 & 2 == 0 { cell.y() } else { variant.height() - 1 - cell.y() };
        if self.0 & 4 == 0 { Cell::new(x, y) } else { Cell::new(y, x) }
    }

    /// The cell that [`Self::apply`] takes to `cell`.
    pub fn undo(self, variant: Variant, cell: Cell) -> Cell {
        Self(self.0 & 3).apply(variant, Self(self.0 & 4).apply(variant, cell))
    }
}

/// One of each group of `moves` that a symmetry of the position makes alike.
pub fn distinct(board: &Board, moves: CellSet) -> CellSet {
    Symmetry::of(board).skip(1).fold(moves, |moves, symmetry| {
        moves.into_iter().filter(|&cell| cell <= symmetry.apply(board.variant(), cell)).collect()
    })
}

/// The same for two turns if they differ only by their order or by a symmetry of the position.
pub fn canonical(board: &Board, turn: &[Cell]) -> Turn {
    let sorted_image = |symmetry: Symmetry| {
        let mut turn: Turn =
            turn.iter().map(|&cell| symmetry.apply(board.variant(), cell)).collect();
        turn.sort_unstable();
        turn
    };
    Symmetry::of(board).map(sorted_image).min().unwrap_or_default()
}
