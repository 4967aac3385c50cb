//! What GTP and GoGui ask to be shown of a game and of an analysis.

use super::{COLUMNS, format_vertex};
use crate::bot::session::Report;
use crate::inarow::drawing::{content_mark, describe_proof, state};
use crate::inarow::player::Candidate;
use crate::inarow::rules::{Cell, Color, Game, Outcome};

pub fn showboard(game: &Game) -> String {
    let size = game.variant().width();
    let header: String = COLUMNS[..size].chars().flat_map(|letter| [' ', letter]).collect();
    let rows = (0..size).map(|y| format!("\n{:2} {}", size - y, row(game, y, " ")));
    format!("{}\n  {header}{}", state(game), rows.collect::<String>())
}

/// GoGui takes every `X`, `O` and `.` for a point, so there are no labels.
pub fn board(game: &Game) -> String {
    (0..game.variant().height()).map(|y| row(game, y, "")).collect::<Vec<_>>().join("\n")
}

pub fn side_to_move(game: &Game) -> String {
    game.mover().name().to_owned()
}

pub fn legal_moves(game: &Game) -> String {
    let open = game.board().empty().into_iter().filter(|_| game.outcome().is_none());
    vertices(&open.collect::<Vec<_>>(), game.variant().width())
}

pub fn final_result(game: &Game) -> String {
    match game.outcome() {
        Some(Outcome::Won(side)) => format!("{side} wins."),
        Some(Outcome::Draw) => "Draw.".to_owned(),
        None => "The game is not over.".to_owned(),
    }
}

/// Rings the line that ended the game.
pub fn board_gfx(game: &Game) -> String {
    let line = vertices(&game.deciding_cells(), game.variant().width());
    if line.is_empty() { line } else { format!("CIRCLE {line}") }
}

/// Marks both stones of each turn with its letter. A point has room for the letters of three turns.
pub fn best_turns(report: &Report, size: usize) -> String {
    let lettered = || ('A'..='Z').zip(&report.analysis.candidates);
    let mut cells: Vec<Cell> = lettered().flat_map(|(_, it)| it.line[0].clone()).collect();
    cells.sort_unstable();
    cells.dedup();
    let label = |&cell: &Cell| {
        let turns = lettered().filter(|(_, candidate)| candidate.line[0].contains(&cell));
        let mut letters: String = turns.map(|(letter, _)| letter).collect();
        if letters.len() > 3 {
            letters.replace_range(2.., "+");
        }
        format!(" {} {letters}", format_vertex(cell, size))
    };
    let best =
        lettered().take(1).map(|(_, best)| vertices(&best.line[0], size)).collect::<String>();
    let verdicts: Vec<_> =
        lettered().map(|(letter, it)| format!("{letter} {}", verdict(it))).collect();
    let labels: String = cells.iter().map(label).collect();
    format!("COLOR #7fd67f {best}\nLABEL{labels}\nTEXT {}: {}", report.mover, verdicts.join(", "))
}

pub fn main_line(report: &Report, size: usize) -> String {
    let Some(best) = report.analysis.candidates.first() else { return String::new() };
    let mut text = "VAR".to_owned();
    for (turn, side) in best.line.iter().zip([report.mover, !report.mover].iter().cycle()) {
        let side = if *side == Color::Black { "b" } else { "w" };
        text.extend(turn.iter().map(|&cell| format!(" {side} {}", format_vertex(cell, size))));
    }
    format!("{text}\nTEXT {}: {}", report.mover, verdict(best))
}

fn verdict(candidate: &Candidate) -> String {
    candidate.forced.map_or(format!("{:.0}%", candidate.win_chance * 100.0), describe_proof)
}

fn row(game: &Game, y: usize, gap: &str) -> String {
    let mark = |x| content_mark(game.board().content(Cell::new(x, y))).to_string();
    (0..game.variant().width()).map(mark).collect::<Vec<_>>().join(gap)
}

fn vertices(cells: &[Cell], size: usize) -> String {
    cells.iter().map(|&cell| format_vertex(cell, size)).collect::<Vec<_>>().join(" ")
}
