//! The rules of Battleship. They know nothing of strategy or of any protocol.

mod board;
mod chart;
mod fleet;
mod ship;
mod variant;

pub use board::{Board, Cell};
pub use chart::{Answer, Chart};
pub use fleet::{Fleet, Target};
pub use ship::{Heading, Ship};
pub use variant::{MAX_SHIPS, Variant};
