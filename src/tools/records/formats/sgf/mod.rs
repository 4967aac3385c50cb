//! SGF as the NCTU tools, Little Golem, Go programs and yukmok itself write it.

mod line;
mod read;
mod setup;
mod syntax;
mod write;

pub use syntax::begins;
pub use write::{Spelling, to_sgf};

use crate::os::output::FileKind;
use crate::tools::records::record::{FoundGame, Options};
use crate::tools::records::scanner::Scanner;

pub const SGF: FileKind = FileKind {
    name: "an SGF file",
    begins: |start| begins(Scanner::new(&String::from_utf8_lossy(start))),
};

pub fn games<'a>(text: Scanner<'a>, options: &'a Options) -> impl Iterator<Item = FoundGame<'a>> {
    syntax::trees(text).map(move |(tree, after)| {
        FoundGame::new(tree.line(), move || {
            let record = read::parse(tree, options)?;
            after.check_outside().map(|()| record)
        })
    })
}
