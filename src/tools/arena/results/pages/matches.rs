//! Matches on a page: their table, the course of each, and their games.

use anyhow::{Result, bail};

use crate::tools::arena::results::score::{Match, MatchScore};
use crate::tools::arena::results::summary::Summary;
use crate::tools::html::page::{self, escape};
use crate::tools::html::plot::{Axis, Plot};
use crate::tools::html::viewer::{self, Replay, Stones};
use crate::tools::matches::log_format::{GameTerms, MatchSettings, Play, PlayedGame};
use crate::tools::matches::stats::{Elo, expected_score};

pub fn table<'a>(numbered: impl Iterator<Item = (usize, &'a Match)>) -> String {
    let headings = ["", "A", "B", "Game", "Games", "Score of A", "Elo of A (95%)", "Faults A, B"];
    let rows = numbered.map(|(number, it): (_, &Match)| {
        let summary = Summary::new(it);
        vec![
            number.to_string(),
            escape(it.settings.a.label()),
            escape(it.settings.b.label()),
            escape(&it.settings.terms.to_string()),
            format!("<a href=\"{}\">{}</a>", viewer::link(number), it.games.len()),
            summary.overall.score.to_string(),
            summary.overall.elo.map_or("unknown".into(), |elo| elo.to_string()),
            format!("{}, {}", summary.a.fault_count(), summary.b.fault_count()),
        ]
    });
    page::html_table(&headings, rows)
}

/// The games by their numbers, or as they ended if a sequential test went by that order.
pub fn in_order(played: &Match) -> Vec<&PlayedGame> {
    let mut games = Vec::from_iter(&played.games);
    games.sort_by_key(|game| played.settings.sprt.is_none().then_some(game.number));
    games
}

/// A's score as the games went by, in the band of its 95% interval.
pub fn score_plot(games: &[&PlayedGame]) -> String {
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
    let mut plot = Plot::new(
        Axis { title: "games", range: 0.0..=games },
        Axis { title: "A's score so far in %, with its 95% interval", range: 0.0..=100.0 },
    );
    plot.line("band", lows.into_iter().chain(highs.into_iter().rev()));
    plot.line("reference", [(0.0, 50.0), (games, 50.0)]);
    plot.line("dot", scores.last().into_iter().flat_map(|&last| [last, last]));
    plot.line("series", scores);
    plot.render(&format!("A's score over time, ending at {}", so_far.games))
}

/// The viewer's filters. A game's half points for A are the index of the one for its result.
pub const FILTERS: [&str; 4] = ["games that A lost", "draws", "games that A won", "forfeits"];

pub fn replay<'a>(settings: &MatchSettings, game: &'a PlayedGame) -> Result<Replay<'a>> {
    let (roles, sides) = (settings.terms.roles(), [game.first, !game.first]);
    let names = sides.map(|side| format!("{side}: {}", settings.entrant(side).label()));
    let fault = game.fault.as_ref();
    let result = fault.map_or(game.to_string(), |fault| format!("{game}: {}", fault.cause));
    Ok(Replay {
        number: game.number as usize,
        title: format!("Game {}: {game}; A as {}", game.number, roles[game.first.index()]),
        filters: [game.half_points()].into_iter().chain(fault.map(|_| 3)).collect(),
        facts: roles.into_iter().zip(names).chain([("Result", result)]).collect(),
        transcript: fault.map_or(&[], |fault| &fault.last_lines),
        play: play(&settings.terms, game)?,
    })
}

fn play<'a>(terms: &GameTerms, game: &'a PlayedGame) -> Result<viewer::Play<'a>> {
    Ok(match (terms, &game.play) {
        (GameTerms::Battleship(terms), Play::Battleship { fleets: [a, b] }) => {
            let (fleets, shots) = ([&*a.fleet, &b.fleet], [&*a.shots, &b.shots]);
            viewer::Play::battleship(&terms.variant()?, fleets, shots, game.first.index())
        }
        (_, Play::Battleship { .. }) => bail!("game {} is not of its match's kind", game.number),
        (_, Play::Stones(moves)) => {
            let note = |turn: usize| match turn.checked_sub(moves.opening_turns) {
                Some(own) => {
                    let micros = game.turn_micros[(game.first.index() + turn) % 2].get(own / 2);
                    micros.map_or(String::new(), |&it| format!("after {:.1} ms", it as f64 / 1e3))
                }
                None => "from the opening".to_owned(),
            };
            let mut stones = Stones::new(&moves.replay(terms.variant()?)?);
            stones.notes = (0..moves.turns().count()).map(note).collect();
            viewer::Play::Inarow(Box::new(stones))
        }
    })
}
