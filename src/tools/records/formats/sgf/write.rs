//! From a record, with its variations and comments, to SGF.

use anyhow::Result;
use clap::ValueEnum;

use super::syntax::{CONNECT6, GO, GOMOKU, VERSION};
use crate::bot::dialects::letters::format_cell;
use crate::inarow::rules::{Cell, Game, Kind, Outcome, Setup};
use crate::tools::records::record::Record;
use crate::tools::records::stated::Stated;
use crate::tools::records::tree::{Node, after_turns};

/// The properties that draw on cells.
const MARKS: [&str; 12] = ["AR", "CR", "DD", "LB", "LN", "M", "MA", "SL", "SQ", "TB", "TR", "TW"];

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
    fn letters(self, letters: &str) -> String {
        match self {
            Self::Nctu => letters.to_ascii_uppercase(),
            Self::Gogui => letters.to_ascii_lowercase(),
        }
    }

    fn cell(self, cell: Cell) -> String {
        self.letters(&format_cell(cell))
    }

    /// A property with a value for each cell, or nothing for no cells.
    fn list(self, name: &str, cells: impl IntoIterator<Item = Cell>) -> String {
        let values = String::from_iter(cells.into_iter().map(|it| format!("[{}]", self.cell(it))));
        if values.is_empty() { values } else { format!("{name}{values}") }
    }
}

/// The record's whole tree, with its game as the first branch.
pub fn to_sgf(record: &Record, spelling: Spelling) -> Result<String> {
    let (mut tree, start) = (record.tree.clone(), after_turns(&record.game, 0));
    tree.make_main_line(&record.game);
    if spelling == Spelling::Gogui {
        let crosses = start.board().blocks().into_iter().map(|it| ("MA".into(), spelling.cell(it)));
        tree.properties.extend(crosses);
    }
    let mut sgf = header(record, spelling) + &notes(&tree, spelling);
    write_children(&mut sgf, &tree, &start, spelling)?;
    Ok(sgf + ")\n")
}

fn write_children(sgf: &mut String, node: &Node, game: &Game, spelling: Spelling) -> Result<()> {
    let (open, close) = if node.children.len() > 1 { ("\n(", ")") } else { ("\n", "") };
    for child in &node.children {
        let mut after = game.clone();
        child.play(&mut after)?;
        let (color, cells) = (game.mover().letter(), child.turn.iter().copied());
        *sgf += open;
        if child.turn.is_empty() {
            *sgf += ";";
        } else if !child.is_open && is_odd(&after) {
            let stones: String = cells.clone().map(|cell| spelling.cell(cell)).collect();
            *sgf += &format!(";TURN[{color}:{stones}]");
            if spelling == Spelling::Gogui {
                *sgf += &format!(";{}", spelling.list(&format!("A{color}"), cells));
            }
        } else {
            sgf.extend(cells.map(|cell| format!(";{color}[{}]", spelling.cell(cell))));
        }
        *sgf += &notes(child, spelling);
        write_children(sgf, child, &after, spelling)?;
        *sgf += close;
    }
    Ok(())
}

/// A node's comment and other properties. SGF allows each name, and each value of it, only once.
fn notes(node: &Node, spelling: Spelling) -> String {
    let spelled = node.properties.iter().map(|(name, value)| match value.split_once(':') {
        Some((cell, label)) if name == "LB" => {
            (name, format!("{}:{label}", spelling.letters(cell)))
        }
        _ if MARKS.contains(&name.as_str()) => (name, spelling.letters(value)),
        _ => (name, value.clone()),
    });
    let mut properties = Vec::from_iter(spelled);
    properties.sort();
    properties.dedup();
    let mut notes = String::new();
    for values in properties.chunk_by(|one, next| one.0 == next.0) {
        notes += values[0].0;
        notes.extend(values.iter().map(|(_, value)| format!("[{value}]")));
    }
    if node.comment.is_empty() { notes } else { notes + &text("C", &node.comment) }
}

fn text(name: &str, text: &str) -> String {
    format!("{name}[{}]", text.replace('\\', r"\\").replace(']', r"\]").replace('[', r"\["))
}

fn header(record: &Record, spelling: Spelling) -> String {
    let (variant, setup) = (record.game.variant(), record.game.setup());
    let (width, height) = (variant.width(), variant.height());
    let size = if width == height { width.to_string() } else { format!("{width}:{height}") };
    // Connect6 needs nothing of the newer version, so older releases still open it.
    let (game, version, rules) = match variant.kind() {
        Kind::Connect6 => (CONNECT6, 1, format!("RU[{}]", variant.rules())),
        Kind::TicTacToe => (GOMOKU, VERSION, format!("INAROW[{}]", variant.winning_run())),
    };
    let game = if spelling == Spelling::Gogui { GO } else { game };
    let mut root = format!("(;FF[4]GM[{game}]CA[UTF-8]YUKMOK[{version}]SZ[{size}]{rules}");
    for (property, name) in ["PB", "PW"].into_iter().zip(&record.names) {
        root.extend(name.iter().map(|name| text(property, name)));
    }
    let how = match record.stated {
        Some(Stated::Resignation { .. }) => "R",
        Some(Stated::Forfeit { ref kind, .. }) if kind == "late" => "T",
        Some(Stated::Forfeit { .. }) => "F",
        _ => "",
    };
    match record.result() {
        Some(Outcome::Won(color)) => root += &format!("RE[{}+{how}]", color.letter()),
        Some(Outcome::Draw) => root += "RE[0]",
        None => {}
    }
    root += &spelling.list("BLOCKS", record.game.board().blocks());
    if *setup != Setup::EMPTY {
        root += &(spelling.list("AB", setup.stones[0]) + &spelling.list("AW", setup.stones[1]));
        root += &format!("PL[{}]LEFT[{}]", setup.next.letter(), setup.left);
    }
    root
}

/// Whether the last turn needs `TURN`: it follows a pass or has the wrong number of stones, so a
/// reader could not find its limits by counting stones.
fn is_odd(game: &Game) -> bool {
    let Some((turn, earlier)) = game.turns().split_last() else { return false };
    let ends_well = game.outcome().is_some_and(|outcome| outcome != Outcome::Won(game.mover()));
    let whole =
        if earlier.is_empty() { game.setup().left } else { game.variant().stones_per_turn() };
    let follows_pass = earlier.last().is_some_and(|previous| previous.is_empty());
    follows_pass || turn.len() > whole || turn.len() < whole && !ends_well
}
