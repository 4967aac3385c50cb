//! Tic-tac-toe on any board, as the tree search sees it.

mod explorer;
mod player;
mod position;
mod solver;
mod symmetry;
#[cfg(test)]
mod tests;
mod threats;

pub use explorer::TicTacToe;
pub use player::TicTacToePlayer;
pub use position::Position;
