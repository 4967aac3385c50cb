//! A program to be judged, and the terms on which it plays.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Not;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use serde::{Deserialize, Serialize};

use crate::bot::dialects::Protocol;

/// One of a match's two programs. Scores are A's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    A,
    B,
}

impl Side {
    pub const ALL: [Self; 2] = [Self::A, Self::B];

    pub const fn index(self) -> usize {
        self as usize
    }
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        Self::ALL[1 - self.index()]
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Entrant {
    pub command: String,
    pub name: Option<String>,
    /// The folder to run in.
    pub dir: Option<PathBuf>,
    pub protocol: Protocol,
    /// Lines to send after each launch.
    pub init: Vec<String>,
    /// The limit on a turn.
    pub time: Option<Seconds>,
    /// The limit on all its turns of one game together.
    pub game_time: Option<Seconds>,
    /// It reads `LimitTime` as a whole number, and has no time until it is told one.
    #[serde(default)]
    pub whole_seconds: bool,
    /// Under Botzone's protocol, it may ask to stay for its next turn.
    #[serde(default)]
    pub keep_running: bool,
}

impl Entrant {
    pub fn label(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.command)
    }

    pub fn reads_whole_seconds(&self) -> bool {
        self.whole_seconds || self.protocol == Protocol::Gtp
    }
}

/// What a program's files held when it played, by the names that its command gives them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Checksums(pub BTreeMap<String, String>);

impl Checksums {
    /// The name of a file that both know, with different contents.
    pub fn difference<'a>(&'a self, other: &Self) -> Option<&'a str> {
        let differs =
            |&(name, sum): &(&String, &String)| other.0.get(name).is_some_and(|it| it != sum);
        self.0.iter().find(differs).map(|(name, _)| name.as_str())
    }
}

/// How long the arena waits, apart from the limit on a turn.
#[derive(Args, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Timeouts {
    /// Seconds to launch and to answer each command that sets up a game; off the turn's clock
    #[arg(long, value_name = "S", default_value = "30")]
    pub launch_time: Seconds,
    /// Seconds after which an unclocked program counts as hung
    #[arg(long, value_name = "S", default_value = "600")]
    pub hang_time: Seconds,
    /// Milliseconds by which a reply may pass its limit; the programs are not told
    #[arg(long, value_name = "MS", default_value_t = 0)]
    pub grace: u32,
}

/// A positive length of time, written as the protocol writes it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seconds(pub f64);

impl Seconds {
    /// To the millisecond, and at least one.
    pub fn rounded_down(time: Duration) -> Self {
        Self(time.as_millis().max(1) as f64 / 1000.0)
    }

    pub fn duration(self) -> Duration {
        Duration::from_secs_f64(self.0)
    }
}

impl fmt::Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Seconds {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
        seconds.map(Self).context("give a number of seconds from 0.001 to 1000000")
    }
}
