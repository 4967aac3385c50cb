//! Connect6 and tic-tac-toe in the arena.

pub mod balance;
mod driver;
mod drivers;
pub mod game;
pub mod referee;
pub mod starts;
