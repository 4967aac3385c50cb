//! Results for stdout.

use std::fmt::{self, Display};
use std::io::{self, Write};

use anyhow::Result;

/// Headings and their texts, for the terminal and the page alike.
pub struct Rows(pub Vec<(&'static str, String)>);

impl Display for Rows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.0.iter().map(|(heading, _)| heading.len()).max().unwrap_or(0);
        let lines = self.0.iter().map(|(heading, text)| format!("{heading:width$}  {text}"));
        f.write_str(&lines.collect::<Vec<_>>().join("\n"))
    }
}

/// Prints a line. A reader that has had enough, such as `head`, is not an error.
pub fn print(text: impl Display) -> Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
