//! The settings as command-line flags.

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use super::Given;
use super::catalog::{CATALOG, Setting};

/// The flags as typed. They are global, so they may follow a subcommand too.
#[derive(Clone, Debug, Default)]
pub struct Flags(Vec<Given>);

impl Flags {
    /// Counts a game that a subcommand names as `--game`, so that `--size` is checked against it.
    #[cfg(feature = "interactive")]
    pub fn with_game(mut self, game: &str) -> Self {
        let origin = "GAME on the command line".to_owned();
        self.0.insert(0, Given { name: "game", value: game.to_owned(), origin });
        self
    }

    pub(super) fn given(&self) -> Vec<Given> {
        self.0.clone()
    }
}

impl Args for Flags {
    fn augment_args(command: Command) -> Command {
        command.args(CATALOG.iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Flags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = CATALOG.iter().filter_map(|&Setting { name, .. }| {
            let value = matches.get_one::<String>(name)?.clone();
            Some(Given { name, value, origin: format!("--{name} on the command line") })
        });
        Ok(Self(given.collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

fn flag(setting: &Setting) -> Arg {
    let flag = Arg::new(setting.name).long(setting.name).help(setting.help);
    let flag = flag.help_heading("Settings").global(true);
    match setting.value_name {
        // So that `--time -1` is refused as a time, not as an unknown flag.
        Some(value_name) => flag.value_name(value_name).allow_negative_numbers(true),
        None => flag
            .value_name("BOOL")
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true"),
    }
}
