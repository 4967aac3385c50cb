//! The pages of results. A page of matches can be long, so it is written one game at a time.

mod matches;
mod shots;
mod standings;

use anyhow::Result;

use super::score::Match;
use super::shots::Shooter;
use super::standings::Standings;
use super::summary::Summary;
use crate::os::output::Output;
use crate::tools::arena::output::Rows;
use crate::tools::html::page::{self, escape};
use crate::tools::html::viewer::Viewer;

pub fn of_matches(output: &Output, all: &[Match], tables: &[Standings]) -> Result<()> {
    // A tournament's pairings are all in its crosstable, and get no section of their own.
    let alone = || (1..).zip(all).filter(|(_, it)| it.settings.pairing.is_none());
    let title = if alone().count() < all.len() { "Tournament report" } else { "Match report" };
    page::write(output, title, |out| {
        for it in tables {
            write!(out, "<h2>Standings</h2>{}{}", list(it.rows()), standings::render(it))?;
        }
        if alone().next().is_some() {
            write!(out, "<h2>Matches</h2>{}", matches::table(alone()))?;
        }
        for (number, it) in alone() {
            let columns =
                list(Summary::new(it).rows()) + &matches::score_plot(&matches::in_order(it));
            writeln!(out, "<h2>Match {number}</h2><section class=\"columns\">{columns}</section>")?;
        }
        write!(out, "<h2>Games</h2>")?;
        let mut viewer = Viewer::begin(out, &matches::FILTERS)?;
        for (number, played @ Match { settings, .. }) in (1..).zip(all) {
            viewer.group(&format!("Match {number}: {}", settings.title()))?;
            for game in matches::in_order(played) {
                viewer.game(&matches::replay(settings, game)?)?;
            }
        }
        viewer.end()
    })
}

pub fn of_shooters(output: &Output, all: &[Shooter]) -> Result<()> {
    output.write(page::document("Shooting report", &shots::render(all)))
}

fn list(Rows(rows): Rows) -> String {
    let row = |(heading, text): (&str, String)| format!("<dt>{heading}<dd>{}\n", escape(&text));
    format!("<dl>{}</dl>", rows.into_iter().map(row).collect::<String>())
}
