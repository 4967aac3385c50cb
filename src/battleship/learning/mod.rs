//! What finished games teach about an opponent.

mod habit;
mod hiding;
mod layout_model;
mod repeats;

pub use hiding::Hiding;
pub use layout_model::LayoutModel;

use super::rules::{Fleet, Target};

/// What is remembered of one game. Either half may be missing, since a game can be one-sided.
#[derive(Clone, Debug, Default)]
pub struct FinishedGame {
    /// The opponent's layout: revealed, or else a fair guess among those that fit our shots.
    pub layout: Option<Fleet>,
    /// Our fleet, with the opponent's shots at it.
    pub defence: Option<Target>,
}
