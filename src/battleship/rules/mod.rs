//! The rules of Battleship. They know nothing of strategy or of any protocol.

mod answer;
mod board;
mod cell;
mod chart;
mod fleet;
mod ship;
mod target;
mod variant;

pub use answer::{Answer, parse_result};
pub use board::Board;
pub use cell::{Cell, MAX_SIDE};
pub use chart::Chart;
pub use fleet::Fleet;
pub use ship::{Heading, Ship, parse_ships};
pub use target::Target;
pub use variant::{MAX_SHIPS, Variant};
