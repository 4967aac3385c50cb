//! A turn for the solver to try.

use bytemuck::Zeroable;

use crate::inarow::rules::{Cell, Turn};

const CELL_BITS: u32 = Cell::SLOTS.next_power_of_two().ilog2();
const PROMISE_SHIFT: u32 = 2 * CELL_BITS;
const MOST_PROMISE: i32 = (1 << (u32::BITS - 1 - PROMISE_SHIFT)) - 1;
const CAPACITY: usize = 1 << 13;
const DECISIVE: u32 = 1 << 31;

/// From the highest bit: whether it looks decisive, its promise, and its two cells inverted. So the
/// greatest is the one to try, and ties are broken the same way everywhere.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Zeroable)]
pub struct Attack(u32);

impl Attack {
    /// More promise than any attack has.
    pub const NO_PROMISE_SUFFICES: i32 = i32::MAX;

    /// A single stone stands twice.
    #[inline(always)]
    pub fn new([a, b]: [Cell; 2], promise: i32, looks_decisive: bool) -> Self {
        let cells = (a.index() << CELL_BITS | b.index()) as u32;
        let promise = promise.clamp(0, MOST_PROMISE) as u32;
        let inverted = cells ^ ((1 << PROMISE_SHIFT) - 1);
        Self((DECISIVE * u32::from(looks_decisive)) | promise << PROMISE_SHIFT | inverted)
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

/// A stack of the attacks that are open at each depth. Those that do not fit are dropped.
pub struct Attacks {
    stack: Box<[Attack; CAPACITY]>,
    count: usize,
}

impl Attacks {
    pub fn new() -> Self {
        Self { stack: bytemuck::zeroed_box(), count: 0 }
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn truncate(&mut self, count: usize) {
        self.count = count;
    }

    /// Has no branch.
    #[inline(always)]
    pub fn push_if(&mut self, is_wanted: bool, attack: Attack) {
        self.stack[self.count % CAPACITY] = attack;
        self.count = (self.count + usize::from(is_wanted)).min(CAPACITY - 1);
    }

    #[inline(always)]
    pub fn best_from(&self, start: usize) -> Option<Attack> {
        let attacks = &self.stack[start..self.count];
        let best = attacks.iter().fold(0, |best, attack| attack.0.max(best));
        (!attacks.is_empty()).then_some(Attack(best))
    }

    /// Moves the most promising attack from `start` on to that place. Few are ever tried, so this beats
    /// sorting.
    #[inline(always)]
    pub fn bring_best_to(&mut self, start: usize) -> Option<Attack> {
        let best = self.best_from(start)?;
        let attacks = &mut self.stack[start..self.count];
        let place = attacks.iter().position(|&attack| attack == best)?;
        attacks.swap(0, place);
        Some(best)
    }

    /// Keeps the best `count` of those from `start` on, and tells whether there were more.
    pub fn keep_best(&mut self, start: usize, count: usize) -> bool {
        let has_more = self.count - start > count;
        if has_more {
            (start..start + count).for_each(|place| _ = self.bring_best_to(place));
            self.count = start + count;
        }
        has_more
    }
}
