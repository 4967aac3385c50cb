//! A Connect6 position as the search sees it: the board, with its windows kept up to date.

use std::array;

use bytemuck::must_cast_ref;
use wide::{CmpGt, i8x16};

use super::windows::{self, Windows};
use crate::inarow::rules::line::{self, Crossing, Line};
use crate::inarow::rules::{Board, Cell, CellSet, Color, Game, Overline, Variant, Verdict};
use crate::inarow::search::stone_key;

/// Plain data, so that a playout starts from a copy of the root.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    board: Board,
    windows: [[Windows; 2]; line::SLOTS],
    /// [`Windows::fullest`] for each side and line, packed so that one scan finds the busy lines.
    fullest: [[i8; line::SLOTS]; 2],
    stones_key: u64,
    mover: Color,
    stones_left: u8,
}

/// What [`Position::lift`] needs to take a stone back.
#[must_use]
pub struct Placed {
    windows: [[Windows; 2]; 4],
    fullest: [[i8; 2]; 4],
    color: Color,
    cell: Cell,
}

impl Position {
    pub fn new(game: &Game) -> Self {
        let mut position = Self::opening(game.variant(), game.board().blocks());
        for color in Color::ALL {
            game.board().stones(color).into_iter().for_each(|cell| position.put(color, cell, true));
        }
        position.mover = game.mover();
        position.stones_left = game.stones_left() as u8;
        position
    }

