//! A child process that is spoken to in lines, and that can neither stall us nor fill our memory.

pub mod command;
#[cfg_attr(unix, path = "polled.rs")]
#[cfg_attr(not(unix), path = "threaded.rs")]
mod pipes;
mod running;
pub mod seat;
mod transcript;
pub mod tree;
#[cfg(unix)]
pub mod unix;
