//! How much a ship in an uncertain place is in the way of another.

use crate::battleship::grid::{Grid, Places};
use crate::battleship::rules::{Board, Heading};

/// Chances below this are rounding errors.
const NONE: f32 = 1e-6;

/// The chance that each place stays clear of one randomly placed ship.
///
/// The ship and the water it needs make a rectangle. A place meets a rectangle just if its first
/// cell is inside, or the rectangle begins at one of its later cells, so those chances add up.
pub struct Clearance {
    board: Board,
    /// By heading: the chance that the rectangle begins at a cell, walking that way.
    begins: [Grid; 2],
    /// The chance to stay clear, for places of `reached` cells.
    clear: Places,
    reached: u8,
    spine: Grid,
}

impl Clearance {
    pub fn new(board: Board) -> Self {
        let grid = || Grid::zeros(board);
        let clear = Places::zeros(board, 1);
        Self { board, begins: [grid(), grid()], clear, reached: 1, spine: grid() }
    }

    /// Starts over for a ship that lies in each place with these `chances`.
    pub fn avoid(&mut self, chances: &Places, gap: u8) {
        let (gap, length) = (isize::from(gap), isize::from(chances.length()));
        self.begins.iter_mut().for_each(|grid| grid.apply(|_| 0.0));
        let clear = self.clear.heading_mut(Heading::Across);
        clear.apply(|_| 1.0);
        for heading in Heading::BOTH {
            let firsts = chances.heading(heading);
            let along = self.board.step(heading) as isize;
            let aside = self.board.step(heading.other()) as isize;
            self.spine.apply(|_| 0.0);
            (-gap..length + gap).for_each(|i| self.spine.add_shifted(firsts, i * along));
            self.begins[heading.other() as usize].add_shifted(&self.spine, -gap * aside);
            for side in -gap..=gap {
                clear.merge_shifted(&self.spine, side * aside, |clear, inside| clear - inside);
                self.begins[heading as usize].add_shifted(firsts, side * aside - gap * along);
            }
        }
        self.spine.merge(clear, |_, clear| clear);
        self.clear.heading_mut(Heading::Down).merge(&self.spine, |_, clear| clear);
        self.reached = 1;
    }

    /// The chance to stay clear for places of `length` cells. After [`Self::avoid`], ask for
    /// shorter ships first. The numbers mean nothing where such a ship would leave the board.
    pub fn chances(&mut self, length: u8) -> &Places {
        debug_assert!(length >= self.reached);
        let take =
            |clear: f32, begins: f32| if clear - begins > NONE { clear - begins } else { 0.0 };
        for heading in Heading::BOTH {
            let (step, begins) =
                (self.board.step(heading) as isize, &self.begins[heading as usize]);
            for i in isize::from(self.reached)..isize::from(length) {
                self.clear.heading_mut(heading).merge_shifted(begins, -i * step, take);
            }
        }
        self.reached = length;
        &self.clear
    }
}
