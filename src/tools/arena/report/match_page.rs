//! The page of one or more matches: their table, the course of each, and a viewer for the games.

use anyhow::Result;
use serde_json::{Value, json};

use super::Match;
use crate::tools::arena::record::Record;
use crate::tools::arena::summary::Summary;
use crate::tools::arena::tally::Tally;
use crate::tools::html::chart::{Axis, Chart};
use crate::tools::html::page::{self, escape};
use crate::tools::stats::{Elo, expected_score};

/// The viewer, then a board for each kind of play.
const SCRIPTS: [&str; 3] = [
    include_str!("../../html/viewer/viewer.js"),
    include_str!("../../html/viewer/inarow.js"),
    include_str!("../../html/viewer/battleship.js"),
];

pub fn render(matches: &[Match], summaries: &[Summary]) -> Result<String> {
    let headings = ["", "A", "B", "Game", "Games", "Score of A", "Elo of A (95%)", "Faults A, B"];
    let numbered = || matches.iter().zip(summaries).zip(1..);
    let rows = numbered().map(|((it, summary), number)| table_row(number, it, summary));
    let mut body = page::table(&headings, rows);
    body.extend(numbered().map(|((it, summary), number)| section(number, it, summary)));
    body += include_str!("../../html/viewer/viewer.html");
    body += &page::data("matches", &matches.iter().map(for_viewer).collect::<Vec<_>>())?;
    body += &format!("<script>{}startViewer();</script>", SCRIPTS.concat());
    Ok(page::document("Match report", &body))
}

fn table_row(number: usize, Match { plan, records, .. }: &Match, summary: &Summary) -> Vec<String> {
    vec![
        number.to_string(),
        plan.a.label().to_owned(),
        plan.b.label().to_owned(),
        plan.game.to_string(),
        records.len().to_string(),
        summary.overall.results.to_string(),
        summary.overall.elo.map_or("unknown".into(), |elo| elo.to_string()),
        format!("{}, {}", summary.a.fault_count(), summary.b.fault_count()),
    ]
}

fn section(number: usize, it: &Match, summary: &Summary) -> String {
    let row = |(heading, text): (&str, String)| format!("<dt>{heading}<dd>{}\n", escape(&text));
    let rows: String = summary.rows().into_iter().map(row).collect();
    let chart = score_chart(&it.records);
    format!("<h2>Match {number}</h2><section class=\"columns\"><dl>{rows}</dl>{chart}</section>\n")
}

/// A's score as the games went by, in the band of its 95% interval.
fn score_chart(records: &[Record]) -> String {
    const MOST_POINTS: usize = 200;
    let (mut scores, mut lows, mut highs) = (Vec::new(), Vec::new(), Vec::new());
    let mut tally = Tally::default();
    for games in records.chunks(2 * records.len().div_ceil(2 * MOST_POINTS)) {
        games.iter().for_each(|record| tally.add(record));
        let point = |score: f64| (f64::from(tally.results.games()), 100.0 * score);
        scores.extend(tally.results.score().map(point));
        if let Some(Elo { low, high, .. }) = Elo::of(&tally.pairs) {
            lows.push(point(expected_score(low)));
            highs.push(point(expected_score(high)));
        }
    }
    let games = records.len() as f64;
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

fn for_viewer(Match { plan, records, .. }: &Match) -> Value {
    let game = |record: &Record| json!({ "result": record.to_string(), "record": record });
    json!({
        "plan": plan,
        "names": { "A": plan.a.label(), "B": plan.b.label() },
        "roles": plan.game.roles(),
        "games": records.iter().map(game).collect::<Vec<_>>(),
    })
}
