//! Prints the results of matches and tournaments, and turns them into an exit status.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Args;
use serde::Serialize;

use super::gates::Gates;
use super::matches::Match;
use super::pages;
use super::standings::{Standings, Table};
use super::summary::Summary;
use crate::os::files;
use crate::tools::arena::output::print;
use crate::tools::arena::process::tree::interrupted;
use crate::tools::arena::run::attendance::Absence;

#[derive(Args)]
pub struct ResultFlags {
    /// Print each summary as one line of JSON
    #[arg(long)]
    pub json: bool,
    /// Also write one self-contained page, on which every game can be replayed
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    #[command(flatten)]
    pub gates: Gates,
}

/// Each line stays a match's summary, so the last of those that share programs has their table.
#[derive(Serialize)]
struct MatchLine<'a> {
    #[serde(flatten)]
    summary: Summary<'a>,
    #[serde(flatten)]
    table: Option<&'a Table>,
}

impl ResultFlags {
    /// Fails now, not after the games, if the page cannot be written.
    pub fn check_page(&self, logs: &[PathBuf]) -> Result<()> {
        let Some(page) = &self.html else { return Ok(()) };
        let is_page = |log: &PathBuf| log == page || files::are_same(log, page);
        ensure!(!logs.iter().any(is_page), "{} is one of the logs", page.display());
        files::check_writable(page)
    }

    pub fn conclude(
        &self,
        matches: &[Match],
        absent: &[Absence],
        logs: &[PathBuf],
    ) -> Result<ExitCode> {
        let all_standings = Standings::of(matches, absent);
        if let Some(path) = &self.html {
            pages::write(path, logs, matches, &all_standings)?;
        }
        let mut tables = vec![None; matches.len()];
        for standings in all_standings.iter().filter(|it| !it.is_tournament()) {
            tables[standings.last_match()] = Some(&standings.table);
        }
        let (mut failures, mut gap) = (Vec::new(), "");
        let mut show = |text: String| print(format!("{}{text}", std::mem::replace(&mut gap, "\n")));
        for (played, table) in matches.iter().zip(tables) {
            if played.settings.pairing.is_some() {
                continue;
            }
            let summary = Summary::new(played);
            match self.json {
                true => print(serde_json::to_string(&MatchLine { summary, table })?)?,
                false => show(summary.rows().to_string())?,
            }
            let games: Vec<_> = played.games.iter().collect();
            failures.extend(self.gates.failures("A", &games, played.is_finished()));
        }
        for standings in &all_standings {
            match self.json {
                true if standings.is_tournament() => print(serde_json::to_string(standings)?)?,
                true => {}
                false => show(format!("{}\n\n{}", standings.rows(), standings.table))?,
            }
            if let Some((name, games)) = standings.first_entrant() {
                failures.extend(self.gates.failures(name, &games, standings.finished));
            }
        }
        if interrupted() {
            failures.clear();
        }
        failures.iter().for_each(|failure| eprintln!("failed: {failure}"));
        Ok(if failures.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
