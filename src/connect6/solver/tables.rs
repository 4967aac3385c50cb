//! What the solver remembers. It only guides and prunes the search: no win is ever taken from it,
//! so a stale entry or a hash collision cannot make a proof false.

use bytemuck::Zeroable;

use crate::inarow::rules::{Cell, Color};
use crate::inarow::search::stone_key;

const FEWEST_SLOTS: usize = 1 << 12;
const MOST_SLOTS: usize = 1 << 16;
const HISTORY_SLOTS: usize = 1 << 12;
/// The credit of an attack that won when it was last tried.
pub const MOST_CREDIT: u8 = 4;

/// The positions in which no win was found. An entry is a Zobrist key, with the allowance under
/// which the search failed in place of its low 16 bits.
pub struct TranspositionTable {
    entries: Box<[u64; MOST_SLOTS]>,
    slots_in_use: usize,
}

impl TranspositionTable {
    pub fn new() -> Self {
        Self { entries: bytemuck::zeroed_box(), slots_in_use: FEWEST_SLOTS }
    }

    /// A search of few `nodes` keeps to the first slots, which stay in the processor's cache.
    pub fn fit_to(&mut self, nodes: u64) {
        let slots = nodes.saturating_mul(4).clamp(FEWEST_SLOTS as u64, MOST_SLOTS as u64);
        self.slots_in_use = (slots as usize).next_power_of_two();
    }

    /// The greatest allowance under which `key` is known to have no win.
    pub fn failed_under(&self, key: u64) -> Option<i32> {
        let entry = self.entries[self.slot(key)];
        (entry >> 16 == key >> 16).then_some((entry as i16).into())
    }

    pub fn note_failure(&mut self, key: u64, allowance: i32) {
        self.entries[self.slot(key)] = key & !0xffff | u64::from(allowance as u16);
    }

    fn slot(&self, key: u64) -> usize {
        ((key >> 16) as usize & (self.slots_in_use - 1)) % MOST_SLOTS
    }
}

/// The history and killer heuristics: what has been working lately, by attack.
#[derive(Zeroable)]
pub struct History {
    /// Above zero if the attack has been winning.
    credits: [u8; HISTORY_SLOTS],
    killers: [Killers; HISTORY_SLOTS],
}

/// What last came after an attack, in whatever position.
#[derive(Clone, Copy, Zeroable)]
pub struct Killers {
    /// The answer that held against it.
    pub refutation: [Cell; 2],
    /// The next attack that won.
    pub attack: [Cell; 2],
}

impl History {
    #[inline(always)]
    pub fn credit(&self, color: Color, attack: [Cell; 2]) -> u8 {
        self.credits[Self::slot(color, attack)]
    }

    #[inline(always)]
    pub fn killers(&mut self, color: Color, attack: [Cell; 2]) -> &mut Killers {
        &mut self.killers[Self::slot(color, attack)]
    }

    pub fn note(&mut self, color: Color, attack: [Cell; 2], won: bool) {
        let credit = &mut self.credits[Self::slot(color, attack)];
        *credit = if won { MOST_CREDIT } else { credit.saturating_sub(1) };
    }

    /// The same for both orders of the stones.
    #[inline(always)]
    fn slot(color: Color, [a, b]: [Cell; 2]) -> usize {
        stone_key(color, a).wrapping_add(stone_key(color, b)) as usize % HISTORY_SLOTS
    }
}
