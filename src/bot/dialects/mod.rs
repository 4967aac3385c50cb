//! Translates between a host's lines and the session's typed commands and replies.

pub mod battleship;
mod cloudict;
pub mod contest;
pub mod letters;
mod sau;

use crate::bot::session::{Command, Reply};
use crate::bot::settings::{Protocol, Settings};

/// One host's way of speaking. It only translates.
pub trait Dialect {
    /// The commands in a line that has lost its comment and is not empty. Only the last one's
    /// reply is sent.
    fn parse(&mut self, line: &str) -> Result<Vec<Command>, Refusal>;

    /// The reply's lines, without the last line end.
    fn render(&self, reply: &Reply) -> Option<String>;

    /// The line that tells the host of an error, where the dialect has one.
    fn render_error(&self, _cause: &anyhow::Error) -> Option<String> {
        None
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

/// The protocol of a host that opens with this line.
pub fn recognise(first_line: &str) -> Protocol {
    if sau::opens_with(first_line) {
        Protocol::Sau
    } else if cloudict::opens_with(first_line) {
        Protocol::Cloudict
    } else {
        Protocol::Contest
    }
}

/// The translator for `protocol`.
pub fn dialect(protocol: Protocol, settings: &Settings) -> Box<dyn Dialect> {
    match protocol {
        Protocol::Contest => Box::new(contest::Contest),
        Protocol::Cloudict => Box::new(cloudict::Cloudict::new(settings)),
        Protocol::Sau => Box::new(sau::Sau::default()),
    }
}

/// The line without its `#` comment and outer blanks. A `#` inside a `key=value` is text, and so
/// is one between the quotes of a `key="long value"`.
pub fn without_comment(line: &str) -> &str {
    let (mut in_value, mut quoted_until) = (false, 0);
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
    line[..comment.map_or(line.len(), |(at, _)| at)].trim()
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
            (r#"START opponent="open # x"#, r#"START opponent="open"#),
        ] {
            assert_eq!(without_comment(line), kept);
        }
    }
}
