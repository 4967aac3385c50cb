//! The referee of each game, and the host's side of each protocol.

pub mod battleship;
pub mod contest;
pub mod inarow;
pub mod referee;
