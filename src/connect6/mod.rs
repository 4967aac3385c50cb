//! The Connect6 engine: threats, their solver and the evaluators, as a game for the tree search.

pub mod explorer;
pub mod moves;
pub mod net;
pub mod patterns;
pub mod player;
pub mod position;
pub mod solver;
#[cfg(test)]
pub mod tests;
pub mod threats;
pub mod windows;

use self::position::Position;
use crate::inarow::rules::{CellSet, Color};
use crate::inarow::search::Rated;

/// Gives the search its priors and its leaf values.
pub trait Evaluator: Clone + Send {
    /// Adds a logit for each of `moves` among the [`relevant_cells`], and returns the value for the
    /// mover, from -1 to 1.
    fn evaluate(&mut self, position: &Position, moves: CellSet, rated: &mut Vec<Rated>) -> f32;
}

/// The empty cells worth rating: those within two of a stone, or of a block that counts as one, and
/// those that extend a two.
#[inline(always)]
fn relevant_cells(position: &Position) -> CellSet {
    let board = position.board();
    let mut seeds = board.stones(Color::Black) | board.stones(Color::White);
    if seeds.is_empty() {
        seeds.insert(board.variant().centre());
    }
    if board.variant().rules().blocks_are_stones() {
        seeds |= board.blocks();
    }
    seeds.grown().grown() & board.empty()
        | position.cells_in_windows(Color::Black, 2)
        | position.cells_in_windows(Color::White, 2)
}
