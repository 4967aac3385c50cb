//! Varied, even starting positions, so that the weights serve every rule set, size and set of blocks.

use anyhow::Result;
use rand::Rng;

use crate::base::random::Random;
use crate::connect6::Evaluator;
use crate::connect6::position::Position;
use crate::inarow::rules::{Cell, CellSet, Game, RuleSet, Variant};
use crate::tools::matches::openings::{add_random_blocks, random_opening};

const SMALLEST_SIZE: usize = 9;
const MOST_STONES: usize = 7;
/// A start is taken if its value is within this many times the number of tries of even.
const SLACK_PER_TRY: f32 = 0.02;

/// Most random starts favour one side so much that the game teaches, and shows, nothing.
pub fn even_start(judge: &mut impl Evaluator, random: &mut Random) -> Result<Game> {
    let rules = RuleSet::ALL[random.random_range(0..RuleSet::ALL.len())];
    let size = match random.random_range(0..100) {
        0..4 => random.random_range(SMALLEST_SIZE..Cell::MAX_SIDE),
        4..34 => 15,
        _ => Cell::MAX_SIDE,
    };
    let blocks = match random.random_range(0..100) {
        0..80 if rules == RuleSet::Standard => 0,
        0..90 => random.random_range(0..=size / 2 + 1),
        _ => random.random_range(size / 2..=3 * size / 2),
    };
    let (stones, mut slack) = (random.random_range(1..=MOST_STONES), 0.0);
    loop {
        let mut game = random_opening(Variant::connect6(size, rules)?, stones, random)?;
        add_random_blocks(&mut game, blocks, size, random)?;
        let evaluation = judge.evaluate(&Position::new(&game), CellSet::EMPTY, &mut Vec::new());
        slack += SLACK_PER_TRY;
        if evaluation.value.abs().max(evaluation.tactics) < slack {
            return Ok(game);
        }
    }
}

/// A game that has gone on for this many stones is taken to be drawn.
pub fn longest_game(variant: Variant) -> usize {
    (variant.cells().len() * 3 / 5).min(160)
}
