//! A competition bot for Connect6, tic-tac-toe and Battleship.
//!
//! The stable interface is the line protocol and the command line. This library only lets the
//! binaries share code, and promises nothing.

// The build with every tool finds what is unused. In the others the linker drops the tools' share.
#![cfg_attr(
    not(all(feature = "interactive", feature = "board", feature = "arena", feature = "train")),
    allow(dead_code, unused_imports)
)]

mod base;
mod battleship;
mod bot;
mod cli;
mod connect6;
mod inarow;
mod os;
mod tictactoe;
mod tools;

#[doc(hidden)]
pub use cli::main as bot_main;
#[cfg(feature = "arena")]
#[doc(hidden)]
pub use tools::arena::main as arena_main;
#[cfg(fuzzing)]
#[doc(hidden)]
pub use tools::fuzz;
#[cfg(feature = "train")]
#[doc(hidden)]
pub use tools::train::main as train_main;
