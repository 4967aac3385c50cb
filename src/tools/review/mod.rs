//! Scores the turns of a game, for `yukmok analyze` and `yukmok play`.

mod analyst;
mod backwards;
mod defeat;
mod graph;
mod progress;
#[cfg(test)]
mod tests;
pub mod text;
mod turn;

pub use analyst::{Analyst, Effort};
pub use backwards::{backwards, timeline};
pub use defeat::{Cause, cause_of_defeat, loser};
pub use progress::progress_bar;
pub use turn::{Label, ReviewedTurn, after_turns};
