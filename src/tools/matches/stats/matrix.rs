//! Linear equations with a symmetric, positive definite matrix.

/// The lower triangle `L` for which `L × Lᵀ` is the matrix.
pub struct Cholesky(Vec<Vec<f64>>);

impl Cholesky {
    pub fn new(mut rows: Vec<Vec<f64>>) -> Self {
        for i in 0..rows.len() {
            for j in 0..=i {
                let rest = rows[i][j] - dot(&rows[i][..j], &rows[j][..j]);
                rows[i][j] = if i == j { rest.sqrt() } else { rest / rows[j][j] };
            }
        }
        Self(rows)
    }

    /// The vector that the matrix turns into `values`.
    pub fn solve(&self, mut values: Vec<f64>) -> Vec<f64> {
        for (i, row) in self.0.iter().enumerate() {
            values[i] = (values[i] - dot(&row[..i], &values)) / row[i];
        }
        for (i, row) in self.0.iter().enumerate().rev() {
            values[i] /= row[i];
            (0..i).for_each(|j| values[j] -= row[j] * values[i]);
        }
        values
    }
}

pub fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}
