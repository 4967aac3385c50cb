//! `yukmok-arena report`: merges logs into matches, and sums them up as text, JSON or a page.

mod match_page;
mod merge;
mod replay;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;

use self::merge::merge;
use super::battleship::shoot;
use super::summary::Summary;
use super::verdict::Gates;
use crate::tools::html::page;

#[derive(Args)]
pub struct ReportArgs {
    /// The shards of one match are merged; other logs are shown side by side
    #[arg(value_name = "LOG", required = true)]
    logs: Vec<PathBuf>,
    /// Also write one self-contained page, on which every game can be replayed
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    gates: Gates,
}

pub fn run(args: &ReportArgs) -> Result<ExitCode> {
    if args.logs.iter().any(|log| shoot::wrote(log)) {
        return shoot::report(&args.logs, args.html.as_deref(), args.gates.only_json()?);
    }
    let matches = merge(&args.logs)?;
    let summaries: Vec<_> =
        matches.iter().map(|it| Summary::new(&it.settings, &it.games)).collect();
    if let Some(path) = &args.html {
        page::write(path, "Match report", &args.logs, |out| {
            match_page::write(out, &matches, &summaries)
        })?;
    }
    args.gates.conclude(&summaries)
}
