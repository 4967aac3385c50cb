//! What a person may type during a game.

use std::env;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use crate::base::text::quoted;
use crate::inarow::notation::{Point, parse_points};

#[derive(Debug, PartialEq, Eq)]
pub enum Command {
    /// Enter alone.
    Nothing,
    Cells(Vec<Point>),
    /// Yes or no.
    Answer(bool),
    Board,
    Undo,
    Hint,
    Help,
    Save(PathBuf),
    Load(PathBuf),
}

impl Command {
    pub fn parse(line: &str) -> Result<Self> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        Ok(match word.to_lowercase().as_str() {
            "" => Self::Nothing,
            "save" => Self::Save(path(rest)?),
            "load" | "resume" => Self::Load(path(rest)?),
            "board" if rest.is_empty() => Self::Board,
            "undo" | "u" if rest.is_empty() => Self::Undo,
            "hint" if rest.is_empty() => Self::Hint,
            "help" | "h" | "?" => Self::Help,
            _ if word.starts_with(|first: char| first.is_ascii_digit() || first == '-') => {
                Self::Cells(points(line)?)
            }
            _ => match yes_or_no(line) {
                Some(answer) => Self::Answer(answer),
                None => bail!("{} is neither a cell nor a command (see help)", quoted(line)),
            },
        })
    }
}

/// People leave the comma out, so `9 8` is `9,8`.
pub fn points(line: &str) -> Result<Vec<Point>> {
    let points = parse_points(line)?;
    let joined = |pair: &[Point]| match *pair {
        [Point::Numbered(x), Point::Numbered(y)] => Some(Point::At { x, y }),
        _ => None,
    };
    Ok(points.chunks(2).map(joined).collect::<Option<_>>().unwrap_or(points))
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

pub fn yes_or_no(answer: &str) -> Option<bool> {
    let yes = is_any(answer, &["y", "yes"]);
    (yes || is_any(answer, &["n", "no"])).then_some(yes)
}

pub fn is_any(answer: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(answer))
}
