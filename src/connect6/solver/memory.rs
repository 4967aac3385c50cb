//! What the solver remembers. It only guides and prunes the search: no win is ever taken from it,
//! so a stale entry or a hash collision cannot make a proof false.

use crate::inarow::rules::{Cell, Color};

const FAILURE_SLOTS: usize = 1 << 14;
const HISTORY_SLOTS: usize = 1 << 12;
const MOST_CREDIT: u8 = 4;

/// Failed positions, and the attacks that have been winning lately.
pub struct Memory {
    /// A key, with the allowance under which it failed in place of its low byte.
    failures: Box<[u64]>,
    credit: Box<[u8]>,
}

impl Memory {
    pub fn new() -> Self {
        Self { failures: vec![0; FAILURE_SLOTS].into(), credit: vec![0; HISTORY_SLOTS].into() }
    }

    /// The greatest allowance under which `key` is known to have no win.
    pub fn failed_under(&self, key: u64) -> Option<u8> {
        let entry = self.failures[failure_slot(key)];
        (entry >> 8 == key >> 8).then_some(entry as u8)
    }

    pub fn note_failure(&mut self, key: u64, allowance: u8) {
        self.failures[failure_slot(key)] = key & !0xff | u64::from(allowance);
    }

    /// Above zero if this attack has won in a similar position.
    pub fn credit(&self, color: Color, cells: [Cell; 2]) -> u8 {
        self.credit[history_slot(color, cells)]
    }

    pub fn note_attack(&mut self, color: Color, cells: [Cell; 2], won: bool) {
        let credit = &mut self.credit[history_slot(color, cells)];
        *credit = if won { MOST_CREDIT } else { credit.saturating_sub(1) };
    }
}

fn failure_slot(key: u64) -> usize {
    (key >> 8) as usize % FAILURE_SLOTS
}

fn history_slot(color: Color, [a, b]: [Cell; 2]) -> usize {
    let pair = (a.min(b).index() * Cell::SLOTS + a.max(b).index()) * 2 + color.index();
    ((pair as u32).wrapping_mul(0x9e37_79b9) >> 16) as usize % HISTORY_SLOTS
}
