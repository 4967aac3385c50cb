//! Translates between a host's lines and the session's typed commands and replies.

pub mod battleship;
mod cloudict;
pub mod contest;
pub mod letters;
mod sau;

use crate::game_request::{GameKind, GameRequest};
use crate::rules::RuleSet;
use crate::session::{Command, Reply};
use crate::settings::{Protocol, Settings};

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

/// The translator for `protocol`. Other hosts have a game of their own, which enters `settings`.
pub fn adopt(protocol: Protocol, settings: &mut Settings) -> Box<dyn Dialect> {
    let dialect: Box<dyn Dialect> = match protocol {
        Protocol::Contest => return Box::new(contest::Contest),
        Protocol::Cloudict => Box::new(cloudict::Cloudict::new(settings)),
        Protocol::Sau => Box::new(sau::Sau::default()),
    };
    let rules = settings.game.rules.or(Some(RuleSet::Standard));
    settings.game = GameRequest::of(GameKind::Connect6);
    settings.game.rules = rules;
    dialect
}

/// The line without its `#` comment and outer blanks. A `#` inside a `key=value` is text.
pub fn without_comment(line: &str) -> &str {
    let mut in_value = false;
    let starts_comment = |sign: char| {
        in_value = sign == '=' || in_value && !sign.is_whitespace();
        sign == '#' && !in_value
    };
    line[..line.find(starts_comment).unwrap_or(line.len())].trim()
}
