//! Translates between a host's lines and the session's typed commands and replies.

pub mod botzone;
mod cloudict;
pub mod contest;
mod dialect;
pub mod gtp;
pub mod letters;
mod protocol;
mod sau;

pub use dialect::{Dialect, Refusal};
pub use protocol::Protocol;

use crate::bot::settings::Settings;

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
