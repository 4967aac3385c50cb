//! Tic-tac-toe on any board, as the tree search sees it.

mod explorer;
mod player;
mod position;
mod solver;
#[cfg(test)]
mod tests;
mod threats;

pub use player::TicTacToePlayer;
