//! How much a player may think about one turn.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::time::Instant;

/// The limits on one turn's thinking. The first to be reached ends it.
#[derive(Clone, Copy, Debug)]
pub struct Budget<'a> {
    /// The margin for getting the reply out has been taken off already.
    pub deadline: Option<Instant>,
    /// Under a game clock, the moment to aim for. A clear choice ends sooner and saves its time
    /// for later turns. A close one runs on towards the deadline.
    pub target: Option<Instant>,
    /// Summed over the threads. With no other limit no clock is read, so results repeat.
    pub playouts: Option<u64>,
    /// Another thread raises this to have the best turn so far.
    pub stop: Option<&'a AtomicBool>,
}

impl Budget<'_> {
    pub const UNLIMITED: Self = Self { deadline: None, target: None, playouts: None, stop: None };

    pub const fn playouts(playouts: u64) -> Self {
        Self { playouts: Some(playouts), ..Self::UNLIMITED }
    }

    pub const fn until(deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..Self::UNLIMITED }
    }

    /// The budget for a reply that is due `limit` after `asked`.
    pub fn for_turn(asked: Instant, limit: Duration, margin: Option<Duration>) -> Self {
        const LONGEST_TURN: Duration = Duration::from_secs(365 * 24 * 3600);
        let limit = limit.min(LONGEST_TURN);
        Self::until(asked + limit.saturating_sub(margin.unwrap_or_else(|| default_margin(limit))))
    }

    /// The same, but over after `time` at the latest.
    pub fn within(self, time: Duration) -> Self {
        let ends = [self.deadline, Instant::now().checked_add(time)];
        Self { deadline: ends.into_iter().flatten().min(), ..self }
    }

    /// One of `parts` equal shares of what is left.
    pub fn share(self, parts: u32) -> Self {
        let now = Instant::now;
        Self {
            deadline: self
                .deadline
                .map(|end| end.min(now() + end.saturating_duration_since(now()) / parts)),
            playouts: self.playouts.map(|limit| limit.div_ceil(parts.into())),
            ..self
        }
    }

    /// What is left once `playouts` are done.
    pub fn less(self, playouts: u64) -> Self {
        Self { playouts: self.playouts.map(|limit| limit.saturating_sub(playouts)), ..self }
    }

    /// Whether the deadline has passed, or a stop has been asked for.
    pub fn is_out_of_time(self) -> bool {
        self.stop.is_some_and(|stop| stop.load(Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Whether the budget is used up once `playouts` are done.
    pub fn is_spent(self, playouts: u64) -> bool {
        self.playouts.is_some_and(|limit| playouts >= limit) || self.is_out_of_time()
    }
}

/// The time kept back from a turn. A busy machine may leave our thread waiting for this long.
fn default_margin(limit: Duration) -> Duration {
    (Duration::from_millis(30) + limit / 20).min(limit * 7 / 10).min(Duration::from_millis(500))
}
