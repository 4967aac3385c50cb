//! Everything that defines a match. The log stores it, under the names of the flags.

use std::str::FromStr;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::entrant::{Entrant, Side, Timeouts};
use super::terms::GameTerms;
use crate::tools::stats::Sprt;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchSettings {
    #[serde(flatten)]
    pub terms: GameTerms,
    pub a: Entrant,
    pub b: Entrant,
    /// The length of the whole match, over all shards.
    pub games: u32,
    pub seed: u64,
    pub shard: Option<Shard>,
    pub sprt: Option<Sprt>,
    /// Whether each game gets fresh processes.
    pub restart: bool,
    #[serde(flatten)]
    pub timeouts: Timeouts,
}

impl MatchSettings {
    pub fn entrant(&self, side: Side) -> &Entrant {
        [&self.a, &self.b][side.index()]
    }

    /// The games that this run is to play, numbered from 1. A shard gets whole pairs.
    pub fn game_numbers(&self) -> impl Iterator<Item = u32> + use<> {
        let Shard { index, count } = self.shard.unwrap_or(Shard { index: 1, count: 1 });
        let pairs = (index..=self.games / 2).step_by(count as usize);
        pairs.flat_map(|pair| [2 * pair - 1, 2 * pair])
    }
}

/// Part `index` of `count`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    index: u32,
    count: u32,
}

impl FromStr for Shard {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let parse = || {
            let (index, count) = text.split_once('/')?;
            let (index, count) = (index.parse().ok()?, count.parse().ok()?);
            (1..=count).contains(&index).then_some(Self { index, count })
        };
        parse().context("write a shard as I/N, with I from 1 to N")
    }
}

impl TryFrom<String> for Shard {
    type Error = anyhow::Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        format!("{}/{}", shard.index, shard.count)
    }
}
