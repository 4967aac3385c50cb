//! The names of the dialects, and what each implies.

use std::str::FromStr;

use anyhow::{Result, bail};

use super::Settings;
use crate::base::text::quoted;
use crate::bot::game_request::{GameKind, GameRequest};
use crate::inarow::rules::RuleSet;

/// A host's protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Contest,
    Cloudict,
    Sau,
}

impl Protocol {
    /// Adds to `settings` what this host takes for granted.
    pub fn complete(self, settings: &mut Settings) {
        if self == Self::Contest {
            // Its judge need not send the limit, which holds beside any `--game-time`.
            settings.time.get_or_insert(Settings::DEFAULT_TIME);
        } else {
            let rules = settings.game.rules.or(Some(RuleSet::Standard));
            settings.game = GameRequest { rules, ..GameRequest::of(GameKind::Connect6) };
        }
    }
}

impl FromStr for Protocol {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Self> {
        Ok(match name.to_ascii_lowercase().as_str() {
            "contest" => Self::Contest,
            "cloudict" => Self::Cloudict,
            "sau" => Self::Sau,
            _ => bail!("unknown protocol {}: use auto, contest, cloudict or sau", quoted(name)),
        })
    }
}
