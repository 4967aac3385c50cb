//! Chooses the shot that shortens the game, given where the ships are likely to be.
//!
//! A small network scores each cell from its [`features`]. It was fitted to the length of whole
//! games, so it gives up a likelier hit where a miss elsewhere would be worth more.

pub mod features;
pub mod hunt;
pub mod network;

use std::sync::LazyLock;

use anyhow::{Context, Result};
use rand::Rng;

use self::features::{FEATURES, Prospects};
use super::grid::Grid;
use super::inference::{Density, Prior};
use super::rules::{Board, Cell, Chart};
use crate::base::budget::Budget;
use crate::base::random::Random;

pub const HIDDEN: usize = 24;
pub type Policy = network::Network<FEATURES, HIDDEN, 1>;

pub static POLICY: LazyLock<Policy> = LazyLock::new(|| {
    Policy::parse(include_str!("policy.txt")).expect("the shipped policy is whole")
});

/// Scores this close are a tie. Breaking ties at random keeps the opening from being foreseen.
const TIE: f32 = 1e-4;

/// An open cell, with the chance that a shot there hits.
#[derive(Clone, Copy, Debug)]
pub struct RatedShot {
    pub cell: Cell,
    pub chance: f32,
}

/// `None` if no open cell has any chance.
pub fn best_shot(density: &Density, board: Board, random: &mut Random) -> Option<Cell> {
    scores(density, board, random).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell)
}

/// Every open cell, best first, against a fleet that was placed at random.
pub fn rate_shots(chart: &Chart, budget: Budget, random: &mut Random) -> Result<Vec<RatedShot>> {
    let density = Density::infer(chart, &Prior::random(chart.variant()), budget, random);
    rank(density, chart, random)
}

/// Every open cell: those that the policy scores in its order, then the rest by their chance.
pub fn rank(
    density: Option<Density>,
    chart: &Chart,
    random: &mut Random,
) -> Result<Vec<RatedShot>> {
    let density = density.context("no layout was found that explains the results")?;
    let (chances, mut score) = (density.hit_chances(), Grid::from_fn(chart.board(), |_| f32::MIN));
    scores(&density, chart.board(), random).for_each(|(cell, value)| score[cell] = value);
    let rated = |cell| RatedShot { cell, chance: chances[cell].min(1.0) };
    let mut shots: Vec<RatedShot> = chart.open_cells().map(rated).collect();
    // Reversed afterwards, so that a tie goes the same way as in `best_shot`.
    shots.sort_by(|a, b| {
        score[a.cell].total_cmp(&score[b.cell]).then(a.chance.total_cmp(&b.chance))
    });
    shots.reverse();
    Ok(shots)
}

fn scores(
    density: &Density,
    board: Board,
    random: &mut Random,
) -> impl Iterator<Item = (Cell, f32)> {
    Prospects::new(density, board)
        .candidates()
        .into_iter()
        .map(|(cell, features)| (cell, POLICY.outputs(&features)[0] + TIE * random.random::<f32>()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_policy_of_version_1_is_read_whole_and_a_later_one_is_refused() {
        let stored = include_str!("../../../tests/fixtures/battleship-policy-v1.txt");
        let written = Policy::parse(stored).unwrap().to_string();
        assert!(written.lines().skip(2).eq(stored.lines().skip(1)));
        assert!(Policy::parse(&written).is_ok());
        assert!(Policy::parse(&written.replace("policy 1", "policy 2")).is_err());
    }
}
