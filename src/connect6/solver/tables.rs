//! What the solver remembers. It only guides and prunes the search: no win is ever taken from it,
//! so a stale entry or a hash collision cannot make a proof false.

use crate::inarow::rules::{Cell, Color};

const FAILURE_SLOTS: usize = 1 << 14;
const HISTORY_SLOTS: usize = 1 << 12;
const MOST_CREDIT: u8 = 4;

/// The positions in which no win was found. An entry is a Zobrist key, with the allowance under
/// which the search failed in place of its low 16 bits.
pub struct TranspositionTable(Box<[u64]>);

impl TranspositionTable {
    pub fn new() -> Self {
        Self(vec![0; FAILURE_SLOTS].into())
    }

    /// The greatest allowance under which `key` is known to have no win.
    pub fn failed_under(&self, key: u64) -> Option<i32> {
        let entry = self.0[Self::slot(key)];
        (entry >> 16 == key >> 16).then_some((entry as i16).into())
    }

    pub fn note_failure(&mut self, key: u64, allowance: i32) {
        self.0[Self::slot(key)] = key & !0xffff | u64::from(allowance as u16);
    }

    fn slot(key: u64) -> usize {
        (key >> 16) as usize % FAILURE_SLOTS
    }
}

/// The history heuristic: credit for the attacks that have been winning lately.
pub struct History(Box<[u8]>);

impl History {
    pub fn new() -> Self {
        Self(vec![0; HISTORY_SLOTS].into())
    }

    /// Above zero if this attack has won in a similar position.
    pub fn credit(&self, color: Color, cells: [Cell; 2]) -> u8 {
        self.0[Self::slot(color, cells)]
    }

    pub fn note(&mut self, color: Color, cells: [Cell; 2], won: bool) {
        let credit = &mut self.0[Self::slot(color, cells)];
        *credit = if won { MOST_CREDIT } else { credit.saturating_sub(1) };
    }

    fn slot(color: Color, [a, b]: [Cell; 2]) -> usize {
        let pair = (a.min(b).index() * Cell::SLOTS + a.max(b).index()) * 2 + color.index();
        ((pair as u32).wrapping_mul(0x9e37_79b9) >> 16) as usize % HISTORY_SLOTS
    }
}
