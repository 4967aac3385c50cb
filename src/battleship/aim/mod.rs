//! Chooses the shot that shortens the game, given where the ships are likely to be.
//!
//! A small network scores each cell from its [`features`]. It was fitted to the length of whole
//! games, so it gives up a likelier hit where a miss elsewhere would be worth more.

pub mod features;
pub mod hunt;
pub mod network;

use std::sync::LazyLock;

use rand::Rng;

use self::features::{FEATURES, Survey};
use super::inference::Density;
use super::rules::{Board, Cell};
use crate::base::random::Random;

pub const HIDDEN: usize = 24;
pub type Policy = network::Network<FEATURES, HIDDEN, 1>;

pub static POLICY: LazyLock<Policy> = LazyLock::new(|| {
    Policy::parse(include_str!("policy.txt")).expect("the shipped policy is whole")
});

/// Scores this close are a tie. Breaking ties at random keeps the opening from being foreseen.
const TIE: f32 = 1e-4;

/// `None` if no open cell has any chance.
pub fn best_shot(density: &Density, board: Board, random: &mut Random) -> Option<Cell> {
    let candidates = Survey::new(density, board).candidates().into_iter();
    let scored = candidates.map(|(cell, features)| {
        (cell, POLICY.outputs(&features)[0] + TIE * random.random::<f32>())
    });
    scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell)
}
