//! `yukmok-arena report`: merges logs, and sums them up as text, JSON or a page.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Args;
use serde_json::Value;

use crate::tools::arena::games::battleship::shoot::ShootSettings;
use crate::tools::arena::log::file;
use crate::tools::arena::log::merge::{Merger, Series};
use crate::tools::arena::results::gates::Gates;
use crate::tools::arena::results::report::{Report, ReportFlags};
use crate::tools::arena::results::score::Match;
use crate::tools::arena::results::shots::Shooter;
use crate::tools::matches::log_format::{LogLine, MatchSettings};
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
    let report = Report::new(report, logs)?;
    let (mut matches, mut shooters) = (Merger::<MatchSettings>::new(), Merger::new());
    for path in logs {
        let (mut is_of_shoot, mut replayed) = (None, 0);
        file::read(path, |line| {
            let has_shooter = |line: Value| line["match"].get("shooter").is_some();
            replayed += usize::from(
                match is_of_shoot.get_or_insert_with(|| line.parse().is_ok_and(has_shooter)) {
                    true => shooters.add(LogLine::parse(line)?),
                    false => matches.add(LogLine::parse(line)?),
                },
            );
            let is_one_kind = matches.all.is_empty() || shooters.all.is_empty();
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
    if matches.all.is_empty() {
        ensure!(!shooters.all.is_empty(), "there is no game in the logs");
        ensure!(!gates.are_set(), "gates such as --min-score apply to matches only");
        return report
            .shooters(&shooters.all.into_iter().map(shooter).collect::<Result<Vec<_>>>()?);
    }
    // Shards meet a tournament's pairings in different orders.
    matches.all.sort_by_key(|it| it.settings.index());
    report.matches(&matches.all.into_iter().map(played).collect::<Vec<_>>(), &[], gates)
}

fn played(Series { settings, mut games, files }: Series<MatchSettings>) -> Match {
    // A sequential test depends on the order in which its games ended.
    if settings.sprt.is_none() {
        games.sort_by_key(|game| game.number);
    }
    let mut played = Match { files, ..Match::new(settings) };
    games.into_iter().for_each(|game| played.add(game));
    played
}

fn shooter(Series { settings, games, .. }: Series<ShootSettings>) -> Result<Shooter> {
    let mut shooter = Shooter::new(settings)?;
    games.into_iter().try_for_each(|game| shooter.add(game)).map(|()| shooter)
}
