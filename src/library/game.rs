//! A game, refereed.

use std::fmt;
use std::str::FromStr;

use super::Error;
use crate::base::text::{Notation, Point};
use crate::inarow::drawing::draw;
use crate::inarow::rules::{self, Color, Outcome, RuleSet, Variant};

/// A place on the board. It prints as `9,9`, and parses from that or from `j10`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column, from 0 at the left.
    pub x: usize,
    /// The row, from 0 at the top.
    pub y: usize,
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.trim().parse()? {
            Point::At { x, y } => Ok(Self { x, y }),
            Point::Numbered(number) => Err(format!("{number} is not a cell: write x,y").into()),
        }
    }
}

pub(super) fn cells(inner: impl IntoIterator<Item = rules::Cell>) -> Vec<Cell> {
    inner.into_iter().map(|cell| Cell { x: cell.x(), y: cell.y() }).collect()
}

/// A game of Connect6 or tic-tac-toe, with its history. It prints as a drawing of the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game(pub(super) rules::Game);

impl Game {
    /// Connect6 on an empty board of 6 to 19 cells a side.
    pub fn connect6(size: usize, rules: RuleSet) -> Result<Self, Error> {
        Ok(Self(rules::Game::new(Variant::connect6(size, rules)?)))
    }

    /// Tic-tac-toe on up to 19 cells a side, in which `k` in a row win. `k` is 3 to 6.
    pub fn tictactoe(width: usize, height: usize, k: usize) -> Result<Self, Error> {
        Ok(Self(rules::Game::new(Variant::tictactoe(width, height, k)?)))
    }

    /// Puts blocks on empty cells.
    pub fn block(&mut self, cells: &[Cell]) -> Result<(), Error> {
        Ok(self.0.block(&self.on_board(cells)?)?)
    }

    /// Plays up to [`Self::stones_left`] stones for the side to move. A turn is judged once its
    /// last stone is down.
    pub fn play(&mut self, stones: &[Cell]) -> Result<(), Error> {
        let (mut game, most) = (self.0.clone(), self.stones_left());
        if stones.len() > most && self.outcome().is_none() {
            return Err(
                format!("the turn has room for {most} stone(s), not {}", stones.len()).into()
            );
        }
        self.on_board(stones)?.into_iter().try_for_each(|cell| game.play_stone(cell))?;
        self.0 = game;
        Ok(())
    }

    /// Takes back the last turn, finished or not.
    pub fn undo(&mut self) -> Result<(), Error> {
        Ok(self.0.undo()?)
    }

    /// The side to move.
    pub fn mover(&self) -> Color {
        self.0.mover()
    }

    /// The stones left in the mover's turn, or 0 once the game is over.
    pub fn stones_left(&self) -> usize {
        if self.outcome().is_some() { 0 } else { self.0.stones_left() }
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    /// The stones of one side, in order of play.
    pub fn stones(&self, side: Color) -> Vec<Cell> {
        cells(self.0.stones().filter(|(color, _)| *color == side).map(|(_, cell)| cell))
    }

    /// The cells that hold neither a stone nor a block, row by row.
    pub fn empty_cells(&self) -> Vec<Cell> {
        cells(self.0.board().empty())
    }

    fn on_board(&self, cells: &[Cell]) -> anyhow::Result<Vec<rules::Cell>> {
        cells.iter().map(|cell| self.0.variant().cell(cell.x, cell.y)).collect()
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&draw(&self.0, Notation::Numbers))
    }
}
