//! Games inside this process: self-play for labels, and matches for measuring and tuning.

pub mod duel;
pub mod proving;
pub mod selfplay;
pub mod spsa;
pub mod starts;
