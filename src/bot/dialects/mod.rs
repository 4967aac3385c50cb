//! Translates between a host's lines and the session's typed commands and replies.

pub mod botzone;
mod cloudict;
pub mod contest;
pub mod gtp;
pub mod letters;
mod protocol;
mod sau;

use anyhow::Result;

pub use protocol::Protocol;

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

impl Protocol {
    /// The one that the settings name, or else that of a host which opens with `first_line`.
    pub fn choose(settings: &Settings, first_line: &str) -> Self {
        settings.protocol.unwrap_or(match first_line {
            line if cloudict::opens_with(line) => Self::Cloudict,
            line if sau::opens_with(line) => Self::Sau,
            line if botzone::opens_with(line) => Self::Botzone,
            line if gtp::opens_with(line) => Self::Gtp,
            _ => Self::Contest,
        })
    }

    /// Begins a conversation, and adds to `settings` what the host takes for granted.
    pub fn open(self, settings: &mut Settings) -> Box<dyn Dialect> {
        match self {
            Self::Contest => Box::new(contest::Contest::open(settings)),
            Self::Cloudict => Box::new(cloudict::Cloudict::open(settings)),
            Self::Sau => Box::new(sau::Sau::open(settings)),
            Self::Botzone | Self::BotzoneJson => Box::new(botzone::Botzone::open(settings)),
            Self::Gtp => Box::new(gtp::Gtp::open(settings)),
        }
    }
}

/// The line without its `#` comment and outer blanks. A `#` inside a `key=value` is text, and so
/// is one between the quotes of a `key="long value"` or inside a JSON object.
pub fn without_comment(line: &str) -> &str {
    let is_json = line.trim_start().starts_with(['{', '"']);
    let (mut in_value, mut quoted_until) =
        (false, line.rfind('"').filter(|_| is_json).unwrap_or(0));
    let comment = line.char_indices().find(|&(at, sign)| {
        if at < quoted_until {
            return false;
        }
        if sign == '='
            && let Some(rest) = line[at + 1..].trim_start().strip_prefix('"')
        {
            quoted_until = rest.find('"').map_or(0, |end| line.len() - rest.len() + end + 1);
        }
        in_value = sign == '=' || in_value && !sign.is_whitespace();
        sign == '#' && !in_value
    });
    let is_blank = |sign: char| sign.is_whitespace() || sign.is_control();
    line[..comment.map_or(line.len(), |(at, _)| at)].trim_matches(is_blank)
}

#[cfg(test)]
mod tests {
    use super::without_comment;

    #[test]
    fn a_comment_starts_outside_values_and_quotes() {
        for (line, kept) in [
            ("TURN 1,1#2", "TURN 1,1"),
            ("START opponent=a#1 # x", "START opponent=a#1"),
            (r#"START opponent = "Team #1" size=9 # "x""#, r#"START opponent = "Team #1" size=9"#),
            (r##"{"data":"#1"}  # 0.1"##, r##"{"data":"#1"}"##),
            (r#"START opponent="open # x"#, r#"START opponent="open"#),
        ] {
            assert_eq!(without_comment(line), kept);
        }
    }
}
