//! Everything that a contest does not need, each behind its feature.

#[cfg(feature = "interactive")]
pub mod analyze;
#[cfg(feature = "arena")]
pub mod arena;
#[cfg(feature = "interactive")]
mod diagram;
#[cfg(fuzzing)]
pub mod fuzz;
#[cfg(any(feature = "arena", feature = "interactive", feature = "train"))]
mod html;
#[cfg(feature = "interactive")]
mod interrupt;
#[cfg(any(feature = "arena", feature = "interactive", feature = "train"))]
mod matches;
#[cfg(feature = "interactive")]
pub mod play;
#[cfg(any(feature = "arena", feature = "interactive"))]
mod records;
#[cfg(feature = "interactive")]
mod review;
#[cfg(feature = "interactive")]
mod settings_help;
#[cfg(any(feature = "arena", feature = "interactive"))]
mod text_file;
#[cfg(feature = "train")]
pub mod train;
#[cfg(any(feature = "arena", feature = "interactive"))]
mod wording;
