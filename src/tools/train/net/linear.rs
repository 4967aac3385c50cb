//! Small matrix kernels, shaped so that the compiler keeps their sums in vector registers.

use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};
use wide::f32x8;

use crate::base::simd::Simd;
use crate::connect6::net::CHANNELS;

/// A site's channels, aligned so that no vector load straddles two cache lines.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [f32; CHANNELS]);

impl Row {
    pub const ZERO: Self = Self([0.0; CHANNELS]);

    /// `self += factor * other`
    #[inline(always)]
    fn accumulate<S: Simd>(&mut self, factor: f32, other: &Self) {
        for (sum, value) in self.0.iter_mut().zip(other.0) {
            *sum = if S::HAS_FUSED_MULTIPLY_ADD {
                factor.mul_add(value, *sum)
            } else {
                factor * value + *sum
            };
        }
    }
}

impl Deref for Row {
    type Target = [f32; CHANNELS];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Row {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

/// One row an input.
pub type Matrix = [Row; CHANNELS];

/// `sums += factor * values`
#[inline(always)]
pub fn add_scaled<const N: usize>(sums: &mut [f32; N], factor: f32, values: &[f32; N]) {
    // Working on copies tells the compiler that the two do not overlap.
    let mut result = *sums;
    for (sum, value) in result.iter_mut().zip(*values) {
        *sum += factor * value;
    }
    *sums = result;
}

#[inline(always)]
pub fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut sums = f32x8::ZERO;
    for (&a, &b) in a.iter().zip(b) {
        sums += f32x8::new(a) * f32x8::new(b);
    }
    sums.reduce_add() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>()
}

/// `outputs += inputs * matrix`, for an even number of rows.
#[inline(always)]
pub fn add_product<S: Simd>(outputs: &mut [Row], inputs: &[Row], matrix: &Matrix) {
    let wide = if S::SUMS_HELD >= 4 { outputs.len().min(inputs.len()) / 4 * 4 } else { 0 };
    product_by::<S, 4>(&mut outputs[..wide], inputs, matrix);
    product_by::<S, 2>(&mut outputs[wide..], &inputs[wide..], matrix);
}

#[inline(always)]
fn product_by<S: Simd, const ROWS: usize>(outputs: &mut [Row], inputs: &[Row], matrix: &Matrix) {
    let groups = outputs.as_chunks_mut::<ROWS>().0.iter_mut().zip(inputs.as_chunks::<ROWS>().0);
    for (outputs, inputs) in groups {
        let mut sums = *outputs;
        for (channel, weights) in matrix.iter().enumerate() {
            for (sum, input) in sums.iter_mut().zip(inputs) {
                sum.accumulate::<S>(input[channel], weights);
            }
        }
        *outputs = sums;
    }
}

/// `matrix += transpose(inputs) * gradients`
#[inline(always)]
pub fn add_outer_products<S: Simd>(matrix: &mut Matrix, inputs: &[Row], gradients: &[Row]) {
    if S::SUMS_HELD >= 4 {
        outer_products_by::<S, 4>(matrix, inputs, gradients);
    } else {
        outer_products_by::<S, 2>(matrix, inputs, gradients);
    }
}

#[inline(always)]
fn outer_products_by<S: Simd, const ROWS: usize>(
    matrix: &mut Matrix,
    inputs: &[Row],
    gradients: &[Row],
) {
    for (group, rows) in matrix.as_chunks_mut::<ROWS>().0.iter_mut().enumerate() {
        let mut sums = *rows;
        for (input, gradient) in inputs.iter().zip(gradients) {
            for (sum, &factor) in sums.iter_mut().zip(&input.as_chunks::<ROWS>().0[group]) {
                sum.accumulate::<S>(factor, gradient);
            }
        }
        *rows = sums;
    }
}

#[inline(always)]
pub fn product<S: Simd>(left: &Matrix, right: &Matrix) -> Matrix {
    let mut result = Matrix::zeroed();
    add_product::<S>(&mut result, left, right);
    result
}

pub fn transposed(matrix: &Matrix) -> Matrix {
    std::array::from_fn(|row| Row(std::array::from_fn(|column| matrix[column][row])))
}

/// Takes `gradients` back through one dense layer: adds the matrix's gradient, returns the inputs'.
#[inline(always)]
pub fn backward_dense<const I: usize, const O: usize>(
    matrix: &[[f32; O]; I],
    matrix_gradients: &mut [[f32; O]; I],
    inputs: &[f32; I],
    gradients: &[f32; O],
) -> [f32; I] {
    let mut input_gradients = [0.0; I];
    for input in 0..I {
        // Every input here comes out of a rectifier, which passes nothing back from zero.
        if inputs[input] > 0.0 {
            add_scaled(&mut matrix_gradients[input], inputs[input], gradients);
            input_gradients[input] = dot(&matrix[input], gradients);
        }
    }
    input_gradients
}
