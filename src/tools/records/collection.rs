//! A file of games.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::encoding;
use super::format::Format;
use super::list::Source;
use super::record::{Found, Options, Record};
use super::scanner::Scanner;

pub struct Collection {
    text: String,
    format: Format,
    /// Where the titles above the first game end.
    start: usize,
    options: Options,
}

/// The game that was asked for.
#[derive(Debug)]
pub struct Loaded {
    pub record: Record,
    pub number: usize,
    pub games_in_file: usize,
}

impl Collection {
    /// Reads a file, or standard input for `-`.
    pub fn open(path: &Path, options: &Options) -> Result<Self> {
        let open = || match path == "-" {
            true => Self::read(io::stdin().lock(), Source::File, options),
            false => Self::read(File::open(path)?, Source::File, options),
        };
        open().with_context(|| name_of(path))
    }

    pub(super) fn read(bytes: impl Read, source: Source, options: &Options) -> Result<Self> {
        let text = encoding::decode(bytes)?;
        let (format, start) = Format::recognise(Scanner::new(&text), source, options)?;
        Ok(Self { text, format, start, options: options.clone() })
    }

    pub fn len(&self) -> usize {
        self.found().count()
    }

    /// Each game after its number. A damaged one does not hide the others.
    pub fn games(&self) -> impl Iterator<Item = (usize, Result<Record>)> {
        self.found().map(|(number, found)| (number, (found.read)()))
    }

    pub(super) fn found(&self) -> impl Iterator<Item = (usize, Found<'_>)> {
        let mut text = Scanner::new(&self.text);
        text.take(self.start);
        let games = self.format.games(text, &self.options);
        (1..).zip(games).map(|(count, found)| (found.own_number.unwrap_or(count), found))
    }

    /// The game that the options ask for. If it is damaged, the rest of the file is not read.
    pub(super) fn wanted(&self) -> Result<Loaded> {
        let (mut games, mut passed) = (self.found(), 0);
        while let Some((number, found)) = games.next() {
            passed += 1;
            if self.options.number.is_none_or(|wanted| wanted == number) {
                let record = (found.read)()?;
                return Ok(Loaded { record, number, games_in_file: passed + games.count() });
            }
        }
        match self.options.number {
            Some(wanted) => bail!("there is no game {wanted} among the {passed} here"),
            None => bail!("the file holds no game"),
        }
    }
}

pub fn name_of(path: &Path) -> String {
    if path == "-" { "standard input".to_owned() } else { path.display().to_string() }
}
