//! Which Battleship is played: the board, the ships, and whether they may touch.

use std::fmt;

use anyhow::{Result, ensure};
use arrayvec::ArrayVec;

use super::Board;

pub const MAX_SHIPS: usize = 20;

/// A game within the supported limits. Whether the whole fleet fits at once takes a search.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    board: Board,
    lengths: ArrayVec<u8, MAX_SHIPS>,
    touch: bool,
}

impl Variant {
    pub const DEFAULT_SIDE: usize = 8;
    pub const DEFAULT_FLEET: [usize; 5] = [5, 4, 3, 2, 2];

    pub fn new(board: Board, lengths: &[usize], touch: bool) -> Result<Self> {
        let ships = lengths.len();
        ensure!(
            (1..=MAX_SHIPS).contains(&ships),
            "a fleet has 1 to {MAX_SHIPS} ships, not {ships}"
        );
        let longest = board.width().max(board.height());
        for length in lengths {
            ensure!(
                (1..=longest).contains(length),
                "a ship on the {board} board is 1 to {longest} cells long, not {length}"
            );
        }
        Ok(Self { board, lengths: lengths.iter().map(|&length| length as u8).collect(), touch })
    }

    /// The game in the box: 10×10, with ships of 5, 4, 3, 3 and 2.
    pub fn boxed() -> Self {
        Self::known(10, 10, &[5, 4, 3, 3, 2], true)
    }

    /// For a game that is written in the code, and so known to be within the limits.
    pub fn known(width: usize, height: usize, lengths: &[usize], touch: bool) -> Self {
        let variant = Board::new(width, height).and_then(|board| Self::new(board, lengths, touch));
        variant.expect("the game is within the limits")
    }

    pub const fn board(&self) -> Board {
        self.board
    }

    /// The ships' lengths, in fleet order.
    pub fn lengths(&self) -> &[u8] {
        &self.lengths
    }

    /// Each length with its number of ships, shortest first.
    pub fn classes(&self) -> ArrayVec<(u8, u8), MAX_SHIPS> {
        let mut lengths = self.lengths.clone();
        lengths.sort_unstable();
        lengths.chunk_by(PartialEq::eq).map(|same| (same[0], same.len() as u8)).collect()
    }

    /// The same game, with the fleet in one order however it was named.
    pub fn longest_first(&self) -> Self {
        let mut sorted = self.clone();
        sorted.lengths.sort_unstable_by(|a, b| b.cmp(a));
        sorted
    }

    /// The cells of water that ships keep between them.
    pub const fn gap(&self) -> u8 {
        !self.touch as u8
    }

    pub const fn touch_text(&self) -> &'static str {
        if self.touch { "yes" } else { "no" }
    }

    /// The fleet as `START` writes it, such as `5,4,3,2,2`.
    pub fn fleet_text(&self) -> String {
        self.lengths.iter().map(u8::to_string).collect::<Vec<_>>().join(",")
    }
}

impl Default for Variant {
    fn default() -> Self {
        Self::known(Self::DEFAULT_SIDE, Self::DEFAULT_SIDE, &Self::DEFAULT_FLEET, true)
    }
}

/// The options of `START battleship` that give this game.
impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "size={} fleet={} touch={}", self.board, self.fleet_text(), self.touch_text())
    }
}
