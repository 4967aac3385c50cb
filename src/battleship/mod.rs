//! Battleship. It shares the protocol, the clock and the arena with the other games, and nothing
//! else.
//!
//! A [`Series`] plays by the [`rules`] with a [`player`]. The best player asks [`learning`] what to
//! expect of this opponent, [`inference`] where that puts the ships now, and [`aim`] which shot is
//! worth most.

pub mod aim;
mod grid;
pub mod inference;
mod learning;
mod placer;
pub mod player;
pub mod rules;
mod series;

pub use grid::Grid;
pub use learning::FinishedGame;
pub use placer::Placer;
pub use series::{Outcome, Series};
