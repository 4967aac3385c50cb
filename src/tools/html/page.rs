//! The frame of a self-contained page, and the ways for text to get into one.

use std::io::Write;

use anyhow::Result;

use crate::os::output::{FileKind, Output};

pub const PAGE: FileKind = FileKind {
    name: "a page",
    begins: |start| {
        let start = start.to_ascii_lowercase();
        start.starts_with(b"<!doctype html") || start.starts_with(b"<html")
    },
};

/// Nothing is fetched, whatever ends up in the page.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

/// A whole page around `body`, which is HTML. A longer one is better streamed with [`write`].
pub fn document(title: &str, body: &str) -> String {
    let (title, style) = (escape(title), include_str!("page.css"));
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{style}</style>
<h1>{title}</h1>
{body}"#
    )
}

/// Writes a page as `body` produces it.
pub fn write(
    output: &Output,
    title: &str,
    body: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    output.write_with(|out| {
        out.write_all(document(title, "").as_bytes())?;
        body(out)
    })
}

/// Text, made safe between tags and in quoted attributes.
pub fn escape(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;")];
    entities.into_iter().fold(text.to_owned(), |text, (sign, entity)| text.replace(sign, entity))
}

/// A table of texts.
pub fn table(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    html_table(headings, rows.into_iter().map(|row| row.iter().map(|it| escape(it)).collect()))
}

/// A table whose cells are HTML already.
pub fn html_table(headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let headings: String = headings.iter().map(|text| format!("<th>{}", escape(text))).collect();
    let rows: String = rows.map(|row| format!("<tr><td>{}\n", row.join("<td>"))).collect();
    format!("<div class=\"scroll\"><table><thead><tr>{headings}<tbody>{rows}</table></div>\n")
}
