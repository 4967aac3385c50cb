//! A competition bot for Connect6, tic-tac-toe and Battleship.
//!
//! Most programs drive the `yukmok` binary through its line protocol. A Rust program can instead
//! make a [`Game`] of Connect6 or tic-tac-toe, and ask an [`Engine`] for a turn or an analysis.
//!
//! ```
//! use yukmok::{Engine, Game, Limit, Outcome};
//!
//! let (mut game, mut engine) = (Game::tictactoe(3, 3, 3)?, Engine::default());
//! while game.outcome().is_none() {
//!     game.play(&engine.choose(&game, Limit::Playouts(10_000))?)?;
//! }
//! assert_eq!(game.outcome(), Some(Outcome::Draw));
//! # Ok::<(), yukmok::Error>(())
//! ```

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
mod library;
mod os;
#[cfg(any(feature = "interactive", feature = "web"))]
mod proof;
#[cfg(any(feature = "interactive", feature = "web"))]
mod prover;
mod tictactoe;
mod tools;

pub use inarow::rules::{Color, Outcome, RuleSet};
pub use inarow::search::Proof;
pub use library::{Candidate, Cell, Engine, Error, Game, Limit, Options};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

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
