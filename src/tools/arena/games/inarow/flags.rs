//! The flags that choose a game of stones, and the positions that it starts from.

use std::fmt;
use std::str::FromStr;

use anyhow::{Result, bail};
use clap::Args;

use crate::base::text::parse_count;
use crate::inarow::rules::RuleSet;

#[derive(Args, Default, PartialEq)]
pub struct InarowFlags {
    /// Connect6's rules: 2017, 2017-strict, 2018 or standard [default: 2017, or standard with any
    /// protocol but the contest's]
    #[arg(long)]
    pub rules: Option<RuleSet>,
    /// How many in a row win tic-tac-toe [default: 3]
    #[arg(long)]
    pub k: Option<usize>,
    /// Random blocks for each pair of games: a number, or a range such as 0-6
    #[arg(long, value_name = "N")]
    pub blocks: Option<BlockCount>,
    /// Keep the blocks this near the centre, where they change the game
    #[arg(long, value_name = "CELLS", requires = "blocks")]
    pub blocks_within: Option<usize>,
    /// Start each pair from a position, sent with SETUP: even (recommended), balanced, random,
    /// random:STONES, or a file with one list of stones a line
    #[arg(long, value_name = "SET")]
    pub openings: Option<String>,
}

/// How many blocks a pair of games gets.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct BlockCount {
    pub least: usize,
    pub most: usize,
}

impl FromStr for BlockCount {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (least, most) = text.split_once('-').unwrap_or((text, text));
        match (parse_count(least), parse_count(most)) {
            (Ok(least), Ok(most)) if least <= most => Ok(Self { least, most }),
            _ => bail!("give a number, or a range such as 0-6"),
        }
    }
}

impl fmt::Display for BlockCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { least, most } = self;
        if least == most { write!(f, "{most}") } else { write!(f, "{least}-{most}") }
    }
}
