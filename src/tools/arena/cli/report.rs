//! `yukmok-arena report`: merges logs, and sums them up as text, JSON or a page.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Args;
use serde_json::Value;

use crate::tools::arena::log::file;
use crate::tools::arena::log::merge::Merger;
use crate::tools::arena::results::gates::Gates;
use crate::tools::arena::results::report::{ReportFlags, Reporter};
use crate::tools::matches::log_format::LogLine;
use crate::tools::wording::counted;

#[derive(Args)]
pub struct ReportArgs {
    /// Shards are merged, and matches that share programs also get standings
    #[arg(value_name = "LOG", required = true)]
    logs: Vec<PathBuf>,
    #[command(flatten)]
    report: ReportFlags,
    #[command(flatten)]
    gates: Gates,
}

pub fn run(ReportArgs { logs, report, gates }: &ReportArgs) -> Result<ExitCode> {
    let reporter = Reporter::new(report, logs)?;
    let mut merger = Merger::default();
    for path in logs {
        let (mut is_of_shoot, mut replayed) = (None, 0);
        file::read(path, |line| {
            let has_shooter = |line: Value| line["match"].get("shooter").is_some();
            let is_of_shoot =
                *is_of_shoot.get_or_insert_with(|| line.parse().is_ok_and(has_shooter));
            let is_replayed = match is_of_shoot {
                true => merger.add_sinking(LogLine::parse(line)?)?,
                false => merger.add_game(LogLine::parse(line)?),
            };
            replayed += usize::from(is_replayed);
            let is_one_kind = merger.matches.is_empty() || merger.shooters.is_empty();
            ensure!(is_one_kind, "the logs of shoot cannot be reported with others");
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
    let Merger { mut matches, shooters, .. } = merger;
    if matches.is_empty() {
        ensure!(!shooters.is_empty(), "there is no game in the logs");
        ensure!(!gates.are_set(), "gates such as --min-score apply to matches only");
        return reporter.shooters(&shooters);
    }
    // Shards meet a tournament's pairings in different orders.
    matches.sort_by_key(|it| it.settings.index());
    reporter.matches(&matches, &[], gates)
}
