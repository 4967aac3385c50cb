//! Numbers and cells as people spell them.

mod numbers;
mod points;

use std::borrow::Cow;

pub use numbers::{parse_count, parse_positive, parse_seconds, parse_time_left};
pub use points::{Notation, Point, parse_points, respell_with, words};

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
