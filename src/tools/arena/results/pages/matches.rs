//! Matches on a page: their table, and the course of each.

use crate::tools::arena::results::score::{Match, MatchScore};
use crate::tools::arena::results::summary::Summary;
use crate::tools::html::chart::{Axis, Chart};
use crate::tools::html::{page, viewer};
use crate::tools::matches::log_format::PlayedGame;
use crate::tools::matches::stats::{Elo, expected_score};

pub fn table<'a>(numbered: impl Iterator<Item = (usize, &'a Match)>) -> String {
    let headings = ["", "A", "B", "Game", "Games", "Score of A", "Elo of A (95%)", "Faults A, B"];
    let rows = numbered.map(|(number, it): (_, &Match)| {
        let summary = Summary::new(it);
        let texts = [
            number.to_string(),
            it.settings.a.label().to_owned(),
            it.settings.b.label().to_owned(),
            it.settings.terms.to_string(),
            it.games.len().to_string(),
            summary.overall.score.to_string(),
            summary.overall.elo.map_or("unknown".into(), |elo| elo.to_string()),
            format!("{}, {}", summary.a.fault_count(), summary.b.fault_count()),
        ];
        let link = |heading| (heading == "Games").then(|| viewer::link(number));
        texts.into_iter().zip(headings.map(link)).collect()
    });
    page::linked_table(&headings, rows)
}

/// A's score as the games went by, in the band of its 95% interval.
pub fn score_chart(games: &[PlayedGame]) -> String {
    const MOST_POINTS: usize = 200;
    let (mut scores, mut lows, mut highs) = (Vec::new(), Vec::new(), Vec::new());
    let mut so_far = MatchScore::default();
    for chunk in games.chunks(2 * games.len().div_ceil(2 * MOST_POINTS).max(1)) {
        chunk.iter().for_each(|game| so_far.add(game));
        let point = |score: f64| (f64::from(so_far.games.games()), 100.0 * score);
        scores.extend(so_far.games.share().map(point));
        if let Some(Elo { low, high, .. }) = Elo::of(&so_far.pairs) {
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
    chart.render(&format!("A's score over time, ending at {}", so_far.games))
}
