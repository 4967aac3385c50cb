//! The windows of six on one line, counted for one side.
//!
//! A window is live while it can still become a winning six: nothing dead lies in it and, where
//! only an exact six wins, none of the side's own stones touches either end.

use bytemuck::{Pod, Zeroable, must_cast};
use wide::{CmpEq, i8x16, i16x8};

use crate::inarow::rules::line;

/// The cells in a window.
pub const LENGTH: usize = 6;
const WINDOW: u32 = (1 << LENGTH) - 1;

/// Bit `s` of lane `k` is set if the window that starts at offset `s` is live and holds at least
/// `k` stones, so a stone updates every count with one shift of a vector. The last lane is zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(16))]
pub struct Windows([u16; 8]);

impl Windows {
    /// The windows of a line whose cells, the set bits of `cells`, are all empty.
    pub fn of_empty_line(cells: u32) -> Self {
        let starts = line::run_starts(cells, LENGTH);
        Self([starts as u16, 0, 0, 0, 0, 0, 0, 0])
    }

    /// The starts of the live windows with `stones` or more.
    #[inline(always)]
    pub fn at_least(&self, stones: usize) -> u32 {
        self.0[stones].into()
    }

    /// The six windows around `offset`, a bit each, that hold at least one, two and three stones.
    #[inline(always)]
    pub fn started_around(&self, offset: u8) -> [usize; 3] {
        let [lanes, _]: [u64; 2] = must_cast(self.0);
        let [covering, _]: [u64; 2] = must_cast(COVERING[usize::from(offset) % 32]);
        let lanes = (lanes & covering) >> (16 - (LENGTH as u8 - 1) + offset);
        [lanes, lanes >> 16, lanes >> 32].map(|lane| lane as usize & WINDOW as usize)
    }

    /// The most stones in a live window, or -1 if none is live.
    #[inline(always)]
    pub fn fullest(self) -> i8 {
        let unused: i8x16 = must_cast(self.lanes().cmp_eq(i16x8::ZERO));
        ((unused.move_mask() | 1 << 16).trailing_zeros() / 2) as i8 - 1
    }

    #[inline(always)]
    pub fn add_stone(&mut self, offset: u8) {
        let [a, b, c, d, e, f, g, _] = self.0;
        let raised = Self([0, a, b, c, d, e, f, g]).lanes();
        *self = must_cast(self.lanes() | raised & COVERING[usize::from(offset) % 32].lanes());
    }

    /// Drops the windows that a stone at `offset` would stretch to seven.
    #[inline(always)]
    pub fn kill_flanked(&mut self, offset: u8) {
        *self = must_cast(self.lanes() & !FLANKED[usize::from(offset) % 32].lanes());
    }

    #[inline(always)]
    pub fn kill_covering(&mut self, offset: u8) {
        *self = must_cast(self.lanes() & !COVERING[usize::from(offset) % 32].lanes());
    }

    #[inline(always)]
    fn lanes(self) -> i16x8 {
        must_cast(self)
    }
}

/// The starts of the windows that hold `offset`.
#[inline(always)]
pub const fn covering(offset: usize) -> u32 {
    WINDOW << offset >> (LENGTH - 1)
}

/// The offsets in the window at `start`.
#[inline(always)]
pub const fn span(start: usize) -> u32 {
    WINDOW << start
}

/// The offsets in any of the windows at `starts`.
#[inline(always)]
pub const fn union(starts: u32) -> u32 {
    let pairs = starts | starts << 1;
    pairs | pairs << 2 | pairs << 4
}

/// Finds each two of the windows at `starts` that have exactly two gaps where they overlap, given the
/// stones `own`. Filling those leaves no cell that blocks both. [`overlap`] reads a bit of the result.
#[inline(always)]
pub const fn overlaps_with_two_gaps(starts: u32, own: u32) -> u64 {
    // The first window's last four cells, from its end.
    let [a, b, c, d] = [!own >> 5, !own >> 4, !own >> 3, !own >> 2];
    let in_two = a & b;
    let in_three = in_two & !c | (a ^ b) & c;
    let in_four = in_three & !d | (a ^ b ^ c) & !(in_two & c) & d;
    (starts & starts >> 2 & in_four) as u64
        | ((starts & starts >> 3 & in_three) as u64) << 16
        | ((starts & starts >> 4 & in_two) as u64) << 32
}

/// The offsets that one bit of [`overlaps_with_two_gaps`] stands for.
#[inline(always)]
pub const fn overlap(bit: usize) -> u32 {
    (WINDOW << (2 + bit / 16) & WINDOW) << (bit % 16)
}

/// Whether all the windows at `starts` share an offset that is not `taken`.
#[inline(always)]
pub const fn share_a_gap(starts: u32, taken: u32) -> bool {
    let gaps = (WINDOW * (starts & starts.wrapping_neg())) & !taken;
    // They do unless the first window's highest gap is below the last start.
    (gaps >= starts) | (gaps >= gaps ^ starts)
}

static COVERING: [Windows; 32] = in_every_lane(WINDOW << 1);
static FLANKED: [Windows; 32] = in_every_lane(1 | 1 << (LENGTH + 1));

/// `starts` is given for a stone at offset six; this moves it to each offset.
const fn in_every_lane(starts: u32) -> [Windows; 32] {
    let mut table = [Windows([0; 8]); 32];
    let mut offset = 0;
    while offset < table.len() {
        let lane = ((starts as u64) << offset >> LENGTH) as u16;
        table[offset] = Windows([lane, lane, lane, lane, lane, lane, lane, 0]);
        offset += 1;
    }
    table
}
