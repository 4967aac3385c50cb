//! A round's dense layers in bytes, which multiply twice as fast as 16-bit numbers.

use std::array;

use super::CHANNELS;
use super::weights::{MATRIX_BITS, Matrix, ONE};
use crate::base::simd::Simd;

/// The fractional bits of an input, which leave it a range of 0 to 8.
pub const INPUT_BITS: i32 = 5;
/// The fractional bits of a weight, which leave it a range of -2 to 2.
pub const WEIGHT_BITS: i32 = 6;
const CHANNEL_BITS: i32 = ONE.ilog2() as i32;
const INPUT_SHIFT: i32 = CHANNEL_BITS - INPUT_BITS;
const OUTPUT_SHIFT: i32 = INPUT_BITS + WEIGHT_BITS - CHANNEL_BITS;

/// One row of channels as bytes, four by four.
pub type Inputs = [[u8; 4]; CHANNELS / 4];

/// For each four inputs, each output's four weights side by side.
#[repr(align(64))]
pub struct Dense([[i8; 4 * CHANNELS]; CHANNELS / 4]);

impl Dense {
    pub fn new(matrix: &Matrix) -> Self {
        const SHIFT: i32 = MATRIX_BITS - WEIGHT_BITS;
        let rounded =
            |weight: i16| (weight.saturating_add(1 << (SHIFT - 1)) >> SHIFT).clamp(-127, 127) as i8;
        Self(array::from_fn(|quad| array::from_fn(|at| rounded(matrix[4 * quad + at % 4][at / 4]))))
    }
}

#[inline(always)]
pub fn inputs<S: Simd>(simd: S, [low, high]: [S::Shorts; 2]) -> Inputs {
    let half = simd.splat(1 << (INPUT_SHIFT - 1));
    bytemuck::must_cast(simd.to_bytes::<INPUT_SHIFT>(simd.add(low, half), simd.add(high, half)))
}

/// For each of `ROWS` sites, the sum of its `TERMS` inputs through their layers.
#[inline(always)]
pub fn multiply<S: Simd, const ROWS: usize, const TERMS: usize>(
    simd: S,
    rows: &[[Inputs; TERMS]; ROWS],
    layers: &[Dense; TERMS],
) -> [[S::Shorts; 2]; ROWS] {
    let mut sums = [simd.zero_sums(); ROWS];
    for (term, Dense(layer)) in layers.iter().enumerate() {
        for (quad, weights) in layer.iter().enumerate() {
            for (row, sums) in rows.iter().zip(&mut sums) {
                *sums = simd.add_byte_products(*sums, row[term][quad], weights);
            }
        }
    }
    let mut outputs = [[simd.splat(0); 2]; ROWS];
    for (outputs, sums) in outputs.iter_mut().zip(sums) {
        *outputs = simd.narrow::<OUTPUT_SHIFT>(sums);
    }
    outputs
}
