//! Monte Carlo tree search with proven results, for any game behind [`Explorer`].
//!
//! One stone is one ply, so a side may move twice running. Nodes are found by the position's key,
//! which merges the two orders of a turn and keeps the tree from one turn to the next. All threads
//! share the tree and lock one node at a time.

mod choice;
mod edge;
mod explorer;
mod listing;
mod node;
mod pairs;
mod playout;
mod proof;
mod store;
mod style;
mod tree;
mod tuning;
mod zobrist;

pub use choice::Choice;
pub use explorer::{Defences, Evaluation, Explorer, ProofAttempt, Prospect, Proved, Rated};
pub use pairs::root_choices;
pub use proof::Proof;
pub use tree::Tree;
pub(crate) use tuning::constants;
pub use tuning::{Constant, TreeTuning};
pub use zobrist::stone_key;
