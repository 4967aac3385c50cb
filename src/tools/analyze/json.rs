//! The findings, for programs. Fields may be added; none changes without a new version.

use serde_json::{Map, Value, json};

use super::findings::{Defeat, Findings};
use super::input::Origin;
use super::survey::{PlayerTotals, Survey};
use crate::bot::game_request::GameKind;
use crate::inarow::player::Candidate;
use crate::inarow::rules::{Cell, Color, Outcome};
use crate::tools::proving;
use crate::tools::records::Stated;
use crate::tools::review::{Cause, Label, ReviewedTurn, Span};

const VERSION: u32 = 1;

pub fn game(findings: &Findings) -> Value {
    let Findings { record, analysis, .. } = findings;
    let (game, variant) = (&record.game, record.game.variant());

    let [black_setup, white_setup] = game.setup().stones.map(|it| cells(&Vec::from_iter(it)));
    let mistake = findings.losing_turn.as_ref().map(mistake);
    let review = |loser: Color| json!({ "loser": loser.name(), "mistake": mistake });
    let timeline = findings.timeline.as_ref().map(|it| it.iter().map(turn).collect::<Value>());
    json!({
        "version": VERSION,
        "game": GameKind::from(variant.kind()).name(),
        "width": variant.width(),
        "height": variant.height(),
        "k": variant.winning_run(),
        "rules": variant.rules().name(),
        "file": findings.origin.file,
        "number": findings.origin.number,
        "games-in-file": findings.origin.games_in_file,
        "variations": record.tree.variations(),
        "black": record.names[Color::Black.index()],
        "white": record.names[Color::White.index()],
        "blocks": cells(&Vec::from_iter(game.board().blocks())),
        "setup": { "black": black_setup, "white": white_setup },
        "turns": game.turns().iter().map(|turn| cells(turn)).collect::<Value>(),
        "pending": cells(game.pending()),
        "result": game.outcome().map(|outcome| match outcome {
            Outcome::Won(winner) => winner.name(),
            Outcome::Draw => "draw",
        }),
        "deciding-line": cells(&game.deciding_cells()),
        "to-move": game.outcome().is_none().then(|| game.mover().name()),
        "stated": record.stated.as_ref().map(stated),
        "caveat": record.caveat,
        "playouts": analysis.playouts,
        "candidates": analysis.candidates.iter().map(candidate).collect::<Value>(),
        "book": findings.book.iter().map(candidate).collect::<Value>(),
        "review": findings.loser.map(review),
        "timeline": timeline,
        "defeat": findings.defeat().as_ref().map(defeat),
        "interrupted": findings.is_interrupted,
    })
}

pub fn survey(survey: &Survey) -> Value {
    let unread = |(Origin { file, number, .. }, cause): &(Origin, String)| json!({ "file": file, "number": number, "cause": cause });
    json!({
        "version": VERSION,
        "players": survey.players().iter().map(|(name, it)| player(name, it)).collect::<Value>(),
        "games": survey.games.iter().map(game).collect::<Value>(),
        "unread": survey.unread.iter().map(unread).collect::<Value>(),
        "interrupted": survey.is_interrupted(),
    })
}

fn player(name: &str, player: &PlayerTotals) -> Value {
    let lost_by = |cause: Cause| (cause.key().to_owned(), player.lost_by(cause).len().into());
    let labelled = |label: Label| {
        let count = player.turns.iter().filter(|turn| turn.label() == Some(label)).count();
        (label.key().to_owned(), count.into())
    };
    json!({
        "name": name,
        "games": player.games,
        "won": player.won,
        "drawn": player.drawn,
        "lost": player.defeats.len(),
        "lost-by": Map::from_iter(Cause::ALL.map(lost_by)),
        "labels": Map::from_iter(Label::ALL.map(labelled)),
    })
}

fn stated(stated: &Stated) -> Value {
    match stated {
        Stated::Resignation { loser } => json!({ "result": (!*loser).name(), "by": "resignation" }),
        Stated::Forfeit { loser, kind, cause } => {
            json!({ "result": (!*loser).name(), "by": "forfeit", "kind": kind, "cause": cause })
        }
        Stated::Draw => json!({ "result": "draw" }),
    }
}

fn defeat(&Defeat { loser, cause, turn }: &Defeat) -> Value {
    json!({ "loser": loser.name(), "cause": cause.key(), "turn": turn.map(|turn| turn.number) })
}

fn mistake(turn: &ReviewedTurn) -> Value {
    json!({
        "turn": turn.number,
        "played": cells(turn.stones()),
        "punishment": turn.answer.as_ref().map(candidate),
        "held": candidate(&turn.best),
    })
}

fn turn(turn: &ReviewedTurn) -> Value {
    json!({
        "turn": turn.number,
        "side": turn.side.name(),
        "played": cells(turn.stones()),
        "black-chance": rounded(turn.black_chance()),
        "best": candidate(&turn.best),
        "label": turn.label().map(Label::key),
        "until": if let Span::Until(last) = turn.span { Some(last) } else { None },
    })
}

fn rounded(chance: f32) -> f64 {
    (f64::from(chance) * 1e4).round() / 1e4
}

fn candidate(candidate: &Candidate) -> Value {
    json!({
        "turn": candidate.line.first().map(|turn| cells(turn)),
        "win-chance": rounded(candidate.win_chance),
        "draw-chance": rounded(candidate.draw_chance),
        "visits": candidate.visits,
        "forced": candidate.forced.map(proving::as_json),
        "line": candidate.line.iter().map(|turn| cells(turn)).collect::<Value>(),
    })
}

fn cells(cells: &[Cell]) -> Value {
    cells.iter().map(|cell| json!([cell.x(), cell.y()])).collect()
}
