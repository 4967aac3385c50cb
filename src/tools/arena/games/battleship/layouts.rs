//! A user's own layouts for `shoot`: a fleet on each line, as `PLACE` answers.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::base::random::digest;
use crate::battleship::rules::{Fleet, Variant, parse_ships};
use crate::bot::dialects::without_comment;
use crate::tools::records::text_file;

pub fn read(path: &Path, variant: &Variant) -> Result<Vec<Fleet>> {
    let read = || {
        let mut fleets = Vec::new();
        for (number, line) in (1..).zip(text_file::read(File::open(path)?)?.lines()) {
            // A spreadsheet may have quoted the ships, and put commas or semicolons between them.
            let line = without_comment(line.trim()).replace("\",\"", " ").replace([';', '"'], " ");
            if !line.trim().is_empty() {
                let fleet = parse_ships(&line).and_then(|ships| Fleet::new(variant, &ships));
                fleets.push(fleet.with_context(|| format!("line {number}"))?);
            }
        }
        ensure!(!fleets.is_empty(), "there is no layout in it");
        Ok(fleets)
    };
    read().with_context(|| format!("--layouts {}", path.display()))
}

/// Their count and checksum, for the log, so that a run is not resumed with another list.
pub fn describe(fleets: &[Fleet]) -> String {
    let text: String = fleets.iter().map(|fleet| format!("{fleet}\n")).collect();
    format!("{} listed ({:08x})", fleets.len(), digest(text.bytes().map(u64::from)) as u32)
}
