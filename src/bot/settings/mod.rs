//! The settings: each is a flag, a `YUKMOK_*` variable or a line of `yukmok.toml`.

mod catalog;
pub mod file;
mod flags;
mod memory;

use std::env;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};

pub use flags::Flags;

use crate::base::budget::Budget;
use crate::bot::game_request::{GameKind, GameRequest, Size};
use crate::bot::players;
use crate::inarow::notation::Notation;
use crate::inarow::rules::RuleSet;
use crate::inarow::search::Tuning;
use catalog::{CATALOG, VARIABLE_PREFIX};

/// Every setting, checked.
#[derive(Clone, Debug)]
pub struct Settings {
    /// What a bare `START` begins.
    pub game: GameRequest,
    /// The time for a turn, if one was named.
    pub time: Option<Duration>,
    pub game_time: Option<Duration>,
    pub margin: Option<Duration>,
    pub playouts: Option<u64>,
    pub strict: bool,
    /// `None` leaves it to the host's first line.
    pub protocol: Option<String>,
    pub notation: Notation,
    pub log: Option<PathBuf>,
    pub player: players::Options,
    pub data_dir: Option<PathBuf>,
    pub team: String,
    pub department: String,
    /// Whether the input is a log, whose games must not be stored a second time.
    pub is_replay: bool,
    /// What deserves a note, once it is known that stderr is safe to write to.
    pub warnings: Vec<String>,
    flags: Vec<Given>,
    /// From the environment, then from the file.
    ambient: Vec<Given>,
}

/// A setting's text, and where it came from.
#[derive(Clone, Debug)]
pub struct Given {
    name: &'static str,
    value: String,
    origin: String,
}

impl Settings {
    /// The contest's limit.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(7);

    /// Reads the flags, the environment and the file. An error names the setting and its source.
    pub fn load(flags: &Flags) -> Result<Self> {
        let ambient = [variables()?, file::beside_binary()?].concat();
        Self { flags: flags.given(), ambient, ..Self::default() }.applied()
    }

    /// The settings of a log that is replayed, which only flags outrank. What it does not name was
    /// at its default, whatever the environment and the file say now.
    pub fn with_logged(&self, logged: &[(String, String)]) -> Result<Self> {
        let logged = logged.iter().filter_map(|(name, value)| {
            let name = logged_names().find(|known| known == name)?;
            // The names of the search's constants change between releases.
            let is_stale = name == "tuning" && value.parse::<Tuning>().is_err();
            let origin = format!("{name} in the log");
            (!is_stale).then(|| Given { name, value: value.clone(), origin })
        });
        let never_logged = |given: &&Given| logged_names().all(|name| name != given.name);
        let ambient = logged.chain(self.ambient.iter().filter(never_logged).cloned()).collect();
        Self { flags: self.flags.clone(), ambient, is_replay: true, ..Self::default() }.applied()
    }

    pub fn is_flag(&self, name: &str) -> bool {
        self.flags.iter().any(|given| given.name == name)
    }

    /// What a log needs so that it replays the same way.
    pub fn for_log(&self) -> impl Iterator<Item = (&'static str, String)> {
        logged_names().filter_map(|name| match name {
            "seed" => Some((name, self.player.seed.to_string())),
            _ => Some((name, self.given(name)?.value.replace(char::is_control, " "))),
        })
    }

    fn given(&self, name: &str) -> Option<&Given> {
        self.flags.iter().chain(&self.ambient).find(|given| given.name == name)
    }

    fn applied(mut self) -> Result<Self> {
        for setting in CATALOG {
            if let Some(Given { value, origin, .. }) = self.given(setting.name).cloned() {
                (setting.apply)(&mut self, value.trim())
                    .with_context(|| format!("wrong setting {origin}"))?;
            }
        }
        self.fit_memory();
        self.warnings.extend(unknown_variables());
        Ok(self)
    }

    /// The other half is left for threads, small tables and whoever shares the limit.
    fn fit_memory(&mut self) {
        self.player.threads = self.player.threads.min(crate::base::ulimit::most_threads());
        let Some(granted) = memory::granted_mb() else { return };
        let room = usize::try_from(granted / 2).unwrap_or(usize::MAX).max(1);
        if room < self.player.memory_mb {
            self.player.memory_mb = room;
            self.warnings.push(format!("the system grants {granted} MB: the search takes {room}"));
        }
    }

    /// For a host of Connect6 alone, whose rules are the standard ones unless others are named.
    pub fn require_connect6(&mut self, size: Option<Size>) {
        let rules = self.game.rules.or(Some(RuleSet::Standard));
        self.game = GameRequest { size, rules, ..GameRequest::of(GameKind::Connect6) };
    }

    /// The budget for a move that was `asked` for and is due `limit` later.
    pub fn budget(&self, asked: Instant, limit: Duration) -> Budget<'static> {
        self.playouts.map_or_else(|| Budget::for_turn(asked, limit, self.margin), Budget::playouts)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            game: GameRequest::default(),
            time: None,
            game_time: None,
            margin: None,
            playouts: None,
            strict: false,
            protocol: None,
            notation: Notation::default(),
            log: None,
            player: players::Options::default(),
            data_dir: None,
            team: "yukmok".to_owned(),
            department: "yukmok".to_owned(),
            is_replay: false,
            warnings: Vec::new(),
            flags: Vec::new(),
            ambient: Vec::new(),
        }
    }
}

/// Somebody else's log must not choose which files are read or written.
fn logged_names() -> impl Iterator<Item = &'static str> {
    let logged = CATALOG.iter().filter(|setting| !setting.is_path() && setting.name != "strict");
    logged.map(|setting| setting.name)
}

fn unknown_variables() -> impl Iterator<Item = String> {
    let names = env::vars_os().filter_map(|(name, _)| name.into_string().ok());
    names
        .filter(|name| name.starts_with(VARIABLE_PREFIX))
        .filter(|name| CATALOG.iter().all(|setting| setting.variable() != *name))
        .map(|name| format!("the variable {name} is no setting, and is ignored"))
}

/// An empty variable counts as unset.
fn variables() -> Result<Vec<Given>> {
    let mut given = Vec::new();
    for setting in CATALOG {
        let variable = setting.variable();
        if let Some(value) = env::var_os(&variable).filter(|value| !value.is_empty()) {
            let origin = format!("{variable} in the environment");
            let value = value.into_string().map_err(|_| anyhow!("{origin} is not Unicode"))?;
            given.push(Given { name: setting.name, value, origin });
        }
    }
    Ok(given)
}
