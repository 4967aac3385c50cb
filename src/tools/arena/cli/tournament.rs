//! `yukmok-arena tournament`: a match for each pairing of many programs.

use std::collections::HashSet;
use std::fs::File;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use serde::Deserialize;

use super::entrant_flags::EntrantFlags;
use super::match_flags::MatchFlags;
use crate::tools::arena::results::field::distinct_names;
use crate::tools::arena::results::standings::MOST_PROGRAMS;
use crate::tools::matches::log_format::{Entrant, Pairing};
use crate::tools::records::text_file;

#[derive(Args)]
pub struct TournamentArgs {
    /// Each program with its arguments, in quotes
    #[arg(value_name = "CMD", required_unless_present = "entrants")]
    commands: Vec<String>,
    /// A TOML file of further programs: an [[entrant]] table for each, with its `command` and any
    /// of `name`, `dir`, `protocol`, `time` and the other flags for the programs
    #[arg(long, value_name = "FILE")]
    entrants: Option<PathBuf>,
    /// Play only the first program against each of the others
    #[arg(long)]
    gauntlet: bool,
    #[command(flatten)]
    flags: MatchFlags,
}

pub fn run(args: &TournamentArgs) -> Result<ExitCode> {
    let entrants = entrants(args)?;
    // In this order, adding an entrant at the end does not renumber the other pairings.
    let opponents = |b| (0..if args.gauntlet { 1 } else { b }).map(move |a| [a, b]);
    let pairings: Vec<_> = (1..entrants.len()).flat_map(opponents).collect();
    let of = pairings.len() as u32;
    let numbers = (1..).map(|number| Some(Pairing { number: NonZeroU32::new(number)?, of }));
    args.flags.play(&entrants, pairings.into_iter().zip(numbers), args.entrants.clone())
}

/// The entrants of the command line and then those of the file, no two with the same label.
fn entrants(args: &TournamentArgs) -> Result<Vec<Entrant>> {
    let given = |command: &String| EntrantFlags { command: command.clone(), ..Default::default() };
    let mut all: Vec<_> = args.commands.iter().map(given).collect();
    if let Some(path) = &args.entrants {
        all.extend(read(path).with_context(|| format!("--entrants {}", path.display()))?);
    }
    let all = all.into_iter().map(|flags| flags.entrant(&args.flags.programs));
    let mut entrants = all.collect::<Result<Vec<_>>>()?;
    let count = entrants.len();
    ensure!(
        (2..=MOST_PROGRAMS).contains(&count),
        "a tournament has 2 to {MOST_PROGRAMS} programs, not {count}"
    );
    let mut taken = HashSet::new();
    if let Some(name) = entrants.iter().flat_map(|it| &it.name).find(|&name| !taken.insert(name)) {
        bail!("two entrants are named {name:?}");
    }
    let names = distinct_names(entrants.iter().map(Entrant::label));
    for (entrant, name) in entrants.iter_mut().zip(names).filter(|(it, name)| it.label() != name) {
        entrant.name = Some(name);
    }
    Ok(entrants)
}

fn read(path: &Path) -> Result<Vec<EntrantFlags>> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct EntrantsFile {
        #[serde(alias = "entrants")]
        entrant: Vec<EntrantFlags>,
    }
    let text = text_file::read(File::open(path)?)?;
    let EntrantsFile { entrant: mut all } = toml::from_str(&text)?;
    // Folders start from the file's own, so that it and its programs can be moved together.
    let home =
        path.parent().filter(|home| path.is_file() && *home != Path::new("")).map(Path::to_owned);
    for (flags, number) in all.iter_mut().zip(1..) {
        ensure!(!flags.command.trim().is_empty(), "entrant {number} has no command");
        flags.dir = home.iter().chain(&flags.dir).cloned().reduce(|home, dir| home.join(dir));
    }
    Ok(all)
}
