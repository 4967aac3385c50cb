//! A child process that is spoken to in lines, and that can neither stall us nor fill our memory.

pub mod running;
pub mod seat;
mod transcript;
pub mod tree;
#[cfg(unix)]
pub mod watchdog;
