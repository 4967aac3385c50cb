//! A position that was set up, not played.

use super::{Board, CellSet, Color};

/// The stones that a game begins with, in any counts, and whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    /// By [`Color::index`].
    pub stones: [CellSet; 2],
    pub next: Color,
    /// The stones left in the first turn.
    pub left: usize,
}

impl Setup {
    /// How every ordinary game begins.
    pub const EMPTY: Self = Self { stones: [CellSet::EMPTY; 2], next: Color::Black, left: 1 };

    /// A winner for each side whose stones, once on `board`, have already decided the game.
    pub(super) fn winners(&self, board: &Board) -> Vec<Color> {
        let winner = |color: Color| {
            let stones: Vec<_> = self.stones[color.index()].into_iter().collect();
            board.judge(color, &stones).map(|verdict| verdict.winner(color))
        };
        Color::ALL.into_iter().filter_map(winner).collect()
    }
}
