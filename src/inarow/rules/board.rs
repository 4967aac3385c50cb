//! Stones and blocks as bitboards, and what a turn's stones achieve on them.

use super::line::{self, Crossing, Line};
use super::{Cell, CellSet, Color, Overline, Variant};

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Empty,
    Stone(Color),
    Block,
}

/// How a turn ends the game for the side that plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Win,
    Loss,
}

impl Verdict {
    /// Who wins when `mover` gets this verdict.
    pub fn winner(self, mover: Color) -> Color {
        match self {
            Self::Win => mover,
            Self::Loss => !mover,
        }
    }
}

/// The cells alone, with no history and no side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    variant: Variant,
    /// For each side and line, the cells that count towards that side's runs.
    own: [[u32; line::SLOTS]; 2],
    stones: [CellSet; 2],
    empty: CellSet,
}

impl Board {
    pub fn new(variant: Variant) -> Self {
        let stones = [CellSet::EMPTY; 2];
        Self { variant, own: [[0; line::SLOTS]; 2], stones, empty: variant.cells() }
    }

    pub fn variant(&self) -> Variant {
        self.variant
    }

    pub fn empty(&self) -> CellSet {
        self.empty
    }

    pub fn stones(&self, color: Color) -> CellSet {
        self.stones[color.index()]
    }

    pub fn blocks(&self) -> CellSet {
        self.variant.cells() - self.empty - self.stones[0] - self.stones[1]
    }

    pub fn content(&self, cell: Cell) -> Content {
        if self.empty.contains(cell) {
            return Content::Empty;
        }
        let owner = Color::ALL.into_iter().find(|&color| self.stones(color).contains(cell));
        owner.map_or(Content::Block, Content::Stone)
    }

    /// Whether adding stones to `earlier` can give this board.
    pub fn follows(&self, earlier: &Self) -> bool {
        self.variant == earlier.variant
            && self.blocks() == earlier.blocks()
            && Color::ALL.iter().all(|&side| (earlier.stones(side) - self.stones(side)).is_empty())
    }

    /// The cells of `line` that count for `color`, one bit an offset.
    #[inline]
    pub fn word(&self, color: Color, line: Line) -> u32 {
        self.own[color.index()][line.index()]
    }

    /// The [`Self::word`] of every line.
    #[inline]
    pub fn words(&self, color: Color) -> &[u32; line::SLOTS] {
        &self.own[color.index()]
    }

    /// Puts a stone on an empty cell.
    #[inline]
    pub fn place(&mut self, color: Color, cell: Cell) {
        debug_assert!(self.empty.contains(cell));
        self.empty.remove(cell);
        self.stones[color.index()].insert(cell);
        self.toggle(color, cell);
    }

    /// Takes back a stone of `color`.
    #[inline]
    pub fn lift(&mut self, color: Color, cell: Cell) {
        debug_assert!(self.stones(color).contains(cell));
        self.empty.insert(cell);
        self.stones[color.index()].remove(cell);
        self.toggle(color, cell);
    }

    /// Puts a block on an empty cell.
    pub fn block(&mut self, cell: Cell) {
        debug_assert!(self.empty.contains(cell));
        self.empty.remove(cell);
        if self.variant.rules().blocks_are_stones() {
            Color::ALL.into_iter().for_each(|color| self.toggle(color, cell));
        }
    }

    #[inline]
    fn toggle(&mut self, color: Color, cell: Cell) {
        for Crossing { line, offset } in line::through(cell) {
            self.own[color.index()][line.index()] ^= 1 << offset;
        }
    }

    /// Judges the stones of one turn together, whether or not they are on the board yet.
    pub fn judge(&self, color: Color, turn: &[Cell]) -> Option<Verdict> {
        self.deciding_run(color, turn).map(|(verdict, ..)| verdict)
    }

    /// The cells of the run that [`Self::judge`] went by.
    pub fn deciding_cells(&self, color: Color, turn: &[Cell]) -> Vec<Cell> {
        self.deciding_run(color, turn)
            .map_or(Vec::new(), |(_, line, run)| line.cells(run).collect())
    }

    fn deciding_run(&self, color: Color, turn: &[Cell]) -> Option<(Verdict, Line, u32)> {
        let needed = self.variant.winning_run() as u32;
        let mut win = None;
        for &cell in turn {
            for (direction, Crossing { line, offset }) in
                line::through(cell).into_iter().enumerate()
            {
                let added = turn.iter().map(|&stone| line::through(stone)[direction]);
                let word = added
                    .filter(|stone| stone.line == line)
                    .fold(self.word(color, line), |word, stone| word | 1 << stone.offset);
                let run = line::run_through(word, offset);
                match (run.count_ones(), self.variant.rules().overline()) {
                    (length, _) if length < needed => {}
                    (length, Overline::Loses) if length > needed => {
                        return Some((Verdict::Loss, line, run));
                    }
                    (length, Overline::CountsForNothing) if length > needed => {}
                    _ => win = Some((Verdict::Win, line, run)),
                }
            }
        }
        win
    }
}
