//! A turn for the solver to try.

use crate::inarow::rules::{Cell, Turn};

const CELL_BITS: u32 = Cell::SLOTS.next_power_of_two().ilog2();
const PROMISE_SHIFT: u32 = 2 * CELL_BITS;
const MOST_PROMISE: i32 = (1 << (u32::BITS - 1 - PROMISE_SHIFT)) - 1;
const DECISIVE: u32 = 1 << 31;

/// From the highest bit: whether it looks decisive, its promise, and its two cells inverted. So the
/// greatest is the one to try, and ties are broken the same way everywhere.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Attack(u32);

impl Attack {
    /// A single stone stands twice.
    #[inline(always)]
    pub fn new([a, b]: [Cell; 2], promise: i32, looks_decisive: bool) -> Self {
        let cells = (a.index() << CELL_BITS | b.index()) as u32;
        Self((DECISIVE * u32::from(looks_decisive)) | (cells ^ ((1 << PROMISE_SHIFT) - 1)))
            .raised(promise)
    }

    #[inline(always)]
    pub fn raised(self, promise: i32) -> Self {
        let change = promise.clamp(-self.promise(), MOST_PROMISE - self.promise());
        Self(self.0.wrapping_add_signed(change << PROMISE_SHIFT))
    }

    #[inline(always)]
    pub fn promise(self) -> i32 {
        (self.0 >> PROMISE_SHIFT) as i32 & MOST_PROMISE
    }

    /// Whether it seems to need three blocks.
    #[inline(always)]
    pub fn looks_decisive(self) -> bool {
        self.0 >= DECISIVE
    }

    #[inline(always)]
    pub fn cells(self) -> [Cell; 2] {
        let cell = |bits: u32| Cell::from_index(bits as usize % (1 << CELL_BITS));
        [cell(!self.0 >> CELL_BITS), cell(!self.0)]
    }

    #[inline(always)]
    pub fn turn(self) -> Turn {
        let [a, b] = self.cells();
        if a == b { Turn::from_iter([a]) } else { Turn::from([a, b]) }
    }
}

/// Moves the most promising of `attacks` to the front. Few are ever tried, so this beats sorting.
#[inline(always)]
pub fn bring_best_forward(attacks: &mut [Attack]) {
    let best = attacks.iter().fold(0, |best, attack| attack.0.max(best));
    let place = attacks.iter().position(|attack| attack.0 == best);
    attacks.swap(0, place.unwrap_or(0));
}
