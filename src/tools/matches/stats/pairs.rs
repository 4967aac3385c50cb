//! Results counted by pairs of games, and how well they fit a claimed strength.

use std::array::from_fn;

use serde::Serialize;

/// The mean score of a game in each kind of pair.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How many pairs gave 0, ½, 1, 1½ and 2 points.
///
/// The two games of a pair share their opening, so they are not independent; pairs are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Pairs(pub [u64; 5]);

impl Pairs {
    /// Counts a pair. Each of its games gives 2 half points for a win and 1 for a draw.
    pub fn add(&mut self, half_points: usize) {
        self.0[half_points] += 1;
    }

    pub fn count(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The mean score of a game, from 0 to 1.
    pub fn score(&self) -> Option<f64> {
        (self.count() > 0).then(|| self.sum(|score| score) / self.count() as f64)
    }

    /// How badly a true score of `claimed`, strictly between 0 and 1, fits the results. It is the
    /// log-likelihood of the best distribution over the five results, less that of the best
    /// distribution whose mean is `claimed`.
    ///
    /// Unlike a normal approximation it needs no variance, so it holds when every pair ends alike.
    pub(super) fn misfit(&self, claimed: f64) -> f64 {
        let (gaps, counts) = (SCORES.map(|score| score - claimed), self.0.map(|n| n as f64));
        let tilt = best_tilt(gaps, counts);
        sum_over(|result| counts[result] * (tilt * gaps[result]).ln_1p())
    }

    /// The log-likelihood, up to a constant, of the best distribution over the five results whose
    /// mean lies `deviations` standard deviations above one half.
    pub(super) fn likelihood_at(&self, deviations: f64) -> f64 {
        const ROUNDS: usize = 20;
        // A result that has not come up yet must stay possible.
        let counts = self.0.map(|count| (count as f64).max(1e-3));
        let mut shares = [0.2; 5];
        // The condition is not linear in the shares. Each round linearises it at the last answer.
        for _ in 0..ROUNDS {
            let mean = sum_over(|result| shares[result] * SCORES[result]);
            let variance = sum_over(|result| shares[result] * (SCORES[result] - mean).powi(2));
            let spread = |score: f64| (variance + (score - mean).powi(2)) / (2.0 * variance.sqrt());
            let gaps = SCORES.map(|score| score - 0.5 - deviations * spread(score));
            let tilt = best_tilt(gaps, counts);
            let weights: [f64; 5] = from_fn(|result| counts[result] / (1.0 + tilt * gaps[result]));
            shares = weights.map(|weight| weight / weights.iter().sum::<f64>());
        }
        sum_over(|result| counts[result] * shares[result].ln())
    }

    /// The sum over the pairs of a function of their scores.
    pub(super) fn sum(&self, of_score: impl Fn(f64) -> f64) -> f64 {
        sum_over(|result| self.0[result] as f64 * of_score(SCORES[result]))
    }
}

fn sum_over(term: impl Fn(usize) -> f64) -> f64 {
    (0..SCORES.len()).map(term).sum()
}

/// Of the distributions in which the `gaps` have mean zero, the likeliest divides each observed
/// share by `1 + tilt * gap`. This finds that tilt, a Lagrange multiplier, by bisection over the
/// range in which all five divisors are positive.
fn best_tilt(gaps: [f64; 5], counts: [f64; 5]) -> f64 {
    let slope = |tilt: f64| sum_over(|i| counts[i] * gaps[i] / (1.0 + tilt * gaps[i]));
    let [least, most] = [f64::min, f64::max].map(|pick| gaps.into_iter().fold(0.0, pick));
    boundary(-1.0 / most, -1.0 / least, |tilt| slope(tilt) > 0.0)
}

/// Where `holds` stops being true on the way from `inside` to `outside`, by bisection.
pub(super) fn boundary(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..40 {
        let middle = f64::midpoint(inside, outside);
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
    f64::midpoint(inside, outside)
}
