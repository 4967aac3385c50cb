//! What every layer needs, and what knows of no game.

pub mod budget;
pub mod files;
pub mod math;
pub mod random;
pub mod simd;
pub mod stderr;
pub mod text;
pub mod ulimit;
