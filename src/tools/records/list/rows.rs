//! The rows of a file that a spreadsheet saved, each with its place in the text.

use std::io::Read;

use anyhow::Result;

use super::line::is_ruling;
use crate::tools::records::scanner::Scanner;

const LONGEST_ROW_BYTES: u64 = 64 << 10;

pub struct Row<'a> {
    pub at: Scanner<'a>,
    pub fields: Vec<String>,
    pub follows_blank: bool,
}

impl Row<'_> {
    pub fn field(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", String::as_str)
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
    let mut record = csv::StringRecord::new();
    let is_filler =
        |field: &str| field.trim().is_empty() || field.starts_with("```") || is_ruling(field);
    std::iter::from_fn(move || {
        let mut follows_blank = false;
        loop {
            reader.get_mut().set_limit(LONGEST_ROW_BYTES);
            // The text is UTF-8 in memory, and rows may differ in length, so nothing can fail.
            let is_row = reader.read_record(&mut record).ok()?;
            if reader.get_ref().limit() == 0 && !reader.get_ref().get_ref().is_empty() {
                *reader.get_mut().get_mut() = &[];
                return Some(Err(text.error("the row is too long")));
            }
            let end = is_row.then(|| start + reader.position().byte() as usize)?;
            let mut at = text.take_counted(end - text.offset());
            let is_comment = record[0].starts_with('#') && record[0].len() > 1;
            follows_blank |= at.rest().starts_with('\n');
            if !is_comment && !record.iter().all(is_filler) {
                at.peek();
                return Some(Ok(Row { at, fields: fields(&record, separator), follows_blank }));
            }
            follows_blank = true;
        }
    })
}

/// After `, ` a quote does not open a field in CSV, though people mean it to.
fn fields(record: &csv::StringRecord, separator: u8) -> Vec<String> {
    let mut fields: Vec<String> = Vec::new();
    for field in record.iter().map(str::trim) {
        match fields.last_mut() {
            Some(open) if open.starts_with('"') && !open[1..].ends_with('"') => {
                open.push(separator.into());
                open.push_str(field);
            }
            _ => fields.push(field.to_owned()),
        }
    }
    // A column of numbers with a gap in it comes out of data frames as `9.0`.
    fields.iter().map(|field| field.trim_matches('"').trim_end_matches(".0").to_owned()).collect()
}
