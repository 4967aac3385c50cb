//! The optimiser: Muon for the rounds' dense layers, and AdamW for everything else.
//!
//! Muon steps along the nearest orthogonal matrix to the momentum, so that every direction learns
//! at the same pace.

use super::adam::Adam;
use super::linear::{Matrix, Row, add_scaled, dot, product, transposed};
use super::model::Model;

const EPSILON: f32 = 1e-5;
const MUON_MOMENTUM: f32 = 0.95;
const MUON_RATE: f32 = 1.3;

/// An [`Adam`] for each tensor, and Muon's momentum.
pub struct Optimiser {
    adams: Vec<Adam>,
    velocities: Vec<Matrix>,
}

impl Optimiser {
    pub fn new(rounds: usize, batch: usize) -> Self {
        let velocities = vec![bytemuck::Zeroable::zeroed(); 2 * rounds];
        let adam = |(values, _): (&mut [f32], _)| Adam::new(values.len(), EPSILON * batch as f32);
        Self { adams: Model::zeroed(rounds).tensors().into_iter().map(adam).collect(), velocities }
    }

    /// Moves `model` against `gradient`, a sum over a batch, and clears the gradient.
    pub fn step(&mut self, model: &mut Model, gradient: &mut Model, rate: f32) {
        self.muon(model, gradient, MUON_RATE * rate);
        let tensors = model.tensors().into_iter().zip(gradient.tensors());
        for (((values, treatment), (gradients, _)), adam) in tensors.zip(&mut self.adams) {
            adam.step(values, gradients, rate * treatment.rate, treatment.decay);
            values.iter_mut().for_each(|it| *it = it.clamp(-treatment.limit, treatment.limit));
        }
    }

    /// Leaves its layers no gradient, so that AdamW only decays and limits them.
    fn muon(&mut self, model: &mut Model, gradient: &mut Model, rate: f32) {
        let layers = model.rounds.iter_mut().flat_map(|round| &mut round.mix);
        let gradients = gradient.rounds.iter_mut().flat_map(|round| &mut round.mix);
        for ((layer, slopes), velocity) in layers.zip(gradients).zip(&mut self.velocities) {
            let mut direction = *slopes;
            for ((direction, slopes), velocity) in direction.iter_mut().zip(slopes).zip(velocity) {
                add_scaled(slopes, MUON_MOMENTUM, velocity);
                *velocity = std::mem::replace(slopes, Row::ZERO);
                add_scaled(direction, MUON_MOMENTUM, velocity);
            }
            for (row, step) in layer.iter_mut().zip(&orthogonalised(direction)) {
                add_scaled(row, -rate, step);
            }
        }
    }
}

/// Pushes every singular value towards 1, by Muon's five Newton-Schulz steps.
fn orthogonalised(mut matrix: Matrix) -> Matrix {
    const COEFFICIENTS: [f32; 3] = [3.4445, -4.775, 2.0315];
    let size = matrix.iter().map(|row| dot(row, row)).sum::<f32>().sqrt().max(1e-12);
    matrix.iter_mut().flat_map(|row| row.iter_mut()).for_each(|value| *value /= size);
    for _ in 0..5 {
        let gram = product(&matrix, &transposed(&matrix));
        let mut polynomial = product(&gram, &gram);
        for (index, row) in polynomial.iter_mut().enumerate() {
            row.iter_mut().for_each(|value| *value *= COEFFICIENTS[2]);
            add_scaled(row, COEFFICIENTS[1], &gram[index]);
            row[index] += COEFFICIENTS[0];
        }
        matrix = product(&polynomial, &matrix);
    }
    matrix
}
