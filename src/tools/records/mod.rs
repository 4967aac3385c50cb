//! Game records: every format that we read, told apart by content, and SGF that we write.
//!
//! A record is read right or refused with the line and the cause. Whatever it says twice must agree.

mod collection;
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

use std::path::Path;

use anyhow::{Context, Result};

pub use collection::{Collection, Loaded, name_of};
pub use formats::list::parse_cells;
pub use formats::sgf::{Spelling, to_sgf};
pub use openings::read_openings;
pub use record::{Options, Record};
pub use scanner::as_typed;
pub use stated::Stated;
pub use tree::{Node, after_turns};

use crate::os::output::Kind;
use formats::list;
use scanner::Scanner;

pub const SGF: Kind = Kind {
    name: "an SGF file",
    begins: |start| formats::sgf::begins(Scanner::new(&String::from_utf8_lossy(start))),
};

/// One game of a file, or of standard input for `-`.
pub fn load(path: &Path, options: &Options) -> Result<Loaded> {
    Collection::open(path, options).and_then(|file| file.wanted()).with_context(|| name_of(path))
}

/// One game of bytes in memory, or of any other stream.
pub fn parse(bytes: impl std::io::Read, options: &Options) -> Result<Loaded> {
    Collection::parse(bytes, options)?.wanted()
}

/// Whether `text` starts with a cell, such as `9,9` or `j10`, or with Little Golem's `1.j10`.
pub fn looks_like_stones(text: &str) -> bool {
    list::begins([Scanner::new(text)], &Options::default())
}
