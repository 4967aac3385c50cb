//! A competition bot for Connect6, tic-tac-toe and Battleship.
//!
//! The stable interface is the line protocol and the command line. This library only lets the
//! binaries share code, and promises nothing.

#[cfg(feature = "interactive")]
mod analyze;
#[cfg(feature = "arena")]
mod arena;
mod battleship;
mod bench;
mod budget;
mod cli;
mod connect6;
#[cfg(feature = "interactive")]
mod diagram;
mod files;
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzz;
mod game_request;
mod host;
mod math;
mod notes;
#[cfg(feature = "interactive")]
mod play;
mod player;
mod protocol;
mod random;
#[cfg(feature = "interactive")]
mod record;
mod rules;
mod search;
mod session;
mod settings;
mod simd;
mod text;
mod tictactoe;
#[cfg(feature = "train")]
mod train;
mod tuning;

#[cfg(feature = "arena")]
#[doc(hidden)]
pub use arena::main as arena_main;
#[doc(hidden)]
pub use cli::main as bot_main;
#[cfg(feature = "train")]
#[doc(hidden)]
pub use train::main as train_main;
