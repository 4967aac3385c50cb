//! The format of the arena's logs, for the arena and for the readers of records.
//!
//! A log is JSON Lines. Each line holds a version, the settings and one game, and so stands alone:
//! logs can be joined, split and filtered with any tool.

mod entrant;
mod fault;
mod game;
mod settings;
mod terms;

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::entrant::{Checksums, Entrant, Seconds, Side, Timeouts};
pub use self::fault::{Fault, FaultKind, printable};
pub use self::game::{Moves, Play, PlayedGame, ShotFleet, pair_of};
pub use self::settings::{MatchSettings, Pairing, Shard};
pub use self::terms::{BattleshipTerms, GameTerms, InarowTerms};

const VERSION: u32 = 1;

/// One game, and the settings that it was played under. `shoot` has types of its own for both.
#[derive(Serialize, Deserialize)]
pub struct LogLine<S = MatchSettings, G = PlayedGame> {
    version: u32,
    #[serde(rename = "match")]
    pub settings: S,
    pub game: G,
    /// The files of each program: A's and B's, or the shooter's and the hider's.
    #[serde(default)]
    pub files: Vec<Checksums>,
}

impl<S, G> LogLine<S, G> {
    pub fn new(settings: S, game: G, files: Vec<Checksums>) -> Self {
        Self { version: VERSION, settings, game, files }
    }
}

impl<S: DeserializeOwned, G: DeserializeOwned> LogLine<S, G> {
    pub fn parse(line: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        const FOREIGN: &str = "not a game of an arena log";
        let Versioned { version } = serde_json::from_str(line).context(FOREIGN)?;
        ensure!(version == VERSION, "it has version {version}, and this yukmok reads {VERSION}");
        serde_json::from_str(line).context(FOREIGN)
    }
}
