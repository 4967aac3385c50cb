//! Game records: every format that we read, told apart by content, and SGF that we write.

mod arena_log;
mod c6;
mod encoding;
mod list;
mod replay;
mod scanner;
mod sgf;
#[cfg(test)]
mod tests;
mod transcript;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail};

pub use sgf::to_sgf;

use crate::bot::game_request::GameRequest;
use crate::inarow::notation::{Point, cells_of};
use crate::inarow::rules::{Game, RuleSet, Variant};
use scanner::Scanner;

/// How far down a file its first record may start.
const TITLE_LINES: usize = 100;
const LONGEST_NAME: usize = 60;

/// One game, as a file tells it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub game: Game,
    /// Black's and White's, safe to print.
    pub names: [Option<String>; 2],
}

impl Record {
    pub fn new(game: Game, names: [&str; 2]) -> Self {
        let printable = |name: &str| {
            let letters = name.trim().chars().map(|l| if l.is_control() { '\u{fffd}' } else { l });
            Some(letters.take(LONGEST_NAME).collect()).filter(|name: &String| !name.is_empty())
        };
        Self { game, names: names.map(printable) }
    }
}

/// What a file leaves open.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Which of the file's games to read, if not the first.
    pub number: Option<usize>,
    /// The game, size and rules, as far as the file does not state them.
    pub game: GameRequest,
    /// Blocks that the file does not hold.
    pub blocks: Vec<Point>,
}

impl Options {
    fn new_game(&self, variant: Variant) -> Result<Game> {
        Game::from_cells(variant, &cells_of(&self.blocks, variant).context("a block")?, &[])
    }

    /// Other people's records come from places where six or more wins.
    fn rules_or_standard(&self) -> RuleSet {
        self.game.rules.unwrap_or(RuleSet::Standard)
    }
}

/// The game that was asked for.
#[derive(Debug)]
pub struct Loaded {
    pub record: Record,
    pub number: usize,
    pub games_in_file: usize,
}

/// Only the game that is asked for is parsed, so a damaged one does not hide the others.
struct Format {
    /// The offset at which each game starts.
    starts: fn(Scanner) -> Result<Vec<usize>>,
    /// The number that a game gives itself. Without one, games are counted from 1.
    own_number: fn(Scanner) -> Option<usize>,
    /// Reads the text from one start to the next.
    parse: fn(Scanner, &Options) -> Result<Record>,
}

/// Reads a file, or standard input for `-`.
pub fn load(path: &Path, options: &Options) -> Result<Loaded> {
    if path == "-" {
        return read(io::stdin().lock(), options).context("standard input");
    }
    let file = File::open(path).map_err(anyhow::Error::from);
    file.and_then(|file| read(file, options)).with_context(|| path.display().to_string())
}

pub fn read(source: impl Read, options: &Options) -> Result<Loaded> {
    let text = encoding::decode(source)?;
    let whole = Scanner::new(&text, 0..text.len());
    let format = recognise(whole)?;
    let starts = (format.starts)(whole)?;
    let games_in_file = starts.len();
    let ends = starts.iter().skip(1).copied().chain([text.len()]);
    let games = starts.iter().zip(ends).map(|(&start, end)| Scanner::new(&text, start..end));
    let (number, game) = (1..)
        .zip(games)
        .map(|(count, game)| ((format.own_number)(game).unwrap_or(count), game))
        .find(|&(number, _)| options.number.is_none_or(|wanted| wanted == number))
        .with_context(|| match options.number {
            Some(wanted) => format!("there is no game {wanted} among the {games_in_file} here"),
            None => "the file holds no game".to_owned(),
        })?;
    Ok(Loaded { record: (format.parse)(game, options)?, number, games_in_file })
}

/// Whether `text` starts with a cell, such as `9,9` or `j10`, or with Little Golem's `1.j10`.
pub fn looks_like_stones(text: &str) -> bool {
    list::begins(Scanner::new(text, 0..text.len()))
}

fn recognise(text: Scanner) -> Result<Format> {
    let is_content = |line: &Scanner| !matches!({ *line }.peek(), None | Some('#'));
    let content = || text.lines().filter(is_content);
    let Some(first) = content().next() else { bail!("the file holds no game") };
    for line in content().take(TITLE_LINES) {
        let mut onwards = text;
        onwards.take(line.offset());
        if c6::begins(onwards) {
            return Ok(c6::FORMAT);
        } else if sgf::begins(onwards) {
            return Ok(sgf::FORMAT);
        } else if arena_log::begins(onwards) {
            return Ok(arena_log::FORMAT);
        }
    }
    if list::begins(first) {
        return Ok(list::FORMAT);
    }
    if transcript::begins(text) {
        return Ok(transcript::FORMAT);
    }
    Err(first.expected("SGF, C6, a list of stones, a protocol transcript or an arena log"))
}
