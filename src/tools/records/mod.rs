//! Game records: every format that we read, told apart by content, and SGF that we write.
//!
//! A record is read right, or refused with the line and the cause. Where it gives a fact twice,
//! such as a result in its header and on its board, the two must agree.

mod formats;
mod header;
mod openings;
mod record;
mod replay;
mod scanner;
mod stated;
#[cfg(test)]
mod tests;
pub mod text_file;
mod tree;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail};

pub use formats::list::{looks_like_stones, parse_typed};
pub use formats::sgf::{SGF, Spelling, to_sgf};
pub use openings::read_openings;
pub use record::{Options, Record};
pub use scanner::as_typed;
pub use stated::Stated;
pub use tree::{Node, after_turns};

/// The game that was asked for.
#[derive(Debug)]
pub struct Loaded {
    pub record: Record,
    pub number: usize,
    pub games_in_file: usize,
}

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    Ok(if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

pub fn name_of(path: &Path) -> String {
    if path == "-" { "standard input".to_owned() } else { path.display().to_string() }
}

/// One game of a file, or of standard input for `-`.
pub fn load(path: &Path, options: &Options) -> Result<Loaded> {
    open(path).and_then(|file| parse(file, options)).with_context(|| name_of(path))
}

/// One game of bytes in memory, or of any other stream.
pub fn parse(bytes: impl Read, options: &Options) -> Result<Loaded> {
    let text = text_file::read(bytes)?;
    let (mut games, mut passed) = (formats::find_games(&text, options)?, 0);
    while let Some((number, found)) = games.next() {
        passed += 1;
        if options.number.is_none_or(|wanted| wanted == number) {
            let record = found.record(options)?;
            return Ok(Loaded { record, number, games_in_file: passed + games.count() });
        }
    }
    match options.number {
        Some(wanted) => bail!("there is no game {wanted} among the {passed} here"),
        None => bail!("the file holds no game"),
    }
}

/// Each game in a text from [`text_file::read`], with its number. A damaged one hides no other.
pub fn games<'a>(
    text: &'a str,
    options: &'a Options,
) -> Result<impl Iterator<Item = (usize, Result<Record>)>> {
    Ok(formats::find_games(text, options)?.map(|(number, found)| (number, found.record(options))))
}
