//! The rules and the commands, in a few lines.

use crate::inarow::notation::Notation;
use crate::inarow::rules::{Kind, Variant};
use crate::tools::wording::goal;

const MARKS: &str = "( ) marks the last turn, [ ] the line that ended the game, and # a block.";
const COMMANDS: &str = "  swap           change sides
  eval [on|off]  show the win chances after every turn
  review         score every turn, and see what was better";
const FILE_COMMANDS: &str =
    "  save FILE      write the game as SGF; for GoGui, add --spelling gogui
  load FILE      go on with a saved game";

pub fn all(variant: Variant, notation: Notation) -> String {
    let (goal, how_to_move) = (goal(variant), how_to_move(variant, notation));
    let files = (variant.kind() == Kind::Connect6).then_some(FILE_COMMANDS);
    [&goal, how_to_move, MARKS, COMMANDS].into_iter().chain(files).collect::<Vec<_>>().join("\n")
}

pub fn how_to_move(variant: Variant, notation: Notation) -> &'static str {
    match notation {
        Notation::Numbers if variant.is_3x3() => "Type a cell's number, 1 to 9, or its column,row.",
        Notation::Letters if variant.is_3x3() => "Type a cell's number, 1 to 9, or its name: b2.",
        Notation::Numbers => "Type each stone as column,row, such as 2,0 or c1.",
        Notation::Letters => "Type each stone as column and row, such as c1.",
    }
}
