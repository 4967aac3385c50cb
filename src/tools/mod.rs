//! Everything that a contest does not need, each behind its feature.

#[cfg(feature = "interactive")]
pub mod analyze;
#[cfg(feature = "arena")]
pub mod arena;
#[cfg(feature = "web")]
pub mod board;
#[cfg(any(fuzzing, all(test, feature = "arena", feature = "interactive", feature = "train")))]
pub mod fuzz;
#[cfg(any(feature = "arena", feature = "interactive", feature = "train"))]
mod html;
#[cfg(any(feature = "arena", feature = "interactive", feature = "train", feature = "web"))]
mod matches;
#[cfg(feature = "interactive")]
pub mod play;
#[cfg(any(feature = "interactive", feature = "web"))]
mod proving;
#[cfg(any(feature = "arena", feature = "interactive", feature = "web"))]
mod records;
#[cfg(any(feature = "interactive", feature = "web"))]
mod review;
#[cfg(feature = "interactive")]
pub mod solve;
#[cfg(feature = "interactive")]
mod terminal;
#[cfg(feature = "train")]
pub mod train;
#[cfg(any(feature = "arena", feature = "interactive", feature = "web"))]
mod wording;
