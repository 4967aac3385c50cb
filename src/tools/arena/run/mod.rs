//! Decides which game is next, has it played, and records it.

pub mod attendance;
pub mod matches;
pub mod progress;
pub mod runner;
pub mod shooting;
