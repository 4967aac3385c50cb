//! Zobrist keys: a random number for each stone, from which a position's key is made.

use crate::base::random::scramble;
use crate::inarow::rules::{Cell, Color};

static STONE_KEYS: [[u64; Cell::SLOTS]; 2] = {
    let mut keys = [[0; Cell::SLOTS]; 2];
    let mut index = 0;
    while index < 2 * Cell::SLOTS {
        keys[index % 2][index / 2] = scramble(index as u64);
        index += 1;
    }
    keys
};

/// A position's stones are combined by exclusive or, so their order does not matter.
#[inline(always)]
pub fn stone_key(color: Color, cell: Cell) -> u64 {
    STONE_KEYS[color.index()][cell.index()]
}