    /// The position before the first stone.
    pub fn opening(variant: Variant, blocks: impl IntoIterator<Item = Cell>) -> Self {
        let mut on_board = array::from_fn(|index| Line::from_index(index).offsets());
        let beyond = CellSet::LARGEST_BOARD - variant.cells();
        for Crossing { line, offset } in beyond.into_iter().flat_map(line::through) {
            on_board[line.index()] ^= 1 << offset;
        }
        let windows = on_board.map(|cells| [Windows::of_empty_line(cells); 2]);
        let mut position = Self {
            board: Board::new(variant),
            fullest: [windows.map(|line| line[0].fullest()); 2],
            windows,
            stones_key: 0,
            mover: Color::Black,
            stones_left: 1,
        };
        for cell in blocks {
            if position.empty().contains(cell) {
                position.block(cell);
            }
        }
        position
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

    pub fn stones_left(&self) -> usize {
        self.stones_left.into()
    }

    pub fn overline(&self) -> Overline {
        self.board.variant().rules().overline()
    }

    /// A hash of the stones alone, in any order.
    pub fn stones_key(&self) -> u64 {
        self.stones_key
    }

    /// A hash of the stones and the turn. The rules and blocks are not in it.
    pub fn key(&self) -> u64 {
        self.stones_key ^ (u64::from(self.stones_left) << 1 | self.mover.index() as u64)
    }

    #[inline(always)]
    pub fn windows(&self, color: Color, line: Line) -> &Windows {
        &self.windows[line.index()][color.index()]
    }

    /// The lines on which `color` has a live window with `stones` or more.
    #[inline(always)]
    pub fn lines_with(&self, color: Color, stones: usize) -> impl Iterator<Item = Line> + use<> {
        let chunks: &[[i8; 16]; line::SLOTS / 16] = must_cast_ref(&self.fullest[color.index()]);
        let too_few = i8x16::splat(stones as i8 - 1);
        let mut lines = 0u128;
        for (index, &chunk) in chunks[..line::COUNT.div_ceil(16)].iter().enumerate() {
            lines |=
                u128::from(i8x16::new(chunk).cmp_gt(too_few).move_mask() as u16) << (16 * index);
        }
        std::iter::from_fn(move || {
            let lowest = (lines != 0).then(|| Line::from_index(lines.trailing_zeros() as usize));
            lines &= lines.wrapping_sub(1);
            lowest
        })
    }

    /// The empty offsets in those live windows of `color`'s that begin at `starts`.
    #[inline(always)]
    pub fn gaps(&self, color: Color, line: Line, starts: u32) -> u32 {
        windows::union(starts) & !self.board.word(color, line)
    }

    /// The empty cells of `color`'s live windows with `stones` or more.
    #[inline(always)]
    pub fn cells_in_windows(&self, color: Color, stones: usize) -> CellSet {
        let mut cells = CellSet::EMPTY;
        for line in self.lines_with(color, stones) {
            let starts = self.windows(color, line).at_least(stones);
            cells.extend(line.cells(self.gaps(color, line, starts)));
        }
        cells
    }

    /// Whether these stones would lose the game for `color` by making seven or more.
    #[inline]
    pub fn is_losing_overline(&self, color: Color, stones: &[Cell]) -> bool {
        self.overline() == Overline::Loses
            && self.may_make_seven(color, [stones[0], stones[stones.len() - 1]])
            && self.board.judge(color, stones) == Some(Verdict::Loss)
    }

    /// Whether a line through these stones would hold seven in a row. It is far cheaper than asking
    /// the referee, and nearly always says no.
    #[inline]
    pub fn may_make_seven(&self, color: Color, [a, b]: [Cell; 2]) -> bool {
        let sevens = |word: u32| {
            let twos = word & word >> 1;
            let fours = twos & twos >> 2;
            fours & fours >> 3
        };
        let on_lines = |(a, b): (&Crossing, &Crossing)| {
            let both = 1 << a.offset | u32::from(a.line == b.line) << b.offset;
            sevens(self.board.word(color, a.line) | both)
                | sevens(self.board.word(color, b.line) | 1 << b.offset)
        };
        line::crossings(a).iter().zip(line::crossings(b)).map(on_lines).fold(0, |all, it| all | it)
            != 0
    }

    /// Plays a stone for the mover.
    pub fn play(&mut self, cell: Cell) {
        self.put(self.mover, cell, true);
        self.stones_left -= 1;
        if self.stones_left == 0 {
            self.end_turn();
        }
    }

    /// Hands the turn over, whatever stones are left in it.
    pub fn end_turn(&mut self) {
        self.mover = !self.mover;
        self.stones_left = self.empty().into_iter().take(2).count() as u8;
    }

    /// Puts a stone down without moving the turn on.
    #[inline]
    pub fn place(&mut self, color: Color, cell: Cell) -> Placed {
        let placed = self.remember(color, cell);
        self.put(color, cell, true);
        placed
    }

    /// Like [`Self::place`] for a stone that may or may not be there: it spoils none of its own
    /// side's windows, so they include all that the side could really have.
    pub fn place_phantom(&mut self, color: Color, cell: Cell) -> Placed {
        let placed = self.remember(color, cell);
        self.put(color, cell, false);
        placed
    }

    /// Takes back the stone that was placed last.
    #[inline]
    pub fn lift(&mut self, placed: &Placed) {
        self.board.lift(placed.color, placed.cell);
        self.stones_key ^= stone_key(placed.color, placed.cell);
        for (direction, Crossing { line, .. }) in line::through(placed.cell).into_iter().enumerate()
        {
            self.windows[line.index()] = placed.windows[direction];
            for side in 0..2 {
                self.fullest[side][line.index()] = placed.fullest[direction][side];
            }
        }
    }

    #[inline(always)]
    fn remember(&self, color: Color, cell: Cell) -> Placed {
        let crossings = line::through(cell);
        let line = |direction: usize| crossings[direction].line.index();
        Placed {
            windows: array::from_fn(|direction| self.windows[line(direction)]),
            fullest: array::from_fn(|direction| {
                [self.fullest[0][line(direction)], self.fullest[1][line(direction)]]
            }),
            color,
            cell,
        }
    }

    #[inline(always)]
    fn put(&mut self, color: Color, cell: Cell, spoils_flanked: bool) {
        self.board.place(color, cell);
        self.stones_key ^= stone_key(color, cell);
        self.count_for(color, cell, spoils_flanked);
        self.close_to(!color, cell);
    }

    fn block(&mut self, cell: Cell) {
        self.board.block(cell);
        for color in Color::ALL {
            if self.board.variant().rules().blocks_are_stones() {
                self.count_for(color, cell, true);
            } else {
                self.close_to(color, cell);
            }
        }
    }

    #[inline(always)]
    fn count_for(&mut self, color: Color, cell: Cell, spoils_flanked: bool) {
        let exact = spoils_flanked && self.overline() != Overline::Wins;
        self.update(color, cell, |windows, offset| {
            windows.add_stone(offset);
            if exact {
                windows.kill_flanked(offset);
            }
        });
    }

    #[inline(always)]
    fn close_to(&mut self, color: Color, cell: Cell) {
        self.update(color, cell, Windows::kill_covering);
    }

    #[inline(always)]
    fn update(&mut self, color: Color, cell: Cell, change: impl Fn(&mut Windows, u8)) {
        for Crossing { line, offset } in line::through(cell) {
            let windows = &mut self.windows[line.index()][color.index()];
            change(windows, offset);
            self.fullest[color.index()][line.index()] = windows.fullest();
        }
    }
}
