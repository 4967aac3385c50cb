//! The settings as plain data.

use std::path::PathBuf;
use std::time::Duration;

use crate::base::budget::Budget;
use crate::base::text::Notation;
use crate::base::time::Instant;
use crate::bot::dialects::Protocol;
use crate::bot::game_request::{GameKind, GameRequest};
use crate::bot::players;
use crate::inarow::rules::RuleSet;

/// What each field means is in the table of settings.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub game: GameRequest,
    pub time: Option<Duration>,
    pub game_time: Option<Duration>,
    pub margin: Option<Duration>,
    pub playouts: Option<u64>,
    pub ponder: bool,
    pub strict: bool,
    pub unguarded: bool,
    pub protocol: Option<Protocol>,
    pub keep_running: bool,
    pub notation: Notation,
    pub log: Option<PathBuf>,
    pub player: players::Options,
    pub data_dir: Option<PathBuf>,
    pub team: Option<String>,
    pub department: Option<String>,
    /// Whether the input is a log, whose games must not be stored a second time.
    pub is_replay: bool,
    /// The texts that these were made from, one for each setting that was named.
    pub(super) given: Vec<Given>,
}

/// A setting's text, and where it came from.
#[derive(Clone, Debug)]
pub struct Given {
    pub name: &'static str,
    pub value: String,
    pub origin: String,
    pub is_flag: bool,
}

impl Settings {
    /// The contest's limit.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(7);

    /// For a host of Connect6 alone, whose rules are the standard ones unless others are named.
    pub fn require_connect6(&mut self) {
        let size = self.game.size.filter(|_| self.game.kind() == GameKind::Connect6);
        let rules = self.game.rules.or(Some(RuleSet::Standard));
        self.game = GameRequest { size, rules, ..GameRequest::of(GameKind::Connect6) };
    }

    /// The budget for a move that was `asked` for and is due `limit` later.
    pub fn budget(&self, asked: Instant, limit: Duration) -> Budget<'static> {
        self.playouts.map_or_else(|| Budget::for_turn(asked, limit, self.margin), Budget::playouts)
    }
}
