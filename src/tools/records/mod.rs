//! Game records: every format that we read, told apart by content, and SGF that we write.
//!
//! A record is read right or refused with the line and the cause. Whatever it says twice must agree.

mod arena;
mod c6;
mod collection;
mod encoding;
mod format;
mod header;
mod list;
mod openings;
mod record;
mod replay;
mod scanner;
mod sgf;
mod stated;
#[cfg(test)]
mod tests;
pub mod text_file;
mod transcript;

use std::path::Path;

use anyhow::{Context, Result};

pub use collection::{Collection, Loaded};
pub use list::parse_cells;
pub use openings::read_openings;
pub use record::{Options, Record};
pub use sgf::{Spelling, to_sgf};
pub use stated::Stated;

use crate::os::output::Kind;
use list::Source;
use scanner::Scanner;

pub const SGF: Kind = Kind {
    name: "an SGF file",
    begins: |start| sgf::begins(Scanner::new(&String::from_utf8_lossy(start))),
};

/// One game of a file, or of standard input for `-`.
pub fn load(path: &Path, options: &Options) -> Result<Loaded> {
    Collection::open(path, options)?.wanted().with_context(|| collection::name_of(path))
}

/// [`load`] from any stream.
#[cfg(any(test, fuzzing))]
pub fn read(source: impl std::io::Read, options: &Options) -> Result<Loaded> {
    Collection::read(source, Source::File, options)?.wanted()
}

/// A game from the command line.
pub fn read_typed(stones: &str, options: &Options) -> Result<Loaded> {
    Collection::read(stones.as_bytes(), Source::Typed, options)?.wanted()
}

/// Whether `text` starts with a cell, such as `9,9` or `j10`, or with Little Golem's `1.j10`.
pub fn looks_like_stones(text: &str) -> bool {
    list::begins([Scanner::new(text)], &Options::default())
}
