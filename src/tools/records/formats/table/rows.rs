//! The rows of a file that a spreadsheet saved, each with its place in the text.

use std::io::Read;

use anyhow::Result;
use csv::StringRecord;

use crate::tools::records::formats::list::{cells_in, is_ruling};
use crate::tools::records::scanner::Scanner;

const LONGEST_ROW_BYTES: u64 = 64 << 10;

pub struct Row<'a> {
    pub at: Scanner<'a>,
    pub fields: StringRecord,
    pub follows_blank: bool,
}

impl Row<'_> {
    /// A player may be called `#1 Seed`, so `#` begins a comment only in a row that has no stone
    /// and does not fill the table's `width`.
    pub fn is_comment(&self, width: usize) -> bool {
        let has_stone = |field| !cells_in(field).is_empty();
        let is_full =
            self.fields.len() == width && self.fields.iter().skip(1).any(|it| !it.is_empty());
        self.at.rest().starts_with('#') && !is_full && !self.fields.iter().any(has_stone)
    }

    /// Such a quote takes the rows below it into its field.
    pub fn has_open_quote(&self) -> bool {
        self.at.rest().trim_end().contains('\n') && self.at.rest().matches('"').count() % 2 == 1
    }
}

/// The rows that are not empty.
pub fn rows(mut text: Scanner, separator: u8) -> impl Iterator<Item = Result<Row>> {
    let (source, start) = (text.rest().as_bytes().take(LONGEST_ROW_BYTES), text.offset());
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(source);
    let is_filler =
        |field: &str| field.trim().is_empty() || field.starts_with("```") || is_ruling(field);
    std::iter::from_fn(move || {
        let (mut fields, mut follows_blank) = (StringRecord::new(), false);
        loop {
            reader.get_mut().set_limit(LONGEST_ROW_BYTES);
            // The text is UTF-8 in memory, and rows may differ in length, so nothing can fail.
            let is_row = reader.read_record(&mut fields).ok()?;
            if reader.get_ref().limit() == 0 && !reader.get_ref().get_ref().is_empty() {
                *reader.get_mut().get_mut() = &[];
                return Some(Err(text.error("the row is too long")));
            }
            let end = is_row.then(|| start + reader.position().byte() as usize)?;
            let mut at = text.take_counted(end - text.offset());
            follows_blank |= at.rest().starts_with('\n');
            at.peek();
            if !fields.iter().all(is_filler) {
                return Some(Ok(Row { at, fields, follows_blank }));
            }
            follows_blank = true;
        }
    })
}
