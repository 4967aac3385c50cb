//! The page of matches and tournaments. It is written piece by piece, and never held whole.

mod matches;
mod replay;
mod standings;

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::matches::Match;
use super::standings::Standings;
use super::summary::Summary;
use crate::os::output::Output;
use crate::tools::arena::output::Rows;
use crate::tools::html::page::{self, escape};
use crate::tools::html::viewer::Viewer;

pub fn write(path: &Path, logs: &[PathBuf], all: &[Match], tables: &[Standings]) -> Result<()> {
    let is_tournament = tables.iter().any(Standings::is_tournament);
    page::write(
        &Output::claim(path, page::PAGE, logs)?,
        if is_tournament { "Tournament report" } else { "Match report" },
        |out| {
            for it in tables {
                write!(
                    out,
                    "<h2>Standings</h2>{}{}",
                    list(it.rows()),
                    standings::render(&it.table)
                )?;
            }
            // A tournament's pairings are all in its crosstable.
            let alone = || (1..).zip(all).filter(|(_, it)| it.settings.pairing.is_none());
            if alone().next().is_some() {
                write!(out, "<h2>Matches</h2>{}", matches::table(alone()))?;
            }
            for (number, it) in alone() {
                let (facts, chart) =
                    (list(Summary::new(it).rows()), matches::score_chart(&it.games));
                writeln!(
                    out,
                    "<h2>Match {number}</h2><section class=\"columns\">{facts}{chart}</section>"
                )?;
            }
            write!(out, "<h2>Games</h2>")?;
            let mut viewer = Viewer::begin(out, &replay::FILTERS)?;
            for (number, Match { settings, games, .. }) in (1..).zip(all) {
                viewer.group(&format!("Match {number}: {}", settings.title()))?;
                games.iter().try_for_each(|game| viewer.game(&replay::of(settings, game)?))?;
            }
            viewer.end()
        },
    )
}

fn list(Rows(rows): Rows) -> String {
    let row = |(heading, text): (&str, String)| format!("<dt>{heading}<dd>{}\n", escape(&text));
    format!("<dl>{}</dl>", rows.into_iter().map(row).collect::<String>())
}
