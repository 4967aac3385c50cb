//! A review in words, for a terminal.

use super::graph;
use super::turn::{Label, ReviewedTurn};
use crate::inarow::notation::Notation;
use crate::inarow::rules::{Color, Game};
use crate::inarow::search::Proof;
use crate::tools::diagram::{self, STRONG, paint, side};
use crate::tools::wording::{counted, outlook, percent};

/// Every turn, the graph, and each side's count of labels.
pub fn timeline(game: &Game, turns: &[ReviewedTurn], notation: Notation) -> String {
    let black = side(game, Color::Black);
    let rows: String = turns.iter().map(|it| format!("\n{}", row(game, it, notation))).collect();
    let legend = Label::ALL.map(|label| {
        let (sign, style) = graph::sign(label);
        format!("   {} {}", paint(style, sign), label.name())
    });
    let tallies = Color::ALL.map(|color| {
        format!("{}: {}.", side(game, color), tally(turns.iter().filter(|it| it.side == color)))
    });
    let (legend, graph) = (legend.concat(), graph::draw(turns));
    [
        format!("{}, with the win chance of {black} after it{rows}", paint(STRONG, "Every turn")),
        format!("{} {black}{legend}\n{graph}", paint(STRONG, "Win chance of")),
        tallies.join("\n"),
    ]
    .join("\n\n")
}

/// Such as `2 mistakes, 1 blunder, 0 missed wins`.
pub fn tally<'a>(turns: impl Iterator<Item = &'a ReviewedTurn>) -> String {
    let labels: Vec<_> = turns.filter_map(ReviewedTurn::label).collect();
    let count = |label| labels.iter().filter(|&&it| it == label).count();
    Label::ALL.map(|label| counted(count(label), &label.name())).join(", ")
}

/// The turn that lost the game, what held, and the forced win that it allowed.
pub fn turning_point(game: &Game, turn: &ReviewedTurn, notation: Notation) -> String {
    let ([_, after], better) = (turn.positions(game), &turn.best.line[0]);
    let verdict = format!(
        "{}\n{}\n{} played ({}), {}.\n<{}> held, with {}.",
        paint(STRONG, format_args!("The game was lost at turn {}", turn.number)),
        diagram::board(&after, better, notation),
        side(game, turn.side),
        notation.cells(turn.stones()),
        consequence(turn, &side(game, !turn.side)),
        notation.cells(better),
        outlook(turn.best.win_chance, turn.best.forced),
    );
    match turn.answer.as_ref().filter(|answer| matches!(answer.forced, Some(Proof::Win(_)))) {
        Some(win) => format!("{verdict}\n\n{}", diagram::continuation(&after, win, notation)),
        None => verdict,
    }
}

/// What a turn led to, such as `leaving White a forced win in 3 turns`.
pub fn consequence(turn: &ReviewedTurn, opponent: &str) -> String {
    let leaving =
        |forced| format!("leaving {opponent} {}", outlook(1.0 - turn.played.win_chance, forced));
    match turn.played.forced {
        _ if turn.answer.is_none() => "which ended the game".to_owned(),
        Some(Proof::Loss(turns)) => leaving(Some(Proof::Win(turns))),
        Some(proof) => format!("with {}", outlook(turn.played.win_chance, Some(proof))),
        None => leaving(None),
    }
}

/// Such as `7,7 8,8 had a win chance of 45%`, if the turn was not the best.
pub fn better(turn: &ReviewedTurn, notation: Notation) -> Option<String> {
    let outlook = outlook(turn.best.win_chance, turn.best.forced);
    turn.better().map(|better| format!("{} had {outlook}", notation.cells(better)))
}

fn row(game: &Game, turn: &ReviewedTurn, notation: Notation) -> String {
    let chance = match turn.played.forced {
        Some(Proof::Draw) => "draw".to_owned(),
        Some(_) if turn.black_chance() > 0.5 => "won".to_owned(),
        Some(_) => "lost".to_owned(),
        None => percent(turn.black_chance()),
    };
    let stones = diagram::name_turn(game, turn.stones(), notation);
    let row = format!("{:4}. {}  {stones:11} {chance:>4}", turn.number, diagram::stone(turn.side));
    match turn.label().zip(better(turn, notation)) {
        Some((label, better)) => {
            let name = paint(graph::sign(label).1, format_args!("{:10}", label.name()));
            format!("{row}  {name}  {better}")
        }
        None => row,
    }
}
