//! What makes a lemma true. These are the checker's rules again, written for speed. The two share
//! no code, so that a fault in one is caught by the other.

mod claim;
mod fact;
mod turns;
mod zone;

pub use claim::{Claim, Spot};
pub use fact::{Draft, Fact, FactCache};
pub use turns::{Pair, Turns, pair, turn};
