//! GTP's overtime: once the main time is over, a number of stones is due in each period.

use std::time::Duration;

/// A host's clock also runs while a request and its reply are on their way.
const LAG_PER_STONE: Duration = Duration::from_millis(10);

/// A time, and the stones that are due in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    pub time: Duration,
    pub stones: u32,
}

impl Period {
    /// The time for each turn that begins in the period, if the first has `stones_left`. A turn is
    /// searched at its first stone, and its second takes no time.
    fn share(self, stones_left: usize) -> Duration {
        self.time / (1 + self.stones.saturating_sub(stones_left as u32).div_ceil(2))
    }
}

#[derive(Clone, Copy)]
pub struct Overtime {
    whole: Period,
    left: Period,
    /// Whether `left` is the host's word, and not our own count.
    is_told: bool,
}

impl Overtime {
    pub fn new(whole: Period) -> Self {
        Self { whole, left: whole, is_told: false }
    }

    pub fn restart(&mut self) {
        *self = Self::new(self.whole);
    }

    pub fn tell(&mut self, left: Period) {
        (self.left, self.is_told) = (left, true);
    }

    pub fn charge_stone(&mut self, spent: Duration) {
        let Period { time, stones } = self.left;
        let time = time.saturating_sub(spent).saturating_sub(LAG_PER_STONE);
        let left = Period { time, stones: stones.saturating_sub(1) };
        (self.left, self.is_told) = (if left.stones == 0 { self.whole } else { left }, false);
    }

    /// The time for a turn that has `stones_left`.
    pub fn limit(&self, stones_left: usize) -> Duration {
        let share = self.left.share(stones_left);
        // Unless it has told us, the host may have begun the periods a stone sooner or later than we
        // think. An even pace is safe wherever they begin.
        if self.is_told { share } else { share.min(self.whole.share(2)) }
    }
}
