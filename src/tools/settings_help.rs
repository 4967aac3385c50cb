//! The bot's settings as the `--help` of a tool shows them, since a tool has defaults of its own.

use clap::{Arg, Args, Command};

use crate::bot::settings::Flags;

/// These matter only to a bot that serves a judge.
const FOR_JUDGES: [&str; 9] = [
    "game-time",
    "strict",
    "unguarded",
    "protocol",
    "keep-running",
    "log",
    "data-dir",
    "team",
    "department",
];
const UNUSED_HEADING: &str = "Settings that this command takes and has no use for";

/// The settings' flags, some `reworded`. Those that are `unused` are listed apart.
pub fn flags(reworded: &[(&str, String)], unused: &[&str]) -> Vec<Arg> {
    let settings = Flags::augment_args(Command::new("settings"));
    let adapted = |flag: &Arg| {
        let name = flag.get_id().as_str();
        match reworded.iter().find(|(reworded, _)| *reworded == name) {
            Some((_, help)) => flag.clone().help(help),
            None if FOR_JUDGES.contains(&name) || unused.contains(&name) => {
                flag.clone().help_heading(UNUSED_HEADING).help("").hide_env(true)
            }
            None => flag.clone(),
        }
    };
    settings.get_arguments().map(adapted).collect()
}
