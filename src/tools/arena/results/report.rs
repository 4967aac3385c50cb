//! Prints results, writes their page, and turns them into an exit status.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use super::field::fields;
use super::gates::Gates;
use super::pages;
use super::score::Match;
use super::shots::Shooter;
use super::standings::{Absence, Standings};
use super::summary::Summary;
use crate::os::interrupt;
use crate::os::output::Output;
use crate::tools::arena::output::print;
use crate::tools::html::page::PAGE;

#[derive(Args)]
pub struct ReportFlags {
    /// Print each summary as one line of JSON
    #[arg(long)]
    json: bool,
    /// Also write the results as one self-contained page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

/// The page is written last, so that a full disk does not swallow the result.
pub struct Reporter {
    json: bool,
    page: Option<Output>,
    has_printed: bool,
}

impl Reporter {
    /// Fails now, and not after the games, if the page must not or cannot be written.
    pub fn new(flags: &ReportFlags, inputs: impl IntoIterator<Item: AsRef<Path>>) -> Result<Self> {
        let page = flags.html.as_ref().map(|path| Output::claim(path, PAGE, inputs)).transpose()?;
        Ok(Self { json: flags.json, page, has_printed: false })
    }

    /// A summary of each match that is no part of a tournament, and then all standings.
    pub fn matches(mut self, all: &[Match], absent: &[Absence], gates: &Gates) -> Result<ExitCode> {
        let (fields, mut failures) = (fields(all), Vec::new());
        for played in all.iter().filter(|it| it.settings.pairing.is_none()) {
            self.print(&Summary::new(played))?;
            failures.extend(gates.failures("A", &[played], played.is_finished()));
        }
        let standings: Vec<_> = fields.iter().filter_map(|it| Standings::new(it, absent)).collect();
        standings.iter().try_for_each(|it| self.print(it))?;
        for field in &fields {
            let is_finished = field.is_finished() && absent.is_empty();
            for own in field.matches_of_first_entrants() {
                failures.extend(gates.failures(own[0].settings.a.label(), &own, is_finished));
            }
        }
        failures
            .iter()
            .filter(|_| !interrupt::is_raised())
            .for_each(|it| eprintln!("failed: {it}"));
        self.page.map_or(Ok(()), |page| pages::of_matches(&page, all, &standings))?;
        Ok(if failures.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    pub fn shooters(mut self, all: &[Shooter]) -> Result<ExitCode> {
        all.iter().filter_map(Shooter::summary).try_for_each(|it| self.print(&it))?;
        self.page.map_or(Ok(()), |page| pages::of_shooters(&page, all))?;
        Ok(ExitCode::SUCCESS)
    }

    fn print(&mut self, result: &(impl Display + Serialize)) -> Result<()> {
        let gap = if std::mem::replace(&mut self.has_printed, true) { "\n" } else { "" };
        print(if self.json { serde_json::to_string(result)? } else { format!("{gap}{result}") })
    }
}
