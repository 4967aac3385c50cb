//! The rules in a few lines.

use crate::inarow::rules::{Kind, Overline, RuleSet, Variant};

pub fn rules(variant: Variant) -> String {
    let marks = "( ) marks the last turn, [ ] the line that ended the game, and # a block.";
    [&goal(variant), how_to_move(variant), marks].join("\n")
}

pub fn how_to_move(variant: Variant) -> &'static str {
    match variant.kind() {
        _ if (variant.width(), variant.height()) == (3, 3) => {
            "Type a cell's number, 1 to 9, or its column,row."
        }
        Kind::Connect6 => "Type each stone as column,row, such as 4,5.",
        Kind::TicTacToe => "Type a cell as column,row, such as 0,2.",
    }
}

pub fn describe_rules(rules: RuleSet) -> String {
    let overline = match rules.overline() {
        Overline::Wins => "wins too",
        Overline::CountsForNothing => "counts for nothing",
        Overline::Loses => "loses",
    };
    let blocks = if rules.blocks_are_stones() { "count for both sides" } else { "are obstacles" };
    format!("seven or more {overline}, and blocks {blocks}")
}

fn goal(variant: Variant) -> String {
    match variant.kind() {
        Kind::Connect6 => {
            let turns = "Black starts with one stone, then each side plays two a turn.";
            format!("{turns}\nSix in a row wins; {}.", describe_rules(variant.rules()))
        }
        Kind::TicTacToe => format!("X starts. {} or more in a row wins.", variant.winning_run()),
    }
}
