//! The `yukmok` binary, as hosts meet it. One test binary, so that it is linked once.

#[path = "../common/mod.rs"]
mod common;

mod analysis;
mod battleship;
mod botzone;
mod client;
mod dialects;
mod experience;
mod gtp;
mod host;
mod library;
#[cfg(target_os = "linux")]
mod limits;
mod log;
mod paper;
#[cfg(target_os = "linux")]
mod ponder;
mod property;
mod settings;
mod soak;
mod tactics;
mod transcripts;
