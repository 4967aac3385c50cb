//! The hand-set threat-pattern weighting.

use super::evaluator::{Evaluator, relevant_cells};
use super::position::Position;
use crate::base::math;
use crate::inarow::rules::line::{self, Crossing};
use crate::inarow::rules::{Cell, CellSet, Color};
use crate::inarow::search::{Evaluation, Rated};

/// A line's worth by how many of its live windows hold at least one, two and three stones. One
/// window is a closed shape; the third and later ones add little to an open one.
const WEIGHTS: [[u8; 7]; 3] =
    [[0, 2, 4, 6, 8, 9, 10], [0, 10, 16, 21, 24, 24, 24], [0, 10, 20, 26, 26, 26, 26]];
const DEFENCE_SHARE: f32 = 0.85;
const PRIOR_SHARPNESS: f32 = 0.11;
/// The mover's shapes count for more, since it uses them first.
const INITIATIVE: [f32; 2] = [1.0, 1.3];
const VALUE_SCALE: f32 = 0.007;
/// Just enough chance of a short win for the solver to glance at every leaf.
const TACTICS: f32 = 0.18;

/// [`WEIGHTS`] by the six bits of the windows around a cell.
static WEIGHT_OF_WINDOWS: [[u8; 64]; 3] = {
    let mut table = [[0; 64]; 3];
    let mut index = 0;
    while index < 3 * 64 {
        let (stones, starts) = (index / 64, index % 64);
        table[stones][starts] = WEIGHTS[stones][usize::count_ones(starts) as usize];
        index += 1;
    }
    table
};

/// One line's part of [`potential`], from its windows with at least one, two and three stones.
pub fn line_weight(windows: [usize; 3]) -> u16 {
    WEIGHTS.iter().zip(windows).map(|(weights, count)| u16::from(weights[count])).sum()
}

/// How much a stone of `color`'s on the empty `cell` adds to its shapes.
#[inline]
pub fn potential(position: &Position, color: Color, cell: Cell) -> u32 {
    let mut sum = 0;
    for Crossing { line, offset } in line::through(cell) {
        let starts = position.windows(color, line).started_around(offset);
        for (weights, starts) in WEIGHT_OF_WINDOWS.iter().zip(starts) {
            sum += u32::from(weights[starts]);
        }
    }
    sum
}

/// Rates cells by [`potential`] for attack and defence together, and the position by its shapes.
#[derive(Clone, Copy)]
pub struct Patterns;

impl Evaluator for Patterns {
    fn evaluate(
        &mut self,
        position: &Position,
        moves: CellSet,
        rated: &mut Vec<Rated>,
    ) -> Evaluation {
        let mover = position.mover();
        rated.extend((moves & relevant_cells(position)).into_iter().map(|cell| {
            let attack = potential(position, mover, cell) as f32;
            let defence = potential(position, !mover, cell) as f32;
            Rated { cell, logit: PRIOR_SHARPNESS * (attack + DEFENCE_SHARE * defence) }
        }));
        let initiative = INITIATIVE[position.stones_left() - 1];
        let lead = initiative * shapes(position, mover) - shapes(position, !mover);
        Evaluation { tactics: TACTICS, ..Evaluation::of(math::tanh(VALUE_SCALE * lead)) }
    }
}

/// The worth of all `color`'s twos and longer shapes.
fn shapes(position: &Position, color: Color) -> f32 {
    let worth = |line| {
        let windows = position.windows(color, line);
        let count = |stones| (windows.at_least(stones).count_ones() as usize).min(6);
        u32::from(WEIGHTS[1][count(2)] + WEIGHTS[2][count(3)])
    };
    position.lines_with(color, 2).map(worth).sum::<u32>() as f32
}
