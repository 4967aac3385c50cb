//! The frame of a self-contained page, and the only two ways for text to get into one.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use crate::base::files;

/// Nothing is fetched, whatever ends up in the page.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

/// A whole page around `body`, which is HTML.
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
{body}
</html>
"#
    )
}

/// Text, made safe between tags and in quoted attributes.
pub fn escape(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;")];
    entities.into_iter().fold(text.to_owned(), |text, (sign, entity)| text.replace(sign, entity))
}

/// An element with this `id` that holds `value` as JSON, for a script to parse.
pub fn data(id: &str, value: &impl Serialize) -> Result<String> {
    let json = serde_json::to_string(value)?.replace('<', r"\u003c");
    Ok(format!(r#"<script type="application/json" id="{id}">{json}</script>"#))
}

/// A table of texts.
pub fn table(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let headings: String = headings.iter().map(|text| format!("<th>{}", escape(text))).collect();
    let cells = |row: Vec<String>| -> String {
        row.iter().map(|text| format!("<td>{}", escape(text))).collect()
    };
    let rows: String = rows.into_iter().map(|row| format!("<tr>{}\n", cells(row))).collect();
    format!("<div class=\"scroll\"><table><thead><tr>{headings}<tbody>{rows}</table></div>\n")
}

/// Writes the page, unless that would destroy one of the `logs` it was made from.
pub fn write(path: &Path, page: &str, logs: &[PathBuf]) -> Result<()> {
    let is_target = |log: &PathBuf| files::are_same(log, path);
    ensure!(!logs.iter().any(is_target), "{} is one of the logs", path.display());
    fs::write(path, page).with_context(|| format!("cannot write {}", path.display()))
}
