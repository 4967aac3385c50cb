//! What the games build on. It knows of no game, and needs no operating system.

pub mod budget;
pub mod math;
pub mod random;
pub mod simd;
pub mod text;
pub mod time;
