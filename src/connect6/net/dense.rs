//! A round's dense layers in bytes, which multiply twice as fast as 16-bit numbers.

use std::array;

use bytemuck::must_cast;
use wide::{CmpEq, i8x16, i16x8, u8x16};

use super::weights::{MATRIX_BITS, Matrix, ONE};
use super::{CHANNELS, LANES};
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

/// For four inputs, each output's four weights side by side.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Quad([i8; 4 * CHANNELS]);

/// The weights of a dense layer that sums `TERMS` rows of inputs, laid out for each way of multiplying.
pub struct Dense<const TERMS: usize> {
    /// Given a fixed length, the compiler unrolls the whole product and runs out of registers.
    quads: Box<[Quad]>,
    /// For each input, its weights.
    rows: [[[i16x8; CHANNELS / 8]; CHANNELS]; TERMS],
    /// The inputs whose weights are so large that two products could saturate, a bit each.
    heavy: [u32; TERMS],
}

impl<const TERMS: usize> Dense<TERMS> {
    pub fn new(matrices: [Matrix; TERMS]) -> Self {
        const SHIFT: i32 = MATRIX_BITS - WEIGHT_BITS;
        let rounded =
            |weight: i16| (weight.saturating_add(1 << (SHIFT - 1)) >> SHIFT).clamp(-127, 127);
        let matrices = matrices.map(|matrix| matrix.map(|row| row.map(rounded)));
        let quad = |rows: &[[i16; CHANNELS]]| Quad(array::from_fn(|at| rows[at % 4][at / 4] as i8));
        let heavy = |matrix: Matrix| {
            let is_heavy = |&input: &usize| {
                matrix[input].iter().zip(matrix[input ^ 1]).any(|(a, b)| (a + b).abs() > 128)
            };
            (0..CHANNELS).filter(is_heavy).map(|input| 1 << input).sum()
        };
        Self {
            quads: matrices.as_flattened().chunks(4).map(quad).collect(),
            rows: matrices.map(must_cast),
            heavy: matrices.map(heavy),
        }
    }
}

#[inline(always)]
pub fn inputs<S: Simd>(simd: S, [low, high]: [S::Shorts; 2]) -> Inputs {
    let half = simd.splat(1 << (INPUT_SHIFT - 1));
    must_cast(simd.to_bytes::<INPUT_SHIFT>(simd.add(low, half), simd.add(high, half)))
}

/// For each of `ROWS` sites, the sum of its `TERMS` inputs through the layer.
#[inline(always)]
pub fn multiply<S: Simd, const ROWS: usize, const TERMS: usize>(
    simd: S,
    rows: &[[Inputs; TERMS]; ROWS],
    layer: &Dense<TERMS>,
) -> [[S::Shorts; 2]; ROWS] {
    if S::SKIPS_ZEROS
        && ROWS == 1
        && let Some([low, high]) = multiply_sparse(&rows[0], layer)
    {
        return [[simd.load(&low), simd.load(&high)]; ROWS];
    }
    let mut sums = [simd.zero_sums(); ROWS];
    for (step, quads) in layer.quads.as_chunks::<2>().0.iter().enumerate() {
        for (place, Quad(weights)) in quads.iter().enumerate() {
            for (row, sums) in rows.iter().zip(&mut sums) {
                let inputs = row.as_flattened().as_chunks::<2>().0;
                *sums = simd.add_byte_products(*sums, inputs[step % inputs.len()][place], weights);
            }
        }
    }
    let mut outputs = [[simd.splat(0); 2]; ROWS];
    for (outputs, sums) in outputs.iter_mut().zip(sums) {
        *outputs = simd.narrow::<OUTPUT_SHIFT>(sums);
    }
    outputs
}

/// The same bits for one site, from the inputs that are not zero, which are fewer than half. It
/// declines in the rare case that two products might saturate.
#[inline(always)]
fn multiply_sparse<const TERMS: usize>(
    row: &[Inputs; TERMS],
    layer: &Dense<TERMS>,
) -> Option<[[i16; LANES]; 2]> {
    /// [`Simd::add_byte_products`] sums the first two of each four inputs apart from the last two.
    const FIRST_PAIRS: u64 = 0x3333_3333_3333_3333;
    let (mut active, mut values) = (0, [[0i16; CHANNELS]; TERMS]);
    for (term, (&inputs, heavy)) in row.iter().zip(layer.heavy).enumerate() {
        let [low, high]: [i8x16; 2] = must_cast(inputs);
        let top_bits = |low: i8x16, high: i8x16| (low.move_mask() | high.move_mask() << 16) as u32;
        if top_bits(low, high) & heavy != 0 {
            return None;
        }
        let zeros = top_bits(low.cmp_eq(i8x16::ZERO), high.cmp_eq(i8x16::ZERO));
        active |= u64::from(!zeros) << (term * CHANNELS);
        let halves = must_cast::<_, [u8x16; 2]>(inputs);
        values[term] =
            must_cast(halves.map(|it| [i16x8::from_u8x16_low(it), i16x8::from_u8x16_high(it)]));
    }
    let mut sums = [[i16x8::ZERO; CHANNELS / 8]; 2];
    for (sums, mut left) in sums.iter_mut().zip([active & FIRST_PAIRS, active & !FIRST_PAIRS]) {
        while left != 0 {
            let place = left.trailing_zeros() as usize % (TERMS * CHANNELS);
            let value = i16x8::splat(values.as_flattened()[place]);
            for (sum, &weights) in sums.iter_mut().zip(&layer.rows.as_flattened()[place]) {
                *sum += value * weights;
            }
            left &= left - 1;
        }
    }
    let [mut totals, others] = sums;
    for (a, b) in totals.iter_mut().zip(others) {
        // The mean of the two, which cannot overflow as their sum could.
        *a = ((*a & b) + ((*a ^ b) >> 1u8)) >> (OUTPUT_SHIFT - 1);
    }
    Some(must_cast(totals))
}
