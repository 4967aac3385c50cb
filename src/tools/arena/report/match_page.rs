//! The page of one or more matches: their table, the course of each, and a viewer for the games.

use std::io::Write;

use anyhow::Result;

use super::merge::Match;
use super::replay;
use crate::tools::arena::summary::Summary;
use crate::tools::arena::tally::Tally;
use crate::tools::arena_log::PlayedGame;
use crate::tools::html::chart::{Axis, Chart};
use crate::tools::html::page::{self, escape};
use crate::tools::html::viewer::{self, Viewer};
use crate::tools::stats::{Elo, expected_score};

pub fn write(out: &mut dyn Write, matches: &[Match], summaries: &[Summary]) -> Result<()> {
    let headings = ["", "A", "B", "Game", "Games", "Score of A", "Elo of A (95%)", "Faults A, B"];
    let numbered = || matches.iter().zip(summaries).zip(1..);
    let rows = numbered().map(|((it, summary), number)| {
        let link = |heading| (heading == "Games").then(|| viewer::link(number));
        table_row(number, it, summary).into_iter().zip(headings.map(link)).collect()
    });
    let mut body = page::linked_table(&headings, rows);
    body.extend(numbered().map(|((it, summary), number)| section(number, it, summary)));
    write!(out, "{body}<h2>Games</h2>")?;
    let mut viewer = Viewer::begin(out, &replay::FILTERS)?;
    for (Match { settings, games, .. }, number) in matches.iter().zip(1..) {
        viewer.group(&format!("Match {number}"))?;
        games.iter().try_for_each(|game| viewer.game(&replay::of(settings, game)?))?;
    }
    viewer.end()
}

fn table_row(
    number: usize,
    Match { settings, games, .. }: &Match,
    summary: &Summary,
) -> Vec<String> {
    vec![
        number.to_string(),
        settings.a.label().to_owned(),
        settings.b.label().to_owned(),
        settings.terms.to_string(),
        games.len().to_string(),
        summary.overall.results.to_string(),
        summary.overall.elo.map_or("unknown".into(), |elo| elo.to_string()),
        format!("{}, {}", summary.a.fault_count(), summary.b.fault_count()),
    ]
}

fn section(number: usize, it: &Match, summary: &Summary) -> String {
    let row = |(heading, text): (&str, String)| format!("<dt>{heading}<dd>{}\n", escape(&text));
    let rows: String = summary.rows().into_iter().map(row).collect();
    let chart = score_chart(&it.games);
    format!("<h2>Match {number}</h2><section class=\"columns\"><dl>{rows}</dl>{chart}</section>\n")
}

/// A's score as the games went by, in the band of its 95% interval.
fn score_chart(games: &[PlayedGame]) -> String {
    const MOST_POINTS: usize = 200;
    let (mut scores, mut lows, mut highs) = (Vec::new(), Vec::new(), Vec::new());
    let mut tally = Tally::default();
    for chunk in games.chunks(2 * games.len().div_ceil(2 * MOST_POINTS)) {
        chunk.iter().for_each(|game| tally.add(game));
        let point = |score: f64| (f64::from(tally.results.games()), 100.0 * score);
        scores.extend(tally.results.score().map(point));
        if let Some(Elo { low, high, .. }) = Elo::of(&tally.pairs) {
            lows.push(point(expected_score(low)));
            highs.push(point(expected_score(high)));
        }
    }
    let games = games.len() as f64;
    let mut chart = Chart::new(
        Axis { title: "games", range: 0.0..=games },
        Axis { title: "A's score so far in %, with its 95% interval", range: 0.0..=100.0 },
    );
    chart.line("band", lows.into_iter().chain(highs.into_iter().rev()));
    chart.line("reference", [(0.0, 50.0), (games, 50.0)]);
    chart.line("dot", scores.last().into_iter().flat_map(|&last| [last, last]));
    chart.line("series", scores);
    chart.render(&format!("A's score over time, ending at {}", tally.results))
}
