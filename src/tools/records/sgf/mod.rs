//! SGF as the NCTU tools, Little Golem and yukmok itself write it.

mod read;
mod syntax;
mod write;

pub use syntax::begins;
pub use write::to_sgf;

use super::Format;

pub const FORMAT: Format =
    Format { starts: syntax::starts, own_number: |_| None, parse: read::parse };

/// The `GM` number that the NCTU tools gave Connect6.
const CONNECT6: usize = 511;
/// The value of our own `YUKMOK` property, which covers `RU`, `BLOCKS` and `TURN`.
const VERSION: usize = 1;
