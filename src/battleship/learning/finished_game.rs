//! What is remembered of one game.

use crate::battleship::rules::{Fleet, Target};

/// A finished game. Either half may be missing, since a game can be one-sided.
#[derive(Clone, Debug, Default)]
pub struct FinishedGame {
    /// The opponent's layout: revealed, or else a fair guess among those that fit our shots.
    pub layout: Option<Fleet>,
    /// Our fleet, with the opponent's shots at it.
    pub defence: Option<Target>,
}
