//! What is shown of a game: its board, the lines under it, and the help.

use super::seats::Seats;
use crate::inarow::notation::Notation;
use crate::inarow::player::Candidate;
use crate::inarow::rules::{Cell, Color, Game, Kind, Outcome, Variant};
use crate::inarow::search::Proof;
use crate::tools::play::opponent::PERSON;
use crate::tools::play::sitting::OTHER_COMMANDS;
use crate::tools::terminal::diagram::{self, STRONG, paint, side};
use crate::tools::wording;

const BAR_LENGTH: usize = 20;
const MARKS: &str = "( ) marks the last turn, [ ] the line that ended the game, and # a block.";
const COMMANDS: &str = "  swap           change sides
  eval [on|off]  show the win chances after every turn
  review         score every turn, and see what was better";
const FILE_COMMANDS: &str =
    "  save FILE      write the game as SGF; for GoGui, add --spelling gogui
  load FILE      go on with a saved game";

pub fn picture(game: &Game, seats: &Seats, suggested: &[Cell], notation: Notation) -> String {
    let [black, white] = Color::ALL.map(|it| format!("{}: {}", side(game, it), seats.name(it)));
    let title = paint(STRONG, wording::title(game.variant()));
    format!("\n{title}   {black}   {white}\n{}", diagram::board(game, suggested, notation))
}

/// The result, or else the last turn.
pub fn news(game: &Game, seats: &Seats, notation: Notation) -> String {
    let result = match (game.outcome(), game.turns()) {
        (Some(Outcome::Draw), _) => "It is a tie.".to_owned(),
        (Some(Outcome::Won(color)), _) => {
            let winner = seats.last_player(game, color);
            let verb = if winner == PERSON { "win" } else { "wins" };
            let cause = match color == game.mover() {
                true => format!(": {} in a row loses.", game.deciding_cells().len()),
                false => "!".to_owned(),
            };
            format!("{winner} {verb}{cause}")
        }
        _ if !game.pending().is_empty() => return "One more stone.".to_owned(),
        (None, [_, .., last]) => {
            let stones = diagram::name_turn(game, last, notation);
            return format!("{} played {stones}.", seats.last_player(game, !game.mover()));
        }
        _ => return format!("{} {OTHER_COMMANDS}", how_to_move(game.variant(), notation)),
    };
    format!("{} {}", paint(STRONG, result), seats.describe_score(game))
}

/// A bar that the sides share by their chances, given the mover's `best` turn.
pub fn evaluation(game: &Game, best: &Candidate) -> String {
    let mover = game.mover();
    let chance = |color| if color == mover { best.win_chance } else { 1.0 - best.win_chance };
    let black = (chance(Color::Black) * BAR_LENGTH as f32).round() as usize;
    let lengths = [black, BAR_LENGTH.saturating_sub(black)];
    let bar = Color::ALL.map(|color| diagram::stone(color).repeat(lengths[color.index()])).concat();
    let leader = if best.win_chance >= 0.5 { mover } else { !mover };
    let forced = best.forced.map(|proof| match proof {
        Proof::Loss(turns) => Proof::Win(turns),
        proof => proof,
    });
    format!("[{bar}] {} has {}.", side(game, leader), wording::outlook(chance(leader), forced))
}

/// The rules and the commands, in a few lines.
pub fn help(variant: Variant, notation: Notation) -> String {
    let (goal, how_to_move) = (wording::goal(variant), how_to_move(variant, notation));
    let files = (variant.kind() == Kind::Connect6).then_some(FILE_COMMANDS);
    [&goal, how_to_move, MARKS, COMMANDS].into_iter().chain(files).collect::<Vec<_>>().join("\n")
}

fn how_to_move(variant: Variant, notation: Notation) -> &'static str {
    match notation {
        Notation::Numbers if variant.is_3x3() => "Type a cell's number, 1 to 9, or its column,row.",
        Notation::Letters if variant.is_3x3() => "Type a cell's number, 1 to 9, or its name: b2.",
        Notation::Numbers => "Type each stone as column,row, such as 2,0 or c1.",
        Notation::Letters => "Type each stone as column and row, such as c1.",
    }
}
