//! What Rust programs may use. It wraps the inner types, so that those stay free to change.

mod engine;
mod game;

pub use engine::{Candidate, Engine, Limit, Options};
pub use game::{Cell, Game};

/// Why a call was refused, in words for people. A call that fails changes nothing.
pub type Error = Box<dyn std::error::Error + Send + Sync>;
