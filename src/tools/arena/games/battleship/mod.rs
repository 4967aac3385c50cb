//! Battleship in the arena: the [`referee`] of two programs, and [`shoot`] for one side alone.

pub mod placement;
pub mod referee;
pub mod shoot;
