//! The findings, for programs. Fields may be added; none changes without a new version.

use serde_json::{Value, json};

use super::Findings;
use super::review::Review;
use crate::bot::game_request::GameKind;
use crate::inarow::player::Candidate;
use crate::inarow::rules::{Cell, Color, Kind, Outcome};
use crate::inarow::search::Proof;

const VERSION: u32 = 1;

pub fn render(findings: &Findings) -> String {
    let Findings { record, place_in_file: (number, games), analysis, review } = findings;
    let (game, variant) = (&record.game, record.game.variant());
    let kind = match variant.kind() {
        Kind::Connect6 => GameKind::Connect6,
        Kind::TicTacToe => GameKind::TicTacToe,
    };
    let blocks: Vec<Cell> = game.board().blocks().into_iter().collect();
    let candidates = analysis.iter().flat_map(|analysis| &analysis.candidates);
    let document = json!({
        "version": VERSION,
        "game": kind.name(),
        "width": variant.width(),
        "height": variant.height(),
        "k": variant.winning_run(),
        "rules": variant.rules().name(),
        "number": number,
        "games-in-file": games,
        "black": record.names[Color::Black.index()],
        "white": record.names[Color::White.index()],
        "blocks": cells(&blocks),
        "turns": game.turns().iter().map(|turn| cells(turn)).collect::<Value>(),
        "pending": cells(game.pending()),
        "result": game.outcome().map(|outcome| match outcome {
            Outcome::Won(winner) => color(winner),
            Outcome::Draw => "draw",
        }),
        "deciding-line": cells(&game.deciding_cells()),
        "to-move": game.outcome().is_none().then(|| color(game.mover())),
        "playouts": analysis.as_ref().map_or(0, |analysis| analysis.playouts),
        "candidates": candidates.map(candidate).collect::<Value>(),
        "review": review.as_ref().map(reviewed),
    });
    format!("{document}\n")
}

fn reviewed(Review { loser, mistake }: &Review) -> Value {
    let mistake = mistake.as_ref().map(|mistake| {
        json!({
            "turn": mistake.before.turns().len() + 1,
            "played": cells(&mistake.played),
            "punishment": mistake.punishment.as_ref().map(candidate),
            "held": candidate(&mistake.held),
        })
    });
    json!({ "loser": color(*loser), "mistake": mistake })
}

fn candidate(candidate: &Candidate) -> Value {
    json!({
        "turn": candidate.line.first().map(|turn| cells(turn)),
        "win-chance": (f64::from(candidate.win_chance) * 1e4).round() / 1e4,
        "visits": candidate.visits,
        "forced": candidate.forced.map(|forced| match forced {
            Proof::Win(turns) => json!({ "result": "win", "turns": turns }),
            Proof::Loss(turns) => json!({ "result": "loss", "turns": turns }),
            Proof::Draw => json!({ "result": "draw" }),
        }),
        "line": candidate.line.iter().map(|turn| cells(turn)).collect::<Value>(),
    })
}

fn cells(cells: &[Cell]) -> Value {
    cells.iter().map(|cell| json!([cell.x(), cell.y()])).collect()
}

fn color(color: Color) -> &'static str {
    match color {
        Color::Black => "black",
        Color::White => "white",
    }
}
