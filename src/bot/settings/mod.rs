//! The settings: each is a flag, a `YUKMOK_*` variable or a line of `yukmok.toml`. They are plain
//! data, and reading them builds no player and opens no log.

pub mod given;
mod values;

use std::error::Error;
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow, ensure};
use clap::{ArgMatches, Command, CommandFactory, FromArgMatches, Parser};

pub use values::Settings;

use crate::bot::game_request::GameKind;
use crate::bot::players;
use crate::inarow::search::Tuning;
use given::Given;

/// The settings as clap's arguments, each named as its flag is.
pub static CATALOG: LazyLock<Command> = LazyLock::new(Settings::command);

/// What the flags and the variables say.
#[derive(Clone, Debug, Default)]
pub struct Flags(Vec<Given>);

impl Flags {
    /// Counts a game that a subcommand names as `--game`, so that `--size` is checked against it.
    pub fn with_game(mut self, game: &str) -> Self {
        let (name, origin) = ("game".to_owned(), "GAME on the command line".to_owned());
        self.0.insert(0, Given { name, value: game.to_owned(), origin, is_flag: true });
        self
    }
}

impl clap::Args for Flags {
    fn augment_args(command: Command) -> Command {
        command.args(CATALOG.get_arguments().map(given::flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Flags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(given::matched(&CATALOG, matches)))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

impl Settings {
    /// Adds the file to `flags`. An error names the setting and its source.
    pub fn load(flags: &Flags) -> Result<Self> {
        Self::of([flags.0.clone(), given::beside_binary(&CATALOG)?].concat())
    }

    /// The settings of a log that is replayed, which only flags outrank. What it does not name was
    /// at its default, whatever the environment and the file say now.
    pub fn with_logged(&self, logged: &[(String, String)]) -> Result<Self> {
        let kept = self.given.iter().filter(|given| given.is_flag || !is_logged(&given.name));
        // The names of the search's constants change between releases.
        let is_stale = |name, value: &str| name == "tuning" && value.parse::<Tuning>().is_err();
        let logged = logged
            .iter()
            .filter(|(name, value)| is_logged(name) && !is_stale(name.as_str(), value));
        let logged = logged.cloned().map(|(name, value)| Given {
            origin: format!("{name} in the log"),
            name,
            value,
            is_flag: false,
        });
        Ok(Self { is_replay: true, ..Self::of(kept.cloned().chain(logged).collect())? })
    }

    /// What a log needs so that it replays the same way.
    pub fn for_log(&self) -> impl Iterator<Item = (&str, String)> {
        let named = self.given.iter().filter(|it| is_logged(&it.name) && it.name != "seed");
        let named = named.map(|it| (it.name.as_str(), it.value.replace(char::is_control, " ")));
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

    /// The first of each name counts.
    fn of(all: Vec<Given>) -> Result<Self> {
        let (mut given, mut flags) = (Vec::<Given>::new(), Vec::new());
        let mut settings = Self::default();
        for next in all {
            if given.iter().all(|earlier| earlier.name != next.name) {
                // One more at a time, so that a fault is that of the last.
                flags.push(format!("--{}={}", next.name, next.value.trim()));
                settings = Self::try_parse_from(&flags).map_err(|error| {
                    let cause =
                        error.source().map_or(error.kind().to_string(), ToString::to_string);
                    anyhow!("wrong setting {}: {cause}", next.origin)
                })?;
                given.push(next);
            }
        }
        Self { given, ..settings }.reconciled()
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
fn is_logged(name: &str) -> bool {
    let setting = CATALOG.get_arguments().find(|setting| setting.get_id() == name);
    setting
        .is_some_and(|setting| !given::is_path(setting) && !["strict", "unguarded"].contains(&name))
}
