//! Connect6 and tic-tac-toe in the arena.

pub mod drivers;
pub mod game;
pub mod openings;
pub mod referee;
