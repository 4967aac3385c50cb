//! A child process that is spoken to in lines, and that can neither stall us nor fill our memory.

pub mod running;
pub mod seat;
pub mod signals;
mod transcript;
#[cfg(unix)]
pub mod watchdog;
