//! The set that `--openings` names.

use std::fmt;
use std::fs::File;
use std::io::Read;

use anyhow::{Result, ensure};

use crate::base::random;
use crate::base::text::parse_count;
use crate::inarow::rules::{Cell, Kind, RuleSet, Variant};
use crate::tools::records;

pub enum Openings {
    Random {
        stones: usize,
    },
    /// The checksum lets a resumed match notice an edited list, and not mind a moved one.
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
            "random" => Ok(Self::Random {
                stones: match variant.kind() {
                    Kind::Connect6 => 3,
                    Kind::TicTacToe => 2,
                },
            }),
            "even" | "balanced" => {
                let is_full_size = variant == Variant::full_connect6(variant.rules());
                ensure!(
                    is_full_size,
                    "the set is for Connect6 on 19x19: use random, or make one with `openings`"
                );
                Self::read(shipped(set, variant.rules()).as_bytes(), variant)
            }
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
fn shipped(set: &str, rules: RuleSet) -> &'static str {
    match (set, rules) {
        ("balanced", _) => include_str!("sets/balanced.txt"),
        (_, RuleSet::Contest2017) => include_str!("sets/even-2017.txt"),
        (_, RuleSet::Contest2017Strict) => include_str!("sets/even-2017-strict.txt"),
        (_, RuleSet::Contest2018) => include_str!("sets/even-2018.txt"),
        (_, RuleSet::Standard) => include_str!("sets/even-standard.txt"),
    }
}

pub fn check_whole_turns(stones: usize, variant: Variant) -> Result<()> {
    let is_whole = stones.saturating_sub(1).is_multiple_of(variant.stones_a_turn());
    ensure!(is_whole, "{stones} stones stop in mid-turn: give an odd number");
    Ok(())
}
