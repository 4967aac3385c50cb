//! The names of the dialects.

use anyhow::{Result, anyhow};
use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use crate::base::text::quoted;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Protocol {
    /// The Samsung DS contest's, which yukmok extends
    #[default]
    Contest,
    /// Cloudict's, as ConnectMore speaks it
    Cloudict,
    /// The SAU Game Platform's
    Sau,
    /// Botzone's simple interaction
    Botzone,
    /// Botzone's JSON interaction
    BotzoneJson,
    /// The Go Text Protocol, as GoGui speaks it
    Gtp,
}

impl Protocol {
    /// `None` for `auto`.
    pub fn named(name: &str) -> Result<Option<Self>> {
        let unknown = |_| {
            let names = "auto, contest, cloudict, sau, botzone or gtp";
            anyhow!("unknown protocol {}: use {names}", quoted(name))
        };
        let is_auto = name.eq_ignore_ascii_case("auto");
        (!is_auto).then(|| Self::from_str(name, true).map_err(unknown)).transpose()
    }
}
