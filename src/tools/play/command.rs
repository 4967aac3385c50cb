//! What a person may type during a game.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;

use crate::base::text::quoted;
use crate::tools::records::Spelling;

pub enum Command<'a> {
    /// Enter alone.
    Nothing,
    /// Anything that is no command, which is for the game to read.
    Move(&'a str),
    /// Yes or no.
    Answer(bool),
    Board,
    Undo,
    Redo,
    Turns,
    Hint,
    Help,
    Inarow(InarowCommand),
}

/// What only Connect6 and tic-tac-toe have.
pub enum InarowCommand {
    Swap,
    /// On, off, or whichever it is not.
    Eval(Option<bool>),
    Review,
    Save(PathBuf, Spelling),
    Load(PathBuf),
}

impl<'a> Command<'a> {
    pub fn parse(line: &'a str) -> Result<Self> {
        let (word, rest) = first_word(line);
        Ok(match (word.to_lowercase().as_str(), rest.to_lowercase().as_str()) {
            ("", _) => Self::Nothing,
            ("board", "") => Self::Board,
            ("undo" | "u", "") => Self::Undo,
            ("redo" | "r", "") => Self::Redo,
            ("turns" | "moves" | "list" | "history", "") => Self::Turns,
            ("hint", "") => Self::Hint,
            ("help" | "?", _) | ("h", "") => Self::Help,
            ("swap" | "switch", "" | "sides") => Self::Inarow(InarowCommand::Swap),
            ("eval", "") => Self::Inarow(InarowCommand::Eval(None)),
            ("eval", "on") => Self::Inarow(InarowCommand::Eval(Some(true))),
            ("eval", "off") => Self::Inarow(InarowCommand::Eval(Some(false))),
            ("eval", _) => bail!("write eval on or eval off"),
            ("review", "") => Self::Inarow(InarowCommand::Review),
            ("save", _) => Self::Inarow(save(rest)?),
            ("load" | "resume", _) => Self::Inarow(InarowCommand::Load(path(rest)?)),
            _ => yes_or_no(line).map_or(Self::Move(line), Self::Answer),
        })
    }
}

/// A line as cells. Every cell has a digit, so a line without one is taken for a mistyped command.
pub fn typed_cells(line: &str) -> Result<String> {
    let has_digit = line.contains(char::is_numeric);
    ensure!(has_digit, "{} is neither a cell nor a command (see help)", quoted(line));
    Ok(with_commas(line))
}

/// People leave the comma out, so a line that starts with `9 8` starts with `9,8`.
pub fn with_commas(line: &str) -> String {
    let words: Vec<_> = line.split_whitespace().collect();
    let count = words.iter().take_while(|word| word.parse::<usize>().is_ok()).count();
    let (numbers, rest) = words.split_at(if count % 2 == 0 { count } else { 0 });
    let cells = numbers.chunks(2).map(|pair| pair.join(","));
    cells.chain(rest.iter().map(ToString::to_string)).collect::<Vec<_>>().join(" ")
}

/// A file name, with `--spelling NAME` before or after it.
fn save(text: &str) -> Result<InarowCommand> {
    let Some((before, option)) = text.split_once("--spelling") else {
        return Ok(InarowCommand::Save(path(text)?, Spelling::default()));
    };
    let (name, after) = first_word(option.trim_start_matches([' ', '=']));
    let spelling = Spelling::from_str(name, true).ok().context("the spelling is nctu or gogui")?;
    Ok(InarowCommand::Save(path(&format!("{before}{after}"))?, spelling))
}

/// No shell stands between us and the person, so quotes and `~` are ours to resolve.
fn path(text: &str) -> Result<PathBuf> {
    let text = text.trim().trim_matches(['"', '\'']);
    ensure!(!text.is_empty() && text != "-", "a file name must follow, such as game.sgf");
    Ok(match (text.strip_prefix("~/"), env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    })
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

pub fn yes_or_no(answer: &str) -> Option<bool> {
    let yes = is_any(answer, &["y", "yes"]);
    (yes || is_any(answer, &["n", "no"])).then_some(yes)
}

pub fn is_any(answer: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(answer))
}
