//! The rows of a file that a spreadsheet saved, each with its place in the text.

use csv::StringRecord;

use crate::tools::records::formats::list::{cells_in, is_ruling};
use crate::tools::records::scanner::{Scanner, plain};

pub struct Row<'a> {
    pub at: Scanner<'a>,
    pub fields: StringRecord,
    pub follows_blank: bool,
}

impl Row<'_> {
    /// Without its outer blanks. A row that is too short has empty fields.
    pub fn field(&self, column: usize) -> &str {
        self.fields.get(column).unwrap_or_default().trim()
    }

    pub fn number(&self, column: usize) -> Option<usize> {
        String::from_iter(self.digits(column).chars().map(plain)).parse().ok()
    }

    /// A column of numbers with a gap in it comes out of a data frame as `9.0`.
    pub fn digits(&self, column: usize) -> &str {
        self.field(column).strip_suffix(".0").unwrap_or(self.field(column))
    }

    pub fn has_stone(&self) -> bool {
        self.fields.iter().any(|field| !cells_in(field).is_empty())
    }

    /// A player may be called `#1 Seed`, so `#` begins a comment only in a row that has no stone
    /// and does not fill the table's `width`.
    pub fn is_comment(&self, width: usize) -> bool {
        let is_full =
            self.fields.len() == width && self.fields.iter().skip(1).any(|it| !it.is_empty());
        self.at.rest().starts_with('#') && !is_full && !self.has_stone()
    }

    /// A quote that is never closed makes the rows below it part of its field.
    pub fn has_open_quote(&self) -> bool {
        self.at.rest().trim_end().contains('\n') && self.at.rest().matches('"').count() % 2 == 1
    }
}

/// The rows that are not empty.
pub fn rows(mut text: Scanner, separator: u8) -> impl Iterator<Item = Row> {
    let mut csv = csv::ReaderBuilder::new();
    csv.delimiter(separator).has_headers(false).flexible(true);
    let (mut reader, start) = (csv.from_reader(text.rest().as_bytes()), text.offset());
    let is_filler =
        |field: &str| field.trim().is_empty() || field.starts_with("```") || is_ruling(field);
    std::iter::from_fn(move || {
        let (mut fields, mut follows_blank) = (StringRecord::new(), false);
        // The text is UTF-8 in memory, and rows may differ in length, so nothing can fail.
        while reader.read_record(&mut fields).ok()? {
            let mut at =
                text.take_counted(start + reader.position().byte() as usize - text.offset());
            follows_blank |= at.rest().starts_with('\n');
            at.peek();
            if !fields.iter().all(is_filler) {
                return Some(Row { at, fields, follows_blank });
            }
            follows_blank = true;
        }
        None
    })
}
