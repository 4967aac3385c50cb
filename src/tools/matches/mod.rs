//! What the arena shares with the trainer and with the readers of records.

#[cfg(any(feature = "arena", feature = "interactive"))]
pub mod log_format;
#[cfg(any(feature = "arena", feature = "train"))]
pub mod openings;
pub mod stats;
