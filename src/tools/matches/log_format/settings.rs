//! Everything that defines a match. The log stores it, under the names of the flags.

use std::num::NonZeroU32;
use std::str::FromStr;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::entrant::{Entrant, Side, Timeouts};
use super::terms::GameTerms;
use crate::tools::matches::stats::Sprt;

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
    /// Where the match is part of a tournament.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pairing: Option<Pairing>,
    pub sprt: Option<Sprt>,
    /// Whether each game gets fresh processes.
    pub restart: bool,
    #[serde(flatten)]
    pub timeouts: Timeouts,
}

/// One of a tournament's matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Pairing {
    /// From 1.
    pub number: NonZeroU32,
    pub of: u32,
}

impl MatchSettings {
    pub fn entrant(&self, side: Side) -> &Entrant {
        [&self.a, &self.b][side.index()]
    }

    pub fn title(&self) -> String {
        format!("{} against {}", self.a.label(), self.b.label())
    }

    /// The match's index among those of its run.
    pub fn index(&self) -> usize {
        self.pairing.map_or(0, |pairing| pairing.number.get() as usize - 1)
    }

    /// The games that this run is to play, numbered from 1. A shard gets whole pairs.
    pub fn game_numbers(&self) -> impl Iterator<Item = u32> + use<> {
        let Shard { index, count } = self.shard.unwrap_or(Shard { index: 1, count: 1 });
        // Pairs are dealt to the shards like cards. Each pairing starts one shard further on, so
        // that a tournament of very short matches is still spread over all of them.
        let (count, dealt) = (count as usize, self.index() % count as usize);
        let first = ((index as usize - 1 + count - dealt) % count) as u32 + 1;
        let pairs = (first..=self.games / 2).step_by(count);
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
