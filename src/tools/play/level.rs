//! How hard the bot tries.

use std::str::FromStr;

use anyhow::{Context, Result};

use crate::base::text::quoted;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    Beginner = 1,
    Easy,
    Medium,
    Hard,
    #[default]
    Full,
}

impl Level {
    pub const ALL: [Self; 5] = [Self::Beginner, Self::Easy, Self::Medium, Self::Hard, Self::Full];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Beginner => "beginner",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Full => "full",
        }
    }
}

impl FromStr for Level {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_named = |&level: &Self| {
            level.name().eq_ignore_ascii_case(text) || text.parse() == Ok(level as u8)
        };
        Self::ALL
            .into_iter()
            .find(is_named)
            .with_context(|| format!("{} is no level: use 1 (beginner) to 5 (full)", quoted(text)))
    }
}
