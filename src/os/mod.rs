//! What the programs need of the operating system. The games use none of it.

pub mod files;
#[cfg(any(feature = "arena", feature = "interactive"))]
pub mod interrupt;
pub mod limits;
pub mod lines;
pub mod output;
pub mod stderr;

use std::hash::{BuildHasher, RandomState};

/// A different number at each call, from the system's randomness.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}
