//! The last layers, which see the whole board. They run once a position, so they stay in floating
//! point; the order of every sum is fixed, which makes the results the same on every processor.

use bytemuck::{Pod, Zeroable};

use super::CHANNELS;
use super::features::CONTEXTS;

pub const HIDDEN: usize = 64;
/// Keeps the sum over the sites near the size of one channel.
pub const SUM_SCALE: f32 = 1.0 / 32.0;

/// Each channel's scaled sum over the sites, then each channel's maximum.
pub type Pooled = [f32; 2 * CHANNELS];

/// The logits of the mover's expected score, of the solver finding it a win, and of the expected
/// error in that score.
pub type Outputs = [f32; 3];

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
        *value = if *value > 0.0 { *value } else { 0.0 };
    }
    values
}
