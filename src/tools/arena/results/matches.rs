//! The games played under one match's settings.

use super::score::Tally;
use crate::tools::matches::log_format::{Checksums, MatchSettings, PlayedGame};

pub struct Match {
    pub settings: MatchSettings,
    pub games: Vec<PlayedGame>,
    /// A's files and B's, as far as a log that was reported on has them.
    pub files: [Checksums; 2],
}

impl Match {
    pub fn new(settings: MatchSettings) -> Self {
        Self { settings, games: Vec::new(), files: Default::default() }
    }

    pub fn tally(&self) -> Tally {
        Tally::of(&self.games, self.settings.sprt)
    }

    /// Whether every game is played, or a sequential test has its answer.
    pub fn is_finished(&self) -> bool {
        self.settings.game_numbers().nth(self.games.len()).is_none() || self.tally().is_decided()
    }
}
