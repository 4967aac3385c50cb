//! How much a player may think about one turn.

use std::time::{Duration, Instant};

/// The limit on one turn's thinking.
#[derive(Clone, Copy, Debug)]
pub enum Budget {
    /// Stop at this moment. The margin for getting the reply out has been taken off already.
    Until(Instant),
    /// A fixed effort, summed over the threads. No clock is read, so results repeat.
    Playouts(u64),
}

impl Budget {
    /// The budget for a reply that is due `limit` after `asked`.
    pub fn for_turn(asked: Instant, limit: Duration, margin: Option<Duration>) -> Self {
        const LONGEST_TURN: Duration = Duration::from_secs(365 * 24 * 3600);
        let limit = limit.min(LONGEST_TURN);
        Self::Until(asked + limit.saturating_sub(margin.unwrap_or_else(|| default_margin(limit))))
    }

    /// The moment to stop, if there is a clock.
    pub fn deadline(self) -> Option<Instant> {
        match self {
            Self::Until(deadline) => Some(deadline),
            Self::Playouts(_) => None,
        }
    }

    /// What is left once `playouts` are done.
    pub fn less(self, playouts: u64) -> Self {
        match self {
            Self::Until(_) => self,
            Self::Playouts(limit) => Self::Playouts(limit.saturating_sub(playouts)),
        }
    }

    /// Whether the budget is used up once `playouts` are done.
    pub fn is_spent(self, playouts: u64) -> bool {
        match self {
            Self::Until(deadline) => Instant::now() >= deadline,
            Self::Playouts(limit) => playouts >= limit,
        }
    }
}

/// Covers a thread that a busy machine leaves waiting for several time slices.
fn default_margin(limit: Duration) -> Duration {
    (Duration::from_millis(30) + limit / 20).min(limit * 7 / 10).min(Duration::from_millis(500))
}
