//! The AdamW optimiser, over plain slices of numbers.

const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.995;

/// One tensor's running means of the gradient and of its square.
pub struct Adam {
    means: Vec<f32>,
    squares: Vec<f32>,
    epsilon: f32,
    steps: i32,
}

impl Adam {
    /// For `length` numbers. Gradients much smaller than `epsilon` move nothing.
    pub fn new(length: usize, epsilon: f32) -> Self {
        Self { means: vec![0.0; length], squares: vec![0.0; length], epsilon, steps: 0 }
    }

    /// Moves `values` against `gradients`, and clears those.
    #[inline(always)]
    pub fn step(&mut self, values: &mut [f32], gradients: &mut [f32], rate: f32, decay: f32) {
        self.steps = self.steps.saturating_add(1);
        let mean_scale = 1.0 / (1.0 - MOMENTUM.powi(self.steps));
        let square_scale = 1.0 / (1.0 - VARIANCE_MEMORY.powi(self.steps));
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((value, gradient), (mean, square)) in values.iter_mut().zip(gradients).zip(moments) {
            // The nudge keeps the moments of unused numbers from decaying into slow subnormals.
            let gradient = std::mem::take(gradient) + 1e-15;
            *mean += (1.0 - MOMENTUM) * (gradient - *mean);
            *square += (1.0 - VARIANCE_MEMORY) * (gradient * gradient - *square);
            let step = *mean * mean_scale / ((*square * square_scale).sqrt() + self.epsilon);
            *value -= rate * (step + decay * *value);
        }
    }
}
