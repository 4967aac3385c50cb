//! All that the page shows of a position without a search.

use serde_json::{Value, json};

use super::line::GameLine;
use super::search::candidate;
use crate::connect6;
use crate::connect6::book::Book;
use crate::inarow::notation::format_cells;
use crate::inarow::rules::{CellSet, Color, Game, Kind, Outcome, Variant};
use crate::tools::wording;

pub fn describe(game: &Game, book: Option<&Book>) -> Value {
    let variant = game.variant();
    let entries = book.map_or(Vec::new(), |book| book.turns(game));
    json!({
        "line": GameLine::of(game),
        "title": wording::title(variant),
        "rules": wording::goal(variant),
        "width": variant.width(),
        "height": variant.height(),
        "surface": if variant.kind() == Kind::Connect6 { "crossings" } else { "squares" },
        "stonesATurn": variant.stones_per_turn(),
        "sides": Color::ALL.map(|color| side(variant, color)),
        "first": game.mover_of(0).index(),
        "mover": game.mover().index(),
        "left": game.stones_left(),
        "blocks": format_cells(game.board().blocks()),
        "stones": stones(game),
        "deciding": format_cells(game.deciding_cells()),
        "ending": game.outcome().map(|outcome| ending(game, outcome)),
        "threats": Color::ALL.map(|color| format_cells(threats(game, color))),
        "book": Vec::from_iter(entries.iter().map(|entry| candidate(&entry.candidate()))),
    })
}

pub fn side(variant: Variant, color: Color) -> &'static str {
    match variant.kind() {
        Kind::Connect6 => ["Black", "White"][color.index()],
        Kind::TicTacToe => ["X", "O"][color.index()],
    }
}

/// Each with the number of its turn, which is 0 for one that was set up.
fn stones(game: &Game) -> Vec<Value> {
    let preset =
        Color::ALL.map(|color| (0, color, Vec::from_iter(game.setup().stones[color.index()])));
    let turns = game.turns_so_far().enumerate();
    let played = turns.map(|(index, turn)| (index + 1, game.mover_of(index), turn.to_vec()));
    let stones = preset.into_iter().chain(played).flat_map(|(turn, color, cells)| {
        let stone =
            move |cell| json!({ "cell": format!("{cell}"), "side": color.index(), "turn": turn });
        cells.into_iter().map(stone)
    });
    stones.collect()
}

fn ending(game: &Game, outcome: Outcome) -> Value {
    let Outcome::Won(winner) = outcome else { return json!({ "winner": null, "text": "Draw" }) };
    let is_overline = game.is_lost_by_overline();
    let cause = if is_overline { ": seven or more loses" } else { "" };
    json!({ "winner": winner.index(), "isOverline": is_overline, "text": format!("{} wins{cause}", side(game.variant(), winner)) })
}

/// The cells in which `color` could finish a winning row in one turn.
fn threats(game: &Game, color: Color) -> CellSet {
    match game.variant().kind() {
        _ if game.outcome().is_some() => CellSet::EMPTY,
        Kind::Connect6 => {
            let position = connect6::position::Position::new(game);
            connect6::threats::Threats::sure(&position, color).cells().collect()
        }
        Kind::TicTacToe => {
            let wins = |&cell: &_| game.board().judge(color, &[cell]).is_some();
            game.board().empty().into_iter().filter(wins).collect()
        }
    }
}
