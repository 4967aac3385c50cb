//! The position that each pair of games starts from. It depends on the seed and the pair's number
//! alone, so jobs, shards and resumed runs all agree on it.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, bail};
use clap::Args;
use rand::Rng;
use rand::seq::SliceRandom;

use super::openings::Openings;
use crate::base::random;
use crate::base::text::parse_count;
use crate::inarow::rules::{Cell, Game, RuleSet, Variant};
use crate::tools::matches::openings::{add_random_blocks, random_opening};

const ATTEMPTS: usize = 1000;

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
    blocks_within: Option<usize>,
    /// Start each pair from a position, sent with SETUP: even (recommended), balanced, random,
    /// random:STONES, or a file with one list of stones a line
    #[arg(long, value_name = "SET")]
    pub openings: Option<String>,
}

pub struct Starts {
    pub variant: Variant,
    pub blocks: BlockCount,
    pub blocks_within: Option<usize>,
    pub openings: Openings,
    seed: u64,
}

impl Starts {
    pub fn new(variant: Variant, flags: &InarowFlags, seed: u64) -> Result<Self> {
        let set = flags.openings.as_deref().unwrap_or("none");
        let mut openings =
            Openings::new(set, variant).with_context(|| format!("--openings {set}"))?;
        if let Openings::Listed { list, .. } = &mut openings {
            list.shuffle(&mut random::seeded(seed, 0));
        }
        let (blocks, blocks_within) = (flags.blocks.unwrap_or_default(), flags.blocks_within);
        let starts = Self { variant, blocks, blocks_within, openings, seed };
        // Find out now, not in mid-match, whether the most blocks fit.
        starts.position(1, blocks.most)?;
        Ok(starts)
    }

    pub fn has_openings(&self) -> bool {
        !matches!(self.openings, Openings::Random { stones: 0 })
    }

    pub fn of_pair(&self, pair: u32) -> Result<Game> {
        self.position(pair, self.blocks.least)
    }

    fn position(&self, pair: u32, least_blocks: usize) -> Result<Game> {
        let mut random = random::seeded(self.seed, pair.into());
        for _ in 0..ATTEMPTS {
            let mut game = match &self.openings {
                &Openings::Random { stones } => random_opening(self.variant, stones, &mut random)?,
                Openings::Listed { list, .. } => {
                    Game::from_cells(self.variant, &[], &list[pair as usize % list.len()])?
                }
            };
            let count = random.random_range(least_blocks..=self.blocks.most);
            let radius = self.blocks_within.unwrap_or(Cell::MAX_SIDE);
            add_random_blocks(&mut game, count, radius, &mut random)?;
            if is_open_with_blocks_first(&game) {
                return Ok(game);
            }
        }
        bail!("the opening makes six with so many blocks")
    }
}

/// Programs are told of the blocks before the stones. Under the 2018 rules a stone of the opening
/// could then complete a six with them.
fn is_open_with_blocks_first(game: &Game) -> bool {
    let blocks: Vec<Cell> = game.board().blocks().into_iter().collect();
    let stones: Vec<Cell> = game.stones().map(|(_, cell)| cell).collect();
    Game::from_cells(game.variant(), &blocks, &stones).is_ok_and(|game| game.outcome().is_none())
}

/// How many blocks a pair of games gets.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct BlockCount {
    least: usize,
    most: usize,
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
