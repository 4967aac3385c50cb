//! Results counted by pairs of games, and how well they fit a claimed strength.

use serde::Serialize;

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
        let total: f64 = self.seen().map(|(score, count)| score * count).sum();
        (self.count() > 0).then(|| total / self.count() as f64)
    }

    /// The log-likelihood lost by insisting that the true score is `claimed`, strictly between 0
    /// and 1: the best of all distributions over the five results against the best with that mean.
    ///
    /// Unlike a normal approximation it needs no variance, so it holds when every pair ends alike.
    pub(super) fn misfit(&self, claimed: f64) -> f64 {
        // The best fit divides each observed share by `1 + tilt * (score - claimed)`. The tilt
        // maximises a concave sum, within the range that keeps all five divisors positive.
        let gaps = || self.seen().map(|(score, count)| (score - claimed, count));
        let slope = |tilt: f64| gaps().map(|(gap, n)| n * gap / (1.0 + tilt * gap)).sum::<f64>();
        let tilt = boundary(-1.0 / (1.0 - claimed), 1.0 / claimed, |tilt| slope(tilt) > 0.0);
        gaps().map(|(gap, count)| count * (tilt * gap).ln_1p()).sum()
    }

    fn seen(&self) -> impl Iterator<Item = (f64, f64)> {
        let results = self.0.into_iter().enumerate().filter(|&(_, count)| count > 0);
        results.map(|(half_points, count)| (half_points as f64 / 4.0, count as f64))
    }
}

/// Where `holds` stops being true on the way from `inside` to `outside`, by bisection.
pub(super) fn boundary(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..40 {
        let middle = f64::midpoint(inside, outside);
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
    f64::midpoint(inside, outside)
}
