//! A network with its gradient, moved by Adam.

use rand::Rng;

use crate::base::random::Random;
use crate::battleship::aim::network::{Network, TYPICAL_INPUT};
use crate::tools::train::net::adam::Adam;

const EPSILON: f32 = 1e-6;

pub struct Learner<const INPUTS: usize, const HIDDEN: usize, const OUTPUTS: usize> {
    pub network: Network<INPUTS, HIDDEN, OUTPUTS>,
    gradients: Vec<f32>,
    adam: Adam,
}

impl<const INPUTS: usize, const HIDDEN: usize, const OUTPUTS: usize>
    Learner<INPUTS, HIDDEN, OUTPUTS>
{
    pub fn new(network: Network<INPUTS, HIDDEN, OUTPUTS>) -> Self {
        let weights = network.0.len();
        Self { network, gradients: vec![0.0; weights], adam: Adam::new(weights, EPSILON) }
    }

    /// Random hidden units, with every output at zero.
    pub fn untrained(random: &mut Random) -> Self {
        let mut network = Network(vec![0.0; Network::<INPUTS, HIDDEN, OUTPUTS>::WEIGHTS]);
        network.0[..INPUTS * HIDDEN].fill_with(|| random.random_range(-0.6..0.6));
        Self::new(network)
    }

    /// Adds to the weights' gradients, given those of the outputs for these `inputs`.
    pub fn backward(&mut self, inputs: &[f32; INPUTS], output_gradients: [f32; OUTPUTS]) {
        let first_layer = Network::<INPUTS, HIDDEN, OUTPUTS>::FIRST_LAYER;
        let row = Network::<INPUTS, HIDDEN, OUTPUTS>::OUTPUT_ROW;
        let hidden = self.network.hidden(inputs);
        let (first, last) = self.gradients.split_at_mut(first_layer);
        let rows = last.chunks_mut(row).zip(self.network.0[first_layer..].chunks(row));
        let mut hidden_gradients = [0.0; HIDDEN];
        for ((gradients, weights), gradient) in rows.zip(output_gradients) {
            add_scaled(gradients, &hidden, gradient);
            add_scaled(&mut gradients[HIDDEN..], inputs, gradient);
            gradients[HIDDEN + INPUTS] += gradient;
            add_scaled(&mut hidden_gradients, weights, gradient);
        }
        let active: [f32; HIDDEN] =
            std::array::from_fn(|i| hidden_gradients[i] * f32::from(hidden[i] > 0.0));
        let sources = inputs.iter().map(|input| input - TYPICAL_INPUT).chain([1.0]);
        for (row, source) in first.chunks_mut(HIDDEN).zip(sources) {
            add_scaled(row, &active, source);
        }
    }

    /// Moves the weights against the gradient, and clears it.
    pub fn step(&mut self, rate: f32) {
        self.adam.step(&mut self.network.0, &mut self.gradients, rate, 0.0);
    }
}

fn add_scaled(sums: &mut [f32], values: &[f32], scale: f32) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += scale * value);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::seeded;

    #[test]
    fn the_gradient_matches_finite_differences() {
        const NUDGE: f32 = 1e-3;
        let random = &mut seeded(1, 0);
        let mut learner = Learner::<3, 4, 2>::untrained(random);
        learner.network.0.fill_with(|| random.random_range(-1.0..1.0));
        let (inputs, mix) = ([0.9, -0.3, 0.1], [0.7, -1.3]);
        learner.backward(&inputs, mix);
        for (index, gradient) in learner.gradients.iter().enumerate() {
            let loss = |nudge: f32| {
                let mut network = learner.network.clone();
                network.0[index] += nudge;
                let [first, second] = network.outputs(&inputs);
                mix[0] * first + mix[1] * second
            };
            let measured = (loss(NUDGE) - loss(-NUDGE)) / (2.0 * NUDGE);
            assert!(
                (measured - gradient).abs() < 1e-2,
                "weight {index}: {gradient}, not {measured}"
            );
        }
    }
}
