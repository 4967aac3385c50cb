//! Battleship in the arena: [`duel`]s between two programs, and [`shoot`] for one side alone.

pub mod duel;
pub mod layouts;
pub mod placement;
pub mod referee;
pub mod shoot;
