//! The optimiser: Muon for the rounds' dense layers, and AdamW for everything else.
//!
//! Muon steps along the nearest orthogonal matrix to the momentum, so that every direction learns
//! at the same pace.

use super::linear::{Matrix, Row, add_scaled, dot, product, transposed};
use super::model::Model;

const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.995;
const EPSILON: f32 = 1e-5;
const MUON_MOMENTUM: f32 = 0.95;
const MUON_RATE: f32 = 1.3;

/// Running means of the gradient and of its square, and Muon's momentum.
pub struct Optimiser {
    means: Model,
    squares: Model,
    velocities: Vec<Matrix>,
    steps: i32,
}

impl Optimiser {
    pub fn new(rounds: usize) -> Self {
        let velocities = vec![bytemuck::Zeroable::zeroed(); 2 * rounds];
        Self { means: Model::zeroed(rounds), squares: Model::zeroed(rounds), velocities, steps: 0 }
    }

    /// Moves `model` against `gradient`, a sum over `positions`, and clears the gradient.
    pub fn step(&mut self, model: &mut Model, gradient: &mut Model, positions: usize, rate: f32) {
        self.muon(model, gradient, MUON_RATE * rate);
        self.adam(model, gradient, 1.0 / positions as f32, rate);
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

    fn adam(&mut self, model: &mut Model, gradient: &mut Model, share: f32, rate: f32) {
        self.steps = self.steps.saturating_add(1);
        let mean_scale = 1.0 / (1.0 - MOMENTUM.powi(self.steps));
        let square_scale = 1.0 / (1.0 - VARIANCE_MEMORY.powi(self.steps));
        let moments = self.means.tensors().into_iter().zip(self.squares.tensors());
        let tensors = model.tensors().into_iter().zip(gradient.tensors()).zip(moments);
        for (((values, treatment), (slopes, _)), ((means, _), (squares, _))) in tensors {
            let rate = rate * treatment.rate;
            for (((value, slope), mean), square) in
                values.iter_mut().zip(slopes).zip(means).zip(squares)
            {
                // The nudge keeps the moments of unseen shapes from decaying into slow subnormals.
                let slope = std::mem::take(slope) * share + 1e-15;
                *mean += (1.0 - MOMENTUM) * (slope - *mean);
                *square += (1.0 - VARIANCE_MEMORY) * (slope * slope - *square);
                let step = *mean * mean_scale / ((*square * square_scale).sqrt() + EPSILON);
                let moved = *value - rate * (step + treatment.decay * *value);
                *value = moved.max(-treatment.limit).min(treatment.limit);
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
