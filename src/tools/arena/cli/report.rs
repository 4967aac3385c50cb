//! `yukmok-arena report`: merges logs, and sums them up as text, JSON or a page.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Args;

use crate::tools::arena::games::battleship::shoot::report::{self as shoot, Shooters};
use crate::tools::arena::log;
use crate::tools::arena::log::merge::Merger;
use crate::tools::arena::output::counted;
use crate::tools::arena::results::report::ResultFlags;
use crate::tools::matches::log_format::LogLine;

#[derive(Args)]
pub struct ReportArgs {
    /// Shards are merged, and matches that share programs also get standings
    #[arg(value_name = "LOG", required = true)]
    logs: Vec<PathBuf>,
    #[command(flatten)]
    result: ResultFlags,
}

pub fn run(ReportArgs { logs, result }: &ReportArgs) -> Result<ExitCode> {
    result.check_page(logs)?;
    let (mut merger, mut shooters) = (Merger::default(), Shooters::default());
    let mut are_of_shoot = None;
    for path in logs {
        let (mut is_of_shoot, mut replayed) = (None, 0);
        log::file::read(path, |line| {
            let is_of_shoot = *is_of_shoot.get_or_insert_with(|| shoot::wrote(line));
            let is_alike = is_of_shoot == *are_of_shoot.get_or_insert(is_of_shoot);
            ensure!(is_alike, "the logs of shoot cannot be reported with others");
            match is_of_shoot {
                true => shooters.add(LogLine::parse(line)?)?,
                false => replayed += u64::from(merger.add(LogLine::parse(line)?)?),
            }
            Ok(())
        })?;
        if replayed > 0 {
            eprintln!(
                "warning: left out {} of {}, played a second time under the same settings; \
                 another --seed gives new games",
                counted(replayed, "game"),
                path.display()
            );
        }
    }
    ensure!(are_of_shoot.is_some(), "there is no game in the logs");
    if are_of_shoot == Some(true) {
        ensure!(!result.gates.are_set(), "--min-score and --no-faults apply to matches only");
        return shoot::conclude(&shooters.all, result.html.as_deref(), logs, result.json);
    }
    result.conclude(&merger.into_matches(), &[], logs)
}
