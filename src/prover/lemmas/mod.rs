//! What makes a lemma true. It mirrors the checker, for speed, and shares no code with it.

mod claim;
mod fact;
mod turns;
mod zone;

pub use claim::{Claim, Spot};
pub use fact::{Draft, Fact, Recall};
pub use turns::{Pair, Turns, pair, turn};
