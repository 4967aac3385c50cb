//! What the search asks of a way to judge positions.

use super::position::Position;
use crate::inarow::rules::{CellSet, Color};
use crate::inarow::search::{Evaluation, Rated};

/// Gives the search its priors and its leaf values.
pub trait Evaluator: Clone + Send {
    /// Adds a logit for each promising one of `moves`, and judges the position.
    fn evaluate(
        &mut self,
        position: &Position,
        moves: CellSet,
        rated: &mut Vec<Rated>,
    ) -> Evaluation;
}

/// The empty cells worth rating: those within two of a stone, or of a block that counts as one, and
/// those that extend a two.
#[inline(always)]
pub fn relevant_cells(position: &Position) -> CellSet {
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
