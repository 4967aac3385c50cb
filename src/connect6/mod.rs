//! The Connect6 engine: threats, their solver and the evaluators, as a game for the tree search.

pub mod book;
mod evaluator;
pub mod explorer;
pub mod moves;
pub mod net;
pub mod patterns;
pub mod player;
pub mod position;
pub mod solver;
#[cfg(test)]
pub mod tests;
pub mod threats;
pub mod tuning;
pub mod windows;

pub use evaluator::Evaluator;
pub use tuning::Tuning;
