//! `yukmok bench`: speed on fixed work.

mod battleship;
mod connect6;

use std::io::{self, Write};

use anyhow::Result;

use crate::bot::settings::Settings;

/// Prints one figure a line, as `name: value`.
pub fn run(settings: &Settings) -> Result<()> {
    let out = &mut io::stdout().lock();
    connect6::run(settings, out)?;
    battleship::run(out)?;
    Ok(out.flush()?)
}
