//! Plays the games that a match still lacks, several at a time.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Mutex;
use std::thread;

use anyhow::{Result, ensure};
use clap::Args;

use super::differences::differences;
use super::entrant::Side;
use super::log::{Entry, Log};
use super::plan::Plan;
use super::process::tree::interrupted;
use super::progress::Progress;
use super::record::Record;
use super::referee::{self, Referee};
use super::seat::Seat;
use super::tally::Tally;

/// How one run goes about a match. These may change when it is resumed.
#[derive(Args)]
pub struct RunOptions {
    /// Games to play at the same time
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: u16,
    /// Append each game to this file, and resume from the games already in it
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Let --games differ from the log's, to make a match longer
    #[arg(long, requires = "log")]
    extend: bool,
    /// Show no progress
    #[arg(long)]
    quiet: bool,
}

/// What the jobs share.
struct Books<'a> {
    plan: &'a Plan,
    unplayed: Box<dyn Iterator<Item = u32> + Send>,
    records: Vec<Record>,
    tally: Tally,
    log: Option<Log>,
    progress: Progress,
    error: Option<anyhow::Error>,
}

/// Every game of the match in the order that they ended, those from the log included.
pub fn run(plan: &Plan, referee: &dyn Referee, options: &RunOptions) -> Result<Vec<Record>> {
    let books = Mutex::new(Books::open(plan, options)?);
    let job = || {
        let mut seats = Side::ALL.map(|side| Seat::new(plan.entrant(side), plan.patience));
        let next_game = || books.lock().unwrap().next_game();
        while let Some(number) = next_game() {
            let result = referee::play_game(referee, plan, number, &mut seats);
            books.lock().unwrap().enter(result);
        }
    };
    thread::scope(|scope| (0..options.jobs).for_each(|_| drop(scope.spawn(job))));
    let Books { records, error, .. } = books.into_inner().unwrap();
    error.map_or(Ok(records), Err)
}

impl<'a> Books<'a> {
    fn open(plan: &'a Plan, options: &RunOptions) -> Result<Self> {
        let accept = |entries| logged_games(entries, plan, options.extend);
        let resumed = options.log.as_deref().map(|path| Log::resume(path, accept));
        let (log, records) = resumed.transpose()?.unzip();
        let records = records.unwrap_or_default();
        let played: HashSet<u32> = records.iter().map(|record| record.number).collect();
        Ok(Self {
            plan,
            unplayed: Box::new(plan.game_numbers().filter(move |game| !played.contains(game))),
            tally: Tally::of(&records, plan.sprt),
            progress: Progress::new(records.len(), plan.game_numbers().count(), options.quiet),
            records,
            log,
            error: None,
        })
    }

    fn next_game(&mut self) -> Option<u32> {
        let stopped = self.tally.is_decided() || self.error.is_some() || interrupted();
        if stopped { None } else { self.unplayed.next() }
    }

    fn enter(&mut self, result: Result<Record>) {
        if !interrupted()
            && let Err(error) = result.and_then(|record| self.add(record))
        {
            self.error.get_or_insert(error);
        }
    }

    fn add(&mut self, record: Record) -> Result<()> {
        if let Some(log) = &mut self.log {
            log.append(self.plan, &record)?;
        }
        self.tally.add(&record);
        let number = record.number;
        self.progress.advance(&format!("Game {number}: {record}"), self.tally.to_string());
        for side in Side::ALL {
            if let Some(fault) = record.fault_of(side) {
                self.progress.detail(&format!("  {side} in game {number}, {fault}"));
            }
        }
        self.records.push(record);
        Ok(())
    }
}

fn logged_games(
    entries: Vec<Entry<Plan, Record>>,
    plan: &Plan,
    extend: bool,
) -> Result<Vec<Record>> {
    // A log that was extended before holds several lengths; the greatest is the one in force.
    let longest = entries.iter().map(|entry| entry.plan.games).max().unwrap_or(plan.games);
    let games = if extend { longest.max(plan.games) } else { longest };
    let (mut numbers, mut records) = (HashSet::new(), Vec::new());
    for Entry { plan: logged, record, .. } in entries {
        let logged = Plan { games, ..logged };
        ensure!(
            logged == *plan,
            "it has other settings: {}",
            differences(&logged, plan).join("; ")
        );
        if numbers.insert(record.number) {
            records.push(record);
        }
    }
    Ok(records)
}
