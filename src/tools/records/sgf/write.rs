//! From a game to SGF.

use anyhow::{Result, bail};
use clap::ValueEnum;

use super::syntax::{CONNECT6, GO, VERSION};
use crate::bot::dialects::letters::format_cell;
use crate::inarow::rules::{Cell, Color, Game, Kind, Outcome, Setup};
use crate::tools::records::record::Record;
use crate::tools::records::stated::Stated;

/// Which programs an SGF file is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Spelling {
    /// The NCTU Connect6 tools': GM[511], and cells in capitals
    #[default]
    Nctu,
    /// What GoGui and sgfmill open: GM[1], and cells in lower case
    #[value(alias = "sgfmill")]
    Gogui,
}

impl Spelling {
    fn cell(self, cell: Cell) -> String {
        match self {
            Self::Nctu => format_cell(cell),
            Self::Gogui => format_cell(cell).to_lowercase(),
        }
    }

    /// A property with a value for each cell, or nothing for no cells.
    fn list(self, name: &str, cells: impl IntoIterator<Item = Cell>) -> String {
        let values = String::from_iter(cells.into_iter().map(|it| format!("[{}]", self.cell(it))));
        if values.is_empty() { values } else { format!("{name}{values}") }
    }
}

pub fn to_sgf(record: &Record, spelling: Spelling) -> Result<String> {
    let game = &record.game;
    let mut sgf = match game.variant().kind() {
        Kind::Connect6 => root(record, spelling),
        Kind::TicTacToe => bail!("only Connect6 games can be written as SGF"),
    };
    let turns = game.turns().iter().map(|turn| turn.as_slice()).chain([game.pending()]);
    for (number, turn) in turns.enumerate().filter(|(_, turn)| !turn.is_empty()) {
        sgf += "\n";
        let (color, cells) = (letter(game.mover_of(number)), turn.iter().copied());
        if !is_odd(game, number) {
            sgf.extend(cells.map(|cell| format!(";{color}[{}]", spelling.cell(cell))));
            continue;
        }
        let stones: String = cells.clone().map(|cell| spelling.cell(cell)).collect();
        sgf += &format!(";TURN[{color}:{stones}]");
        if spelling == Spelling::Gogui {
            sgf += &format!(";{}", spelling.list(&format!("A{color}"), cells));
        }
    }
    Ok(sgf + ")\n")
}

fn root(record: &Record, spelling: Spelling) -> String {
    let (variant, setup) = (record.game.variant(), record.game.setup());
    let (size, rules, blocks) = (variant.width(), variant.rules(), record.game.board().blocks());
    let game = if spelling == Spelling::Gogui { GO } else { CONNECT6 };
    let mut root = format!("(;FF[4]GM[{game}]CA[UTF-8]YUKMOK[{VERSION}]SZ[{size}]RU[{rules}]");
    for (color, name) in Color::ALL.into_iter().zip(&record.names) {
        if let Some(name) = name {
            let escaped = name.replace('\\', r"\\").replace(']', r"\]").replace('[', r"\[");
            root += &format!("P{}[{escaped}]", letter(color));
        }
    }
    let how = match record.stated {
        Some(Stated::Resignation { .. }) => "R",
        Some(Stated::Forfeit { ref kind, .. }) if kind == "late" => "T",
        Some(Stated::Forfeit { .. }) => "F",
        _ => "",
    };
    match record.result() {
        Some(Outcome::Won(color)) => root += &format!("RE[{}+{how}]", letter(color)),
        Some(Outcome::Draw) => root += "RE[0]",
        None => {}
    }
    root += &spelling.list("BLOCKS", blocks);
    if spelling == Spelling::Gogui {
        root += &spelling.list("MA", blocks);
    }
    if *setup != Setup::EMPTY {
        root += &(spelling.list("AB", setup.stones[0]) + &spelling.list("AW", setup.stones[1]));
        root += &format!("PL[{}]LEFT[{}]", letter(setup.next), setup.left);
    }
    root
}

/// Whether a reader that counts stones would misplace this turn's start or end.
fn is_odd(game: &Game, number: usize) -> bool {
    let Some(turn) = game.turns().get(number) else { return false };
    let ends_well = number + 1 == game.turns().len()
        && game.outcome().is_some_and(|outcome| outcome != Outcome::Won(game.mover()));
    let whole = if number == 0 { game.setup().left } else { 2 };
    let follows_pass = game.turns()[..number].last().is_some_and(|previous| previous.is_empty());
    follows_pass || turn.len() > whole || turn.len() < whole && !ends_well
}

fn letter(color: Color) -> char {
    match color {
        Color::Black => 'B',
        Color::White => 'W',
    }
}
