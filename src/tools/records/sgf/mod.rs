//! SGF as the NCTU tools, Little Golem, Go programs and yukmok itself write it.

mod read;
mod setup;
mod syntax;
mod write;

pub use syntax::begins;
pub use write::{Spelling, to_sgf};

use super::record::{Found, Options};
use super::scanner::Scanner;

/// The `GM` number that the NCTU tools gave Connect6.
const CONNECT6: usize = 511;
/// The `GM` number of Go, the only one that programs for Go open.
const GO: usize = 1;
/// The value of our own `YUKMOK` property, which covers `RU`, `BLOCKS`, `LEFT` and `TURN`.
const VERSION: usize = 1;

pub fn games<'a>(text: Scanner<'a>, options: &'a Options) -> impl Iterator<Item = Found<'a>> {
    syntax::trees(text).map(move |(tree, after)| {
        Found::new(tree.line(), move || {
            let record = read::parse(tree, options)?;
            syntax::check_outside(after).map(|()| record)
        })
    })
}
