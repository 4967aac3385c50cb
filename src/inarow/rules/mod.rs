//! The rules of the stones-in-a-row games, Connect6 and tic-tac-toe. They know nothing of search
//! or of any protocol.

mod board;
mod cell;
mod cell_set;
mod color;
mod game;
pub mod line;
mod setup;
#[cfg(test)]
mod tests;
mod variant;

pub use board::{Board, Content, Verdict};
pub use cell::Cell;
pub use cell_set::CellSet;
pub use color::Color;
pub use game::{Game, Outcome, Turn};
pub use setup::Setup;
pub use variant::{Kind, Overline, RuleSet, Variant};
