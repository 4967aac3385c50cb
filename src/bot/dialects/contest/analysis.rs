//! The words for asking without playing: `POSITION`, `STATE`, `ANALYZE` and its blocks.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::base::text::{
    Notation, parse_count, parse_points, parse_positive, parse_seconds, quoted, words,
};
use crate::battleship::aim::RatedShot;
use crate::bot::session::{Limits, Position, Query, Report};
use crate::inarow::player::Candidate;
use crate::inarow::rules::{CellSet, Color, Game, Outcome};
use crate::inarow::search::Proof;

/// What follows `ANALYZE`: `key=value` pairs, each at most once.
pub fn parse_query(text: &str) -> Result<Query> {
    let (mut query, mut seen) = (Query::default(), Vec::new());
    for word in words(&text.to_ascii_lowercase(), &['=']) {
        let (key, value) = word.split_once('=').unwrap_or((&word, ""));
        let mut set = || {
            match key {
                "top" => query.top = parse_positive(value, usize::MAX)?,
                "every" => query.every = Some(parse_seconds(value)?),
                "time" => {
                    let time = (value != "none").then(|| parse_seconds(value)).transpose()?;
                    query.limits.get_or_insert(Limits::NONE).time = time;
                }
                "playouts" => {
                    let playouts = Some(parse_positive(value, u64::MAX)?);
                    query.limits.get_or_insert(Limits::NONE).playouts = playouts;
                }
                _ => bail!("ANALYZE takes top=N, time=S, playouts=N and every=S"),
            }
            Ok(())
        };
        set().with_context(|| quoted(key))?;
        ensure!(!seen.contains(&key.to_owned()), "{key} is given twice");
        seen.push(key.to_owned());
    }
    Ok(query)
}

/// What follows `POSITION`. Its parts may come in any order.
pub fn parse_position(text: &str) -> Result<Position> {
    const KEYS: [&str; 4] = ["black", "white", "next", "left"];
    let (mut parts, mut current) = ([const { None::<String> }; KEYS.len()], None);
    for word in text.to_ascii_lowercase().replace('=', " ").split_whitespace() {
        let is_side_to_move = current == Some(2) && parts[2].as_deref() == Some("");
        if let Some(key) = KEYS.iter().position(|&key| key == word).filter(|_| !is_side_to_move) {
            ensure!(parts[key].replace(String::new()).is_none(), "{word} is given twice");
            current = Some(key);
        } else {
            let part = current.and_then(|key| parts[key].as_mut());
            let part =
                part.with_context(|| format!("{} needs black or white before it", quoted(word)))?;
            part.extend([word, " "]);
        }
    }
    let [black, white, next, left] = parts;
    let next = match next.as_deref().map(str::trim) {
        Some("black") => Color::Black,
        Some("white") => Color::White,
        _ => bail!("POSITION needs the side to move: write next black or next white"),
    };
    let [black, white] = [black, white].map(|cells| parse_points(&cells.unwrap_or_default()));
    let left = left.map(|count| parse_count(count.trim()).context("left")).transpose()?;
    Ok(Position { stones: [black?, white?], next, left })
}

pub fn render_state(game: &Game, notation: Notation) -> String {
    let (result, left) = match game.outcome() {
        None => ("none", game.stones_left()),
        Some(Outcome::Won(side)) => (side.name(), 0),
        Some(Outcome::Draw) => ("draw", 0),
    };
    let list = |cells: CellSet| -> String {
        cells.into_iter().map(|cell| format!(" {}", notation.cell(cell))).collect()
    };
    let (next, blocks) = (game.mover().name(), list(game.board().blocks()));
    let [black, white] = Color::ALL.map(|side| list(game.board().stones(side)));
    format!(
        "STATE result={result} next={next} left={left} blocks{blocks} black{black} white{white}"
    )
}

pub fn render_turns(report: &Report, notation: Notation) -> String {
    let candidate = |Candidate { line, win_chance, draw_chance, visits, forced }: &Candidate| {
        let forced = match forced {
            None => String::new(),
            Some(Proof::Win(turns)) => format!(" forced=win turns={turns}"),
            Some(Proof::Loss(turns)) => format!(" forced=loss turns={turns}"),
            Some(Proof::Draw) => " forced=draw".to_owned(),
        };
        format!(
            "chance={win_chance:.3} visits={visits}{forced} draw={draw_chance:.3} line {}",
            notation.line(line)
        )
    };
    block(report.taken, report.analysis.playouts, report.analysis.candidates.iter().map(candidate))
}

/// Shots are not found by playouts, but have the same keys so that one reader serves every game.
pub fn render_shots(shots: &[RatedShot], taken: Duration, notation: Notation) -> String {
    let candidate = |&RatedShot { cell, chance, .. }: &RatedShot| {
        format!("chance={chance:.3} visits=0 line {}", cell.name(notation))
    };
    block(taken, 0, shots.iter().map(candidate))
}

fn block(taken: Duration, playouts: u64, candidates: impl Iterator<Item = String>) -> String {
    let search = format!("SEARCH seconds={:.3} playouts={playouts}", taken.as_secs_f64());
    candidates.fold(search, |block, candidate| block + "\nCANDIDATE " + &candidate)
}
