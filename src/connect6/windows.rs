//! The windows of six on one line, counted for one side.
//!
//! A window is live while it can still become a winning six: nothing dead lies in it and, where
//! only an exact six wins, none of the side's own stones touches either end.

/// The cells in a window.
pub const LENGTH: usize = 6;
const WINDOW: u32 = (1 << LENGTH) - 1;

/// Seven 16-bit lanes. Bit `s` of lane `k` is set if the window that starts at offset `s` is live
/// and holds at least `k` stones, so a stone updates every count with one shift.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Windows(u128);

impl Windows {
    /// The windows of a line whose cells, the set bits of `cells`, are all empty.
    pub fn of_empty_line(cells: u32) -> Self {
        Self((0..LENGTH).fold(cells, |starts, shift| starts & cells >> shift).into())
    }

    /// The starts of the live windows with `stones` or more.
    #[inline(always)]
    pub fn at_least(self, stones: usize) -> u32 {
        (self.0 >> (16 * stones)) as u16 as u32
    }

    /// [`around`] for the windows with at least one, two and three stones, by one shift.
    #[inline(always)]
    pub fn started_around(self, offset: u8) -> [usize; 3] {
        let covering = (self.0 & COVERING[usize::from(offset) % 32]) as u64;
        let lanes = covering >> (16 - (LENGTH as u8 - 1) + offset);
        [lanes, lanes >> 16, lanes >> 32].map(|lane| lane as usize & WINDOW as usize)
    }

    /// The most stones in a live window, or -1 if none is live.
    #[inline(always)]
    pub fn fullest(self) -> i8 {
        ((127 - self.0.leading_zeros() as i32) >> 4) as i8
    }

    #[inline(always)]
    pub fn add_stone(&mut self, offset: u8) {
        self.0 |= self.0 << 16 & COVERING[usize::from(offset) % 32];
    }

    /// Drops the windows that a stone at `offset` would stretch to seven.
    #[inline(always)]
    pub fn kill_flanked(&mut self, offset: u8) {
        self.0 &= !FLANKED[usize::from(offset) % 32];
    }

    #[inline(always)]
    pub fn kill_covering(&mut self, offset: u8) {
        self.0 &= !COVERING[usize::from(offset) % 32];
    }
}

/// The starts of the windows that hold `offset`.
#[inline(always)]
pub const fn covering(offset: usize) -> u32 {
    WINDOW << offset >> (LENGTH - 1)
}

/// The bits of `starts` for the six windows that hold `offset`, shifted down.
#[inline(always)]
pub const fn around(starts: u32, offset: u8) -> usize {
    (starts << (LENGTH - 1) >> offset & WINDOW) as usize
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

/// The offsets in all of the windows at `starts`, which is not zero.
#[inline(always)]
pub const fn intersection(starts: u32) -> u32 {
    span(starts.trailing_zeros() as usize) & span(starts.ilog2() as usize)
}

static COVERING: [u128; 32] = in_every_lane(WINDOW << 1);
static FLANKED: [u128; 32] = in_every_lane(1 | 1 << (LENGTH + 1));

/// `starts` is given for a stone at offset six; this moves it to each offset.
const fn in_every_lane(starts: u32) -> [u128; 32] {
    let mut table = [0; 32];
    let mut offset = 0;
    while offset < table.len() {
        let lane = ((starts as u64) << offset >> LENGTH) as u16;
        table[offset] = lane as u128 * 0x0001_0001_0001_0001_0001_0001_0001;
        offset += 1;
    }
    table
}
