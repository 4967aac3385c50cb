//! Translates between a host's lines and the session's typed commands and replies.

pub mod botzone;
mod cloudict;
pub mod contest;
mod dialect;
pub mod gtp;
pub mod letters;
mod sau;

use anyhow::{Result, anyhow};
use clap::ValueEnum;
use serde::{Deserialize, Serialize};

pub use dialect::{Dialect, Refusal};

use crate::base::text::quoted;
use crate::bot::settings::Settings;

macro_rules! protocols {
    ($($name:ident: $dialect:ty, $about:literal;)*) => {
        /// The name of a dialect.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        pub enum Protocol {
            $(#[doc = $about] $name,)*
        }

        impl Protocol {
            /// Begins a conversation, and adds to `settings` what the host takes for granted.
            pub fn open(self, settings: &mut Settings) -> Box<dyn Dialect> {
                match self {
                    $(Self::$name => Box::new(<$dialect>::open(settings)),)*
                }
            }

            fn opens_with(self, line: &str) -> bool {
                match self {
                    $(Self::$name => <$dialect>::opens_with(line),)*
                }
            }
        }
    };
}

protocols! {
    Contest: contest::Contest, "The Samsung DS contest's, which yukmok extends";
    Cloudict: cloudict::Cloudict, "Cloudict's, as ConnectMore speaks it";
    Sau: sau::Sau, "The SAU Game Platform's";
    Botzone: botzone::Botzone, "Botzone's simple interaction";
    BotzoneJson: botzone::Botzone, "Botzone's JSON interaction";
    Gtp: gtp::Gtp, "The Go Text Protocol, as GoGui speaks it";
}

impl Protocol {
    /// The one that the settings name, or else that of a host which opens with `first_line`.
    pub fn choose(settings: &Settings, first_line: &str) -> Result<Self> {
        let mut all = Self::value_variants().iter().copied();
        let Some(name) = settings.protocol.as_ref().filter(|it| !it.eq_ignore_ascii_case("auto"))
        else {
            return Ok(all.find(|it| it.opens_with(first_line)).unwrap_or_default());
        };
        Self::from_str(name, true).map_err(|_| {
            let names: Vec<_> =
                all.flat_map(|it| Some(it.to_possible_value()?.get_name().to_owned())).collect();
            anyhow!("unknown protocol {}: use auto, {}", quoted(name), names.join(", "))
        })
    }
}

#[allow(clippy::derivable_impls, reason = "the macro writes the variants")]
impl Default for Protocol {
    fn default() -> Self {
        Self::Contest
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
            (r##"{"data":"#1"}  # 0.1"##, r##"{"data":"#1"}"##),
            (r#"START opponent="open # x"#, r#"START opponent="open"#),
        ] {
            assert_eq!(without_comment(line), kept);
        }
    }
}
