//! A file of games.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Result, bail};

use super::formats::Format;
use super::formats::list::Source;
use super::record::{Found, Options, Record};
use super::scanner::Scanner;
use super::text_file;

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
        match path == "-" {
            true => Self::parse(io::stdin().lock(), options),
            false => Self::parse(File::open(path)?, options),
        }
    }

    /// Reads bytes in memory, or any other stream.
    pub fn parse(bytes: impl Read, options: &Options) -> Result<Self> {
        Self::read(bytes, Source::File, options)
    }

    pub(super) fn read(bytes: impl Read, source: Source, options: &Options) -> Result<Self> {
        let text = text_file::read(bytes)?;
        let (format, start) = Format::recognise(Scanner::new(&text), source, options)?;
        Ok(Self { text, format, start, options: options.clone() })
    }

    /// Each game after its number. A damaged one does not hide the others.
    pub fn games(&self) -> impl Iterator<Item = (usize, Result<Record>)> {
        self.found().map(|(number, found)| (number, self.record(found)))
    }

    fn record(&self, found: Found) -> Result<Record> {
        let mut record = (found.read)()?;
        record.choose_variation(self.options.variation.unwrap_or(1)).map(|()| record)
    }

    pub(super) fn found(&self) -> impl Iterator<Item = (usize, Found<'_>)> {
        let mut text = Scanner::new(&self.text);
        text.take(self.start);
        let games = || self.format.games(text, &self.options);
        // A tournament, or logs that were joined, use a number more than once.
        let mut taken = HashSet::new();
        let are_unique = matches!(self.format, Format::Arena)
            && games().filter_map(|found| found.own_number).all(|number| taken.insert(number));
        // A damaged game of a log has lost its number, and gets one that is free.
        let mut free = (1..).filter(move |number| !are_unique || !taken.contains(number));
        games().map(move |found| {
            let own = found.own_number.filter(|_| are_unique);
            (own.or_else(|| free.next()).unwrap_or_default(), found)
        })
    }

    /// The game that the options ask for.
    pub(super) fn wanted(&self) -> Result<Loaded> {
        let (mut games, mut passed) = (self.found(), 0);
        while let Some((number, found)) = games.next() {
            passed += 1;
            if self.options.number.is_none_or(|wanted| wanted == number) {
                let record = self.record(found)?;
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
