//! Plain phrases that the terminal and the pages share.

use crate::battleship;
use crate::inarow::rules::{Kind, Overline, RuleSet, Variant};
use crate::inarow::search::Proof;

/// Such as `1 turn` or `3 turns`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Such as `Connect6, 2017 rules`.
pub fn title(variant: Variant) -> String {
    match variant.kind() {
        Kind::Connect6 => format!("Connect6, {} rules", variant.rules()),
        Kind::TicTacToe => format!("Tic-tac-toe, {} in a row", variant.winning_run()),
    }
}

/// Such as `seven or more loses, and blocks are obstacles`.
pub fn describe_rules(rules: RuleSet) -> String {
    let overline = match rules.overline() {
        Overline::Wins => "wins too",
        Overline::CountsForNothing => "counts for nothing",
        Overline::Loses => "loses",
    };
    let blocks = if rules.blocks_are_stones() { "count for both sides" } else { "are obstacles" };
    format!("seven or more {overline}, and blocks {blocks}")
}

/// The rules, in a line or two.
pub fn goal(variant: Variant) -> String {
    match variant.kind() {
        Kind::Connect6 => {
            let turns = "Black starts with one stone, then each side plays two a turn.";
            format!("{turns}\nSix in a row wins; {}.", describe_rules(variant.rules()))
        }
        Kind::TicTacToe => format!("X starts. {} or more in a row wins.", variant.winning_run()),
    }
}

pub fn fleet_rules(variant: &battleship::rules::Variant) -> String {
    let touch = if variant.gap() == 0 { "may" } else { "never" };
    format!("Each side hides straight ships of {}, which {touch} touch.", variant.fleet_text())
}

/// From 1% to 99%, since only a proof is certain.
pub fn percent(chance: f32) -> String {
    format!("{:.0}%", (100.0 * chance).clamp(1.0, 99.0))
}

/// Such as `a forced win in 3 turns` or `a win chance of 62%`.
pub fn outlook(chance: f32, forced: Option<Proof>) -> String {
    match forced {
        Some(Proof::Win(turns)) => format!("a forced win in {}", counted(turns.into(), "turn")),
        Some(Proof::Loss(turns)) => format!("a forced loss in {}", counted(turns.into(), "turn")),
        Some(Proof::Draw) => "a draw with best play".to_owned(),
        None => format!("a win chance of {}", percent(chance)),
    }
}
