//! A position, and the windows that each side can still fill.

use std::sync::Arc;

use crate::inarow::rules::line::{self, Line};
use crate::inarow::rules::{Board, Cell, CellSet, Color, Game};
use crate::inarow::search::stone_key;

#[derive(Clone)]
pub struct Position {
    board: Board,
    mover: Color,
    key: u64,
    /// Each line that has room for a run, with its cells that are on the board and not blocked.
    lines: Arc<[(Line, u32)]>,
}

/// `k` cells in a row that hold no block and no stone of the other side's.
#[derive(Clone, Copy)]
pub struct Window {
    line: Line,
    /// Its empty cells.
    gaps: u32,
    pub missing: usize,
}

impl Window {
    pub fn gaps(self) -> impl Iterator<Item = Cell> {
        self.line.cells(self.gaps)
    }
}

impl Position {
    pub fn new(game: &Game) -> Self {
        let board = game.board().clone();
        let open = line::words_of(game.variant().cells() - board.blocks()).into_iter().enumerate();
        let has_room = |&(_, open): &_| line::run_starts(open, game.variant().winning_run()) != 0;
        let lines = open.filter(has_room).map(|(index, open)| (Line::from_index(index), open));
        let keys = |color| board.stones(color).into_iter().map(move |cell| stone_key(color, cell));
        let key = Color::ALL.into_iter().flat_map(keys).fold(0, |key, stone| key ^ stone);
        Self { board, mover: game.mover(), key, lines: lines.collect() }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn empty(&self) -> CellSet {
        self.board.empty()
    }

    pub fn mover(&self) -> Color {
        self.mover
    }

    /// It leaves out the blocks and the variant.
    pub fn key(&self) -> u64 {
        self.key ^ self.mover.index() as u64
    }

    pub fn play(&mut self, cell: Cell) {
        self.board.place(self.mover, cell);
        self.key ^= stone_key(self.mover, cell);
        self.mover = !self.mover;
    }

    /// Takes back the last stone, which was `cell`.
    pub fn undo(&mut self, cell: Cell) {
        self.mover = !self.mover;
        self.key ^= stone_key(self.mover, cell);
        self.board.lift(self.mover, cell);
    }

    /// The windows of `color` that lack at most `most` stones, and no more than it has turns left.
    pub fn windows(&self, color: Color, most: usize) -> impl Iterator<Item = Window> {
        let k = self.board.variant().winning_run();
        let most = most.min((self.empty().len() + usize::from(color == self.mover)) / 2);
        self.lines.iter().flat_map(move |&(line, open)| {
            let (own, other) = (self.board.word(color, line), self.board.word(!color, line));
            let has_enough = own.count_ones() as usize + most >= k;
            let window = move |start: usize| {
                let gaps = (((1u32 << k) - 1) << start) & !own;
                Window { line, gaps, missing: gaps.count_ones() as usize }
            };
            let starts = if has_enough { line::run_starts(open & !other, k) } else { 0 };
            line::bits(starts).map(window).filter(move |window| window.missing <= most)
        })
    }
}
