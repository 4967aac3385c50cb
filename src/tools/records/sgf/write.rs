//! From a game to SGF, in the spelling of the NCTU tools.

use anyhow::{Result, ensure};

use super::{CONNECT6, VERSION};
use crate::bot::dialects::letters::format_cell;
use crate::inarow::rules::{Color, Game, Kind, Outcome};
use crate::tools::records::Record;

pub fn to_sgf(record: &Record) -> Result<String> {
    let (game, variant) = (&record.game, record.game.variant());
    ensure!(variant.kind() == Kind::Connect6, "only Connect6 games can be written as SGF");
    let (size, rules) = (variant.width(), variant.rules());
    let mut sgf = format!("(;FF[4]GM[{CONNECT6}]CA[UTF-8]YUKMOK[{VERSION}]SZ[{size}]RU[{rules}]");
    for (color, name) in Color::ALL.into_iter().zip(&record.names) {
        if let Some(name) = name {
            sgf +=
                &format!("P{}[{}]", letter(color), name.replace('\\', r"\\").replace(']', r"\]"));
        }
    }
    match game.outcome() {
        Some(Outcome::Won(color)) => sgf += &format!("RE[{}+]", letter(color)),
        Some(Outcome::Draw) => sgf += "RE[0]",
        None => {}
    }
    if !game.board().blocks().is_empty() {
        sgf += "BLOCKS";
        sgf.extend(
            game.board().blocks().into_iter().map(|cell| format!("[{}]", format_cell(cell))),
        );
    }
    let turns = game.turns().iter().map(|turn| turn.as_slice()).chain([game.pending()]);
    for (number, turn) in turns.enumerate().filter(|(_, turn)| !turn.is_empty()) {
        sgf += "\n";
        let color = letter(Color::ALL[number % 2]);
        if is_odd(game, number) {
            let stones: String = turn.iter().copied().map(format_cell).collect();
            sgf += &format!(";TURN[{color}:{stones}]");
        } else {
            sgf.extend(turn.iter().map(|&cell| format!(";{color}[{}]", format_cell(cell))));
        }
    }
    Ok(sgf + ")\n")
}

/// Whether a reader that counts stones would misplace this turn's start or end.
fn is_odd(game: &Game, number: usize) -> bool {
    let Some(turn) = game.turns().get(number) else { return false };
    let ends_well = number + 1 == game.turns().len()
        && game.outcome().is_some_and(|outcome| outcome != Outcome::Won(game.mover()));
    match game.turns()[..number].last() {
        None => turn.len() != 1,
        Some(previous) => previous.is_empty() || turn.len() != 2 && !ends_well,
    }
}

fn letter(color: Color) -> char {
    match color {
        Color::Black => 'B',
        Color::White => 'W',
    }
}
