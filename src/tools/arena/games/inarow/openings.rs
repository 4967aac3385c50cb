//! The set that `--openings` names.

use std::fmt;
use std::fs::File;
use std::io::Read;

use anyhow::{Result, bail, ensure};

use crate::base::random;
use crate::base::text::parse_count;
use crate::inarow::rules::{Cell, Kind, RuleSet, Variant};
use crate::tools::records;

pub enum Openings {
    Random {
        stones: usize,
    },
    /// The checksum goes into the log, so that a match is not resumed with another list.
    Listed {
        list: Vec<Vec<Cell>>,
        checksum: u32,
    },
}

impl Openings {
    pub fn new(set: &str, variant: Variant) -> Result<Self> {
        if let Some(stones) = set.strip_prefix("random:") {
            let stones = parse_count(stones)?;
            check_whole_turns(stones, variant)?;
            return Ok(Self::Random { stones });
        }
        match set {
            "none" => Ok(Self::Random { stones: 0 }),
            "random" => match variant.kind() {
                Kind::Connect6 => Ok(Self::Random { stones: 3 }),
                Kind::TicTacToe => Ok(Self::Random { stones: 2 }),
            },
            "even" | "balanced" => Self::read(shipped(set, variant)?.as_bytes(), variant),
            path => Self::read(File::open(path)?, variant),
        }
    }

    pub fn read(source: impl Read, variant: Variant) -> Result<Self> {
        let list = records::read_openings(source, variant)?;
        let cells = list.iter().flat_map(|stones| stones.iter().enumerate());
        let codes = cells.map(|(place, cell)| (place << 16 | cell.y() << 8 | cell.x()) as u64);
        Ok(Self::Listed { checksum: random::digest(codes) as u32, list })
    }
}

impl fmt::Display for Openings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Random { stones: 0 } => write!(f, "none"),
            Self::Random { stones } => write!(f, "random:{stones}"),
            Self::Listed { list, checksum } => write!(f, "{} listed ({checksum:08x})", list.len()),
        }
    }
}

/// Logs resume from these by their checksums, so a set that has been released never changes.
fn shipped(set: &str, variant: Variant) -> Result<&'static str> {
    let side = (variant.kind() == Kind::Connect6).then_some(variant.width());
    Ok(match (set, side, variant.rules()) {
        ("balanced", Some(19), _) => include_str!("sets/balanced.txt"),
        ("even", Some(19), RuleSet::Contest2017) => include_str!("sets/even-2017.txt"),
        ("even", Some(19), RuleSet::Contest2017Strict) => include_str!("sets/even-2017-strict.txt"),
        ("even", Some(19), RuleSet::Contest2018) => include_str!("sets/even-2018.txt"),
        ("even", Some(19), RuleSet::Standard) => include_str!("sets/even-standard.txt"),
        ("even", Some(15), _) => include_str!("sets/even-15x15.txt"),
        _ => bail!(
            "the sets are for Connect6 on 19x19, and `even` for 15x15 too: use random, or make \
             one with `openings`"
        ),
    })
}

pub fn check_whole_turns(stones: usize, variant: Variant) -> Result<()> {
    let is_whole = stones.saturating_sub(1).is_multiple_of(variant.stones_per_turn());
    ensure!(is_whole, "{stones} stones stop in mid-turn: give an odd number");
    Ok(())
}
