//! The settings: each is a flag, a `YUKMOK_*` variable or a line of `yukmok.toml`. They are plain
//! data, and reading them builds no player and opens no log.

pub mod sources;
mod table;
mod values;

use anyhow::{Context, Result, ensure};

pub use sources::{all_flags, flag, flags};
pub use values::{Given, Settings};

use crate::bot::game_request::GameKind;
use crate::bot::players;
use crate::connect6::Tuning;
use table::Setting;

/// The settings of the search, which every command that searches takes.
pub const SEARCH: &[&str] = &["threads", "memory", "seed", "weights", "tuning"];

impl Settings {
    /// Adds the environment and the file to `flags`. An error names the setting and its source.
    pub fn load(flags: Vec<Given>) -> Result<Self> {
        Self::of([flags, sources::in_environment()?, sources::beside_binary()?].concat())
    }

    /// The settings of a log that is replayed, which only flags outrank. What it does not name was
    /// at its default, whatever the environment and the file say now.
    pub fn with_logged(&self, logged: &[(String, String)]) -> Result<Self> {
        let kept =
            self.given.iter().filter(|given| given.is_flag || !is_logged(given.name, &given.value));
        let logged = logged.iter().filter_map(|(name, value)| {
            let name = Setting::named(name).filter(|_| is_logged(name, value))?.name;
            // The names of the search's constants change between releases.
            let is_stale = name == "tuning" && value.parse::<Tuning>().is_err();
            let origin = format!("{name} in the log");
            (!is_stale).then(|| Given { name, value: value.clone(), origin, is_flag: false })
        });
        Ok(Self { is_replay: true, ..Self::of(kept.cloned().chain(logged).collect())? })
    }

    /// What a log needs so that it replays the same way.
    pub fn for_log(&self) -> impl Iterator<Item = (&str, String)> {
        let named =
            self.given.iter().filter(|it| is_logged(it.name, &it.value) && it.name != "seed");
        let named = named.map(|it| (it.name, it.value.replace(char::is_control, " ")));
        named.chain([("seed", self.player.seed.to_string())])
    }

    /// Whether any source names this setting, so that it is not at its default.
    pub fn is_named(&self, name: &str) -> bool {
        self.given(name).is_some()
    }

    pub fn is_flag(&self, name: &str) -> bool {
        self.given(name).is_some_and(|given| given.is_flag)
    }

    /// Puts the name and the source of a setting in front of what is wrong with it.
    pub fn attribute<T>(&self, name: &str, check: Result<T>) -> Result<T> {
        let origin = self.given(name).map_or(name, |given| &given.origin);
        check.with_context(|| format!("wrong setting {origin}"))
    }

    fn given(&self, name: &str) -> Option<&Given> {
        self.given.iter().find(|given| given.name == name)
    }

    /// Where a setting is given more than once, the first in `all` counts.
    fn of(all: Vec<Given>) -> Result<Self> {
        let mut settings = Self::default();
        for given in all {
            let setting = Setting::named(given.name).filter(|it| !settings.is_named(it.name));
            let Some(setting) = setting else { continue };
            let outcome = (setting.set)(&mut settings, given.value.trim());
            settings.given.push(given);
            settings.attribute(setting.name, outcome)?;
        }
        settings.reconciled()
    }

    fn reconciled(mut self) -> Result<Self> {
        self.game.rules.take_if(|_| self.game.kind.unwrap_or_default() != GameKind::Connect6);
        self.attribute("size", self.game.check_size())?;
        ensure!(
            self.player.level.is_none() || self.player.name == players::BEST,
            "a baseline has no levels: drop --level or --player"
        );
        Ok(self)
    }
}

/// Somebody else's log must not choose which files are read or written, or when the bot exits.
fn is_logged(name: &str, value: &str) -> bool {
    Setting::named(name)
        .is_some_and(|it| !it.is_path(value) && !["strict", "unguarded"].contains(&name))
}
