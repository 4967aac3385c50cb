//! A review in words, for the terminal, the page and SGF's comments alike.

use super::turn::{Label, ReviewedTurn};
use crate::inarow::notation::Notation;
use crate::inarow::search::Proof;
use crate::tools::wording::{counted, outlook};

/// Such as `2 mistakes, 1 blunder, 0 missed wins`.
pub fn tally<'a>(turns: impl Iterator<Item = &'a ReviewedTurn>) -> String {
    let labels: Vec<_> = turns.filter_map(ReviewedTurn::label).collect();
    let count = |label| labels.iter().filter(|&&it| it == label).count();
    Label::ALL.map(|label| counted(count(label), &label.name())).join(", ")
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
