//! The ways in which a program loses a game without being outplayed.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::base::text::shortened;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FaultKind {
    /// It answered after its time was up.
    Late,
    /// It did not answer at all.
    Hang,
    /// It ended, or closed its stdout.
    Crash,
    /// It answered with an `ERROR` line.
    Refusal,
    /// The answer could not be read.
    Malformed,
    /// The answer breaks the rules.
    Illegal,
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Fault {
    pub kind: FaultKind,
    pub cause: String,
    /// The end of the conversation: `>` sent, `<` received, `!` from stderr.
    pub last_lines: Vec<String>,
}

impl Fault {
    pub fn new(kind: FaultKind, cause: impl fmt::Display) -> Self {
        Self { kind, cause: cause.to_string(), last_lines: Vec::new() }
    }

    /// For a `reply` that is not the `wanted` kind of thing.
    pub fn unexpected(reply: &str, wanted: &str) -> Self {
        let refuses = reply.to_ascii_uppercase().starts_with("ERROR");
        let kind = if refuses { FaultKind::Refusal } else { FaultKind::Malformed };
        Self::new(kind, format!("answered \"{}\" instead of {wanted}", printable(reply)))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.kind, self.cause)?;
        self.last_lines.iter().try_for_each(|line| write!(f, "\n    {line}"))
    }
}

/// A program's words, cut short and with nothing in them that a terminal would obey.
pub fn printable(text: &str) -> String {
    let shown = |sign: char| match sign.is_control() {
        true => sign.escape_default().to_string(),
        false => sign.to_string(),
    };
    shortened(text, 160).chars().map(shown).collect()
}
