//! Results for stdout.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Result;

/// Prints a line. A reader that has had enough, such as `head`, is not an error.
pub fn print(text: impl Display) -> Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// "1 game", "2 games".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
