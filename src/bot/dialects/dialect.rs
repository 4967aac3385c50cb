//! What every dialect does.

use anyhow::Result;

use crate::bot::session::{Command, Reply};
use crate::bot::settings::Settings;
use crate::inarow::notation::Point;

/// One host's way of speaking. It only translates.
pub trait Dialect {
    /// Begins a conversation, and adds to `settings` what this host takes for granted.
    fn open(settings: &mut Settings) -> Self
    where
        Self: Sized;

    /// The commands in a line that has lost its comment and is not empty. Only the last reply
    /// is sent.
    fn parse(&mut self, line: &str) -> Result<Vec<Command>, Refusal>;

    /// The reply's lines, without the last line end.
    fn render(&self, reply: &Reply) -> Option<String>;

    /// Whether the lines so far are only part of a request.
    fn is_in_mid_request(&self) -> bool {
        false
    }

    /// What tells the host of a refusal, where the dialect has a way.
    fn render_refusal(&self, _refusal: &Refusal) -> Option<String> {
        None
    }

    /// How a message about the host's `line` writes a cell. `None` leaves it as `x,y`.
    fn spell(&self, _x: usize, _y: usize, _line: &str) -> Option<String> {
        None
    }

    /// The stones in a reply that the bot gave, for the readers of transcripts.
    fn parse_turn(&self, reply: &str) -> Result<Vec<Point>>;

    /// Whether the host reads stderr and stdout from one pipe, so that notes must be dropped.
    fn shares_stderr(&self) -> bool {
        false
    }

    fn line_end(&self) -> &'static str {
        "\n"
    }
}

/// Why a line gave no command.
#[derive(Debug)]
pub enum Refusal {
    /// Its first word is no command.
    Unknown,
    /// A known command is malformed, and the host is told so.
    Malformed(anyhow::Error),
    /// A command that never has a reply is malformed, so only stderr can say so.
    Unanswerable(anyhow::Error),
}

impl From<anyhow::Error> for Refusal {
    fn from(cause: anyhow::Error) -> Self {
        Self::Malformed(cause)
    }
}
