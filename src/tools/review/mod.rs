//! Scores the turns of a game, for `analyze`, `play` and the board. It needs no terminal or file.

mod analyst;
mod annotate;
mod backwards;
mod defeat;
#[cfg(test)]
mod tests;
pub mod text;
mod turn;

pub use analyst::{Allowance, Analyst};
pub use annotate::{SIGNATURE, annotate, keeps_notes, score, scored, sign};
pub use backwards::{Backwards, in_order};
pub use defeat::{Cause, cause_of_defeat, loser, losing_turn};
pub use turn::{Label, ReviewedTurn, Span, trusted_line};
