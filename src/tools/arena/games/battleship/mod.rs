//! Battleship in the arena: [`duel`]s between two programs, and [`shoot`] for one side alone.

pub mod duel;
mod exchange;
pub mod flags;
pub mod layouts;
pub mod placement;
pub mod shoot;
