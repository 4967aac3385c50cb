//! The names of the dialects.

use std::str::FromStr;

use anyhow::{Result, bail};

use crate::text::quoted;

/// A host's protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Contest,
    Cloudict,
    Sau,
}

impl FromStr for Protocol {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Self> {
        Ok(match name.to_ascii_lowercase().as_str() {
            "contest" | "samsung" | "yukmok" => Self::Contest,
            "cloudict" | "connectmore" => Self::Cloudict,
            "sau" => Self::Sau,
            _ => bail!("unknown protocol {}: use auto, contest, cloudict or sau", quoted(name)),
        })
    }
}
