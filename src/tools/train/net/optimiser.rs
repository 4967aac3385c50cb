//! The optimiser: Muon for the rounds' shared dense layers, and AdamW for everything else.
//!
//! Muon steps along the nearest orthogonal matrix to the momentum, so that every direction learns
//! at the same pace.

use super::adam::Adam;
use super::linear::{Matrix, Row, add_scaled, dot, product, transposed};
use super::model::Model;
use crate::base::simd::Simd;

const EPSILON: f32 = 1e-5;
const MUON_MOMENTUM: f32 = 0.95;
const MUON_RATE: f32 = 1.3;

/// An [`Adam`] for each tensor, and Muon's momentum.
pub struct Optimiser {
    adams: Vec<Adam>,
    velocities: Vec<[Matrix; 2]>,
}

impl Optimiser {
    pub fn new(rounds: usize, batch: usize) -> Self {
        let adam = |(values, _): (&mut [f32], _)| Adam::new(values.len(), EPSILON * batch as f32);
        let adams = Model::zeroed(rounds).tensors().into_iter().map(adam).collect();
        Self { adams, velocities: vec![bytemuck::Zeroable::zeroed(); rounds] }
    }

    /// Moves `model` against `gradients`, which are sums over a batch, and clears them.
    #[inline(always)]
    pub fn step<S: Simd>(&mut self, model: &mut Model, gradients: &mut Model, rate: f32) {
        self.muon::<S>(model, gradients, MUON_RATE * rate);
        let tensors = model.tensors().into_iter().zip(gradients.tensors());
        for (((values, treatment), (gradients, _)), adam) in tensors.zip(&mut self.adams) {
            adam.step(values, gradients, rate * treatment.rate, treatment.decay);
        }
    }

    /// Leaves its layers no gradient, so that AdamW only decays them.
    #[inline(always)]
    fn muon<S: Simd>(&mut self, model: &mut Model, gradients: &mut Model, rate: f32) {
        let layers = model.shared.rounds.iter_mut().flat_map(|round| &mut round.mix[..2]);
        let gradients = gradients.shared.rounds.iter_mut().flat_map(|round| &mut round.mix[..2]);
        for ((layer, gradient), velocity) in
            layers.zip(gradients).zip(self.velocities.as_flattened_mut())
        {
            let mut direction = *gradient;
            for ((direction, gradient), velocity) in
                direction.iter_mut().zip(gradient).zip(velocity)
            {
                add_scaled(gradient, MUON_MOMENTUM, velocity);
                *velocity = std::mem::replace(gradient, Row::ZERO);
                add_scaled(direction, MUON_MOMENTUM, velocity);
            }
            for (row, step) in layer.iter_mut().zip(&orthogonalised::<S>(direction)) {
                add_scaled(row, -rate, step);
            }
        }
    }
}

/// Pushes every singular value towards 1, by Muon's five Newton-Schulz steps.
#[inline(always)]
fn orthogonalised<S: Simd>(mut matrix: Matrix) -> Matrix {
    const COEFFICIENTS: [f32; 3] = [3.4445, -4.775, 2.0315];
    let size = matrix.iter().map(|row| dot(row, row)).sum::<f32>().sqrt().max(1e-12);
    matrix.iter_mut().flat_map(|row| row.iter_mut()).for_each(|value| *value /= size);
    for _ in 0..5 {
        let gram = product::<S>(&matrix, &transposed(&matrix));
        let mut polynomial = product::<S>(&gram, &gram);
        for (index, row) in polynomial.iter_mut().enumerate() {
            row.iter_mut().for_each(|value| *value *= COEFFICIENTS[2]);
            add_scaled(row, COEFFICIENTS[1], &gram[index]);
            row[index] += COEFFICIENTS[0];
        }
        matrix = product::<S>(&polynomial, &matrix);
    }
    matrix
}
