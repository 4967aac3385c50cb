//! `yukmok-arena report`: merges logs into matches, and sums them up as text, JSON or a page.

mod match_page;

use std::collections::HashMap;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Args;

use super::battleship::shoot;
use super::counted;
use super::log::{self, Entry};
use super::plan::Plan;
use super::record::Record;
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

/// The games played under one plan.
struct Match {
    plan: Plan,
    records: Vec<Record>,
    /// Where in `records` each game number is.
    places: HashMap<u32, usize>,
}

pub fn run(args: &ReportArgs) -> Result<ExitCode> {
    if args.logs.iter().any(|log| shoot::wrote(log)) {
        return shoot::report(&args.logs, args.html.as_deref(), args.gates.only_json()?);
    }
    let matches = merge(&args.logs)?;
    let summaries: Vec<_> = matches.iter().map(|it| Summary::new(&it.plan, &it.records)).collect();
    if let Some(path) = &args.html {
        page::write(path, &match_page::render(&matches, &summaries)?, &args.logs)?;
    }
    args.gates.conclude(&summaries)
}

fn merge(logs: &[PathBuf]) -> Result<Vec<Match>> {
    let mut matches: Vec<Match> = Vec::new();
    for path in logs {
        let mut replayed = 0;
        for Entry { plan, record, .. } in log::read::<Plan, Record>(path)? {
            let plan = Plan { shard: None, ..plan };
            let is_same = |known: &Match| Plan { games: plan.games, ..known.plan.clone() } == plan;
            let place = matches.iter().position(is_same).unwrap_or_else(|| {
                let (records, places) = Default::default();
                matches.push(Match { plan: plan.clone(), records, places });
                matches.len() - 1
            });
            replayed += u64::from(!matches[place].add(plan.games, record));
        }
        if replayed > 0 {
            eprintln!(
                "warning: left out {} of {}, played a second time under the same settings; \
                 another --seed gives new games",
                counted(replayed, "game"),
                path.display()
            );
        }
    }
    ensure!(!matches.is_empty(), "there is no game in the logs");
    // A sequential test depends on the order in which its games ended.
    for unordered in matches.iter_mut().filter(|it| it.plan.sprt.is_none()) {
        unordered.records.sort_by_key(|record| record.number);
    }
    Ok(matches)
}

impl Match {
    /// Counts each game number once. Fails if another game holds this one's number.
    fn add(&mut self, planned_games: u32, record: Record) -> bool {
        self.plan.games = self.plan.games.max(planned_games);
        let place = *self.places.entry(record.number).or_insert(self.records.len());
        match self.records.get(place) {
            Some(known) => *known == record,
            None => {
                self.records.push(record);
                true
            }
        }
    }
}
