//! The last layers, which see the whole board. They run once a position, so they stay in floating
//! point; the order of every sum is fixed, which makes the results the same on every processor.

use bytemuck::{Pod, Zeroable};

use super::CHANNELS;
use super::features::CONTEXTS;
use crate::base::math;
use crate::inarow::search::Evaluation;

pub const HIDDEN: usize = 64;
/// Keeps the sum over the sites near the size of one channel.
pub const SUM_SCALE: f32 = 1.0 / 32.0;

/// Each channel's scaled sum over the sites, then each channel's maximum.
pub type Pooled = [f32; 2 * CHANNELS];

/// The network's judgement of a position, as logits. The constants below name them.
pub type Outputs = [f32; 5];
/// The mover's expected score, if a search chose the last stones.
pub const SCORE: usize = 0;
/// The chance that the solver finds the mover a short win.
pub const TACTICS: usize = 1;
/// The expected error in the score.
pub const ERROR: usize = 2;
/// The chance of a draw, as a share of the most that the score allows.
pub const DRAW: usize = 3;
/// What the score gains at a new leaf of a search, whose last stones nothing has checked.
pub const LEAF_SHIFT: usize = 4;

/// What the outputs say of a new leaf.
#[inline(always)]
pub fn evaluation(mut outputs: Outputs) -> Evaluation {
    outputs[SCORE] += outputs[LEAF_SHIFT];
    let [score, tactics, error, draw, _] = outputs.map(math::sigmoid);
    let value = 2.0 * score - 1.0;
    Evaluation { value, tactics, error, draw: draw * (1.0 - value.abs()) }
}

/// The head's parameters. A matrix has one row an input.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Head {
    pub board: [[f32; HIDDEN]; 2 * CHANNELS],
    pub board_bias: [[f32; HIDDEN]; CONTEXTS],
    pub policy: [[f32; CHANNELS]; HIDDEN],
    pub policy_bias: [f32; CHANNELS],
    pub judge: [[f32; CHANNELS]; HIDDEN],
    pub judge_bias: [f32; CHANNELS],
    pub outputs: [Outputs; CHANNELS],
    pub output_bias: Outputs,
}

/// The head's results for one position.
pub struct Outlook {
    /// A site's logit is this times its channels, so what matters in a cell depends on the board.
    pub policy: [f32; CHANNELS],
    pub outputs: Outputs,
}

impl Head {
    #[inline(always)]
    pub fn board_layer(&self, pooled: &Pooled, context: usize) -> [f32; HIDDEN] {
        rectified(affine(pooled, &self.board, self.board_bias[context]))
    }

    #[inline(always)]
    pub fn judge_layer(&self, board: &[f32; HIDDEN]) -> [f32; CHANNELS] {
        rectified(affine(board, &self.judge, self.judge_bias))
    }

    #[inline(always)]
    pub fn outlook(&self, board: &[f32; HIDDEN]) -> Outlook {
        let outputs = affine(&self.judge_layer(board), &self.outputs, self.output_bias);
        Outlook { policy: affine(board, &self.policy, self.policy_bias), outputs }
    }
}

#[inline(always)]
fn affine<const I: usize, const O: usize>(
    input: &[f32; I],
    matrix: &[[f32; O]; I],
    mut sums: [f32; O],
) -> [f32; O] {
    for (x, row) in input.iter().zip(matrix) {
        for (sum, weight) in sums.iter_mut().zip(row) {
            *sum += x * weight;
        }
    }
    sums
}

#[inline(always)]
fn rectified<const N: usize>(mut values: [f32; N]) -> [f32; N] {
    for value in &mut values {
        // A comparison of floats here compiles to a slow masked store.
        *value = f32::from_bits((value.to_bits() as i32).max(0) as u32);
    }
    values
}
