//! A review in words, for the terminal, the page and SGF's comments alike.

use super::turn::{Label, ReviewedTurn, Span};
use crate::inarow::notation::Notation;
use crate::inarow::search::Proof;
use crate::tools::wording::{counted, outlook};

/// Such as `2 mistakes, 1 blunder, 0 missed wins`.
pub fn tally<'a>(turns: impl Iterator<Item = &'a ReviewedTurn>) -> String {
    let labels: Vec<_> = turns.filter_map(ReviewedTurn::label).collect();
    let count = |label| labels.iter().filter(|&&it| it == label).count();
    Label::ALL.map(|label| counted(count(label), &label.name())).join(", ")
}

/// Such as `Black played 7,7 8,8, leaving White a win chance of 70%.`
pub fn comment(turn: &ReviewedTurn, notation: Notation) -> String {
    let (played, opponent) = (notation.cells(turn.stones()), (!turn.side).to_string());
    let span = span(turn).map_or(String::new(), |span| format!(" This is {span}."));
    format!("{} played {played}, {}.{span}", turn.side, consequence(turn, &opponent))
}

/// How the turn stands to others that overlook the same win, if there are any.
pub fn span(turn: &ReviewedTurn) -> Option<String> {
    match turn.span {
        Span::Single => None,
        Span::Until(last) => Some(format!("repeated at each of its turns up to turn {last}")),
        Span::Since(first) => Some(format!("the same oversight as at turn {first}")),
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
