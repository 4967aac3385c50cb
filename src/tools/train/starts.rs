//! Varied starting positions, so that the weights serve every rule set, size and set of blocks.

use anyhow::Result;
use rand::Rng;

use crate::base::random::Random;
use crate::inarow::rules::{Cell, Game, RuleSet, Variant};
use crate::tools::openings::{add_random_blocks, random_opening};

const SMALLER_BOARD_SHARE: f64 = 0.15;
const SMALLEST_SIZE: usize = 9;
const MOST_STONES: usize = 4;

pub fn random_start(random: &mut Random) -> Result<Game> {
    let rules = RuleSet::ALL[random.random_range(0..RuleSet::ALL.len())];
    let is_smaller = random.random_bool(SMALLER_BOARD_SHARE);
    let size = if is_smaller {
        random.random_range(SMALLEST_SIZE..Cell::MAX_SIDE)
    } else {
        Cell::MAX_SIDE
    };
    let stones = random.random_range(1..=MOST_STONES);
    let mut game = random_opening(Variant::connect6(size, rules)?, stones, random)?;
    let has_blocks = rules != RuleSet::Standard || random.random_bool(0.2);
    let blocks = if has_blocks { random.random_range(0..=size / 2) } else { 0 };
    add_random_blocks(&mut game, blocks, size, random)?;
    Ok(game)
}
