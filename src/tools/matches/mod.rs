//! What the arena shares with the trainer and with the readers of records.

#[cfg(any(feature = "arena", feature = "interactive", feature = "web"))]
pub mod log_format;
#[cfg(any(feature = "arena", feature = "train", feature = "web"))]
pub mod openings;
pub mod stats;
