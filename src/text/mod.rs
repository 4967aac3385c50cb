//! The text that every front end shares: lines in any encoding, cells and numbers as people spell
//! them, and the drawing of a board.

pub mod drawing;
mod lines;
mod numbers;
mod points;

use std::borrow::Cow;

#[cfg(feature = "interactive")]
pub use drawing::draw_wide_grid;
pub use drawing::{draw, draw_grid};
pub use lines::{Line, LineReader};
pub use numbers::{parse_count, parse_seconds};
pub use points::{Point, cells_of, format_cells, parse_points, words};

/// `text` cut to `most` characters, so that quoting somebody's input keeps a message short.
pub fn shortened(text: &str, most: usize) -> Cow<'_, str> {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]).into(),
        None => text.into(),
    }
}

/// Somebody's input, made fit for a one-line message.
pub fn quoted(text: &str) -> String {
    format!("{:?}", shortened(text, 40))
}
