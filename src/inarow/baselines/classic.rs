//! The one-ply weighting that contest entries start from.

use std::cmp::Reverse;

use rand::seq::SliceRandom;

use crate::base::budget::Budget;
use crate::base::random::{self, Random};
use crate::inarow::player::{Decision, Player};
use crate::inarow::rules::line::{self, Crossing};
use crate::inarow::rules::{Board, Cell, Color, Game};

/// Extends its longest run if that is longer than any of the opponent's, and else blocks theirs.
pub struct ClassicPlayer(Random);

impl ClassicPlayer {
    pub fn new(seed: u64) -> Self {
        Self(random::seeded(seed, 0))
    }

    fn choose_stone(&mut self, board: &Board, mover: Color) -> Option<Cell> {
        let mut empty: Vec<Cell> = board.empty().into_iter().collect();
        empty.shuffle(&mut self.0);
        let heaviest = |color| {
            empty
                .iter()
                .map(|&cell| (weight(board, color, cell), cell))
                .min_by_key(|w| Reverse(w.0))
        };
        let (ours, theirs) = (heaviest(mover)?, heaviest(!mover)?);
        match (ours.0, theirs.0) {
            (0, 0) => empty.into_iter().min_by_key(|cell| cell.distance(board.variant().centre())),
            _ if ours.0 > theirs.0 => Some(ours.1),
            _ => Some(theirs.1),
        }
    }
}

impl Player for ClassicPlayer {
    fn choose(&mut self, game: &Game, _: Budget) -> Decision {
        let mut board = game.board().clone();
        let stones = (0..game.stones_left()).filter_map(|_| {
            let cell = self.choose_stone(&board, game.mover())?;
            board.place(game.mover(), cell);
            Some(cell)
        });
        Decision { turn: stones.collect(), analysis: None }
    }
}

/// The length of the longest run of `color` that ends next to `cell`, in line with it.
fn weight(board: &Board, color: Color, cell: Cell) -> u32 {
    let longer_side = |Crossing { line, offset }| {
        let run = line::run_through(board.word(color, line), offset);
        let after = (run >> offset).count_ones() - 1;
        after.max(run.count_ones() - 1 - after)
    };
    line::through(cell).into_iter().map(longer_side).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::inarow::rules::{RuleSet, Variant};

    /// Black's next stone after these, with every seed.
    fn replies(black: &[(usize, usize)], white: &[(usize, usize)]) -> Vec<(usize, usize)> {
        let mut board = Board::new(Variant::full_connect6(RuleSet::Standard));
        for (color, stones) in [(Color::Black, black), (Color::White, white)] {
            stones.iter().for_each(|&(x, y)| board.place(color, Cell::new(x, y)));
        }
        let reply = |seed| ClassicPlayer::new(seed).choose_stone(&board, Color::Black).unwrap();
        let mut cells: Vec<_> = (0..20).map(reply).map(|cell| (cell.x(), cell.y())).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    #[test]
    fn opens_in_the_centre() {
        assert_eq!(replies(&[], &[]), [(9, 9)]);
    }

    #[test]
    fn extends_only_a_run_that_is_longer_than_the_opponents() {
        let black = [(5, 5), (6, 5), (7, 5)];
        assert_eq!(replies(&black, &[(0, 0), (1, 1)]), [(4, 5), (8, 5)]);
        assert_eq!(replies(&black, &[(0, 0), (1, 1), (2, 2)]), [(3, 3)]);
    }

    #[test]
    fn runs_on_both_sides_of_a_cell_are_not_added() {
        let split = [(3, 9), (4, 9), (6, 9), (7, 9)];
        assert_eq!(replies(&[(0, 0), (0, 1), (0, 2)], &split), [(0, 3)]);
    }
}
