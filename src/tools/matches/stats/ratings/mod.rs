//! The ratings of many programs at once: the Bradley–Terry model, fitted by maximum likelihood.

#[cfg(test)]
mod tests;

use std::f64::consts::LN_10;

use super::elo::{Elo, expected_score, threshold};
use super::pairs::{Pairs, boundary};

const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
/// Games fix only the differences. This slight pull towards zero fixes the ratings themselves.
const RIDGE: f64 = 1e-6;
/// An interval this wide means that no chain of games ties the program to the others.
const FARTHEST_ELO: f64 = 10_000.0;

/// The games between two programs, from the first one's side.
#[derive(Clone, Copy)]
pub struct Encounter {
    pub programs: [usize; 2],
    pub pairs: Pairs,
}

#[derive(Clone, Copy, Debug)]
pub struct Rating {
    /// Infinite for a program that won every game, or lost every game.
    pub elo: Elo,
    /// Always finite, so that such programs can be ranked among themselves.
    pub fitted: f64,
}

/// A rating for each of `count` programs that has played a pair. The finite ones have mean zero.
pub fn joint_ratings(count: usize, encounters: &[Encounter]) -> Vec<Option<Rating>> {
    let played: Vec<_> = encounters.iter().copied().filter(|it| it.pairs.count() > 0).collect();
    let (fitted, curvature) = fit(count, &played);
    let views: Vec<_> =
        (0..count).map(|program| Opponents::of(program, &played, &fitted)).collect();
    // Zero is the mean of the finite ratings. If there is only one, it would be zero with no doubt at
    // all, so then all programs make up the mean.
    let has_finite_mean = views.iter().filter(|view| view.gives_finite_rating()).count() > 1;
    let in_mean = |view: &Opponents| {
        if has_finite_mean { view.gives_finite_rating() } else { view.pairs() > 0.0 }
    };
    let members = views.iter().filter(|view| in_mean(view)).count() as f64;
    let weights: Vec<f64> = views.iter().map(|view| f64::from(in_mean(view)) / members).collect();
    let zero = dot(&weights, &fitted);
    // Each fitted rating uses up a degree of freedom, so the residuals are too small by this share.
    let all_pairs: u64 = played.iter().map(|it| it.pairs.count()).sum();
    let taken_up = ((count as f64 - 1.0) / all_pairs as f64).min(1.0);

    let rate = |(program, view): (usize, &Opponents)| {
        let own = fitted[program];
        let (estimate, low, high) = match view.score()? {
            1.0 => (f64::INFINITY, view.bound_of_sweep(1.0), f64::INFINITY),
            0.0 => (f64::NEG_INFINITY, f64::NEG_INFINITY, view.bound_of_sweep(-1.0)),
            _ => {
                let from_mean: Vec<f64> =
                    (0..count).map(|other| f64::from(other == program) - weights[other]).collect();
                let variance = dot(&from_mean, &curvature.solve(from_mean.clone()));
                let variance = variance * view.dispersion(own, taken_up);
                let error = ELO_PER_LOGIT * (variance * threshold(view.pairs())).sqrt();
                let error = if error < FARTHEST_ELO { error } else { f64::INFINITY };
                (own, own - error, own + error)
            }
        };
        let elo = Elo { estimate: estimate - zero, low: low - zero, high: high - zero };
        Some(Rating { elo, fitted: own - zero })
    };
    views.iter().enumerate().map(rate).collect()
}

/// The likeliest ratings by Newton's method, and the curvature of the log-likelihood there.
fn fit(count: usize, encounters: &[Encounter]) -> (Vec<f64>, Cholesky) {
    const MOST_STEPS: usize = 100;
    let draws = virtual_draws(count, encounters);
    let (mut ratings, mut steps) = (vec![0.0; count], 0);
    loop {
        let mut slope: Vec<f64> = ratings.iter().map(|elo| -RIDGE * elo / ELO_PER_LOGIT).collect();
        let row = |i| (0..count).map(|j| RIDGE * f64::from(i == j)).collect();
        let mut curvature: Vec<Vec<f64>> = (0..count).map(row).collect();
        for (&Encounter { programs: [a, b], pairs }, draws) in encounters.iter().zip(&draws) {
            let games = 2.0 * pairs.count() as f64 + draws;
            let points = 2.0 * pairs.sum(|score| score) + draws / 2.0;
            let expected = expected_score(ratings[a] - ratings[b]);
            let information = games * expected * (1.0 - expected);
            for (one, other, sign) in [(a, b, 1.0), (b, a, -1.0)] {
                slope[one] += sign * (points - games * expected);
                curvature[one][one] += information;
                curvature[one][other] -= information;
            }
        }
        let curvature = Cholesky::new(curvature);
        let step = curvature.solve(slope);
        let longest = step.iter().fold(0.0, |longest, logit| logit.abs().max(longest));
        steps += 1;
        if longest < 1e-6 || steps == MOST_STEPS {
            return (ratings, curvature);
        }
        // Steps of at most one logit cannot overshoot far.
        let scale = ELO_PER_LOGIT / longest.max(1.0);
        ratings.iter_mut().zip(step).for_each(|(elo, logit)| *elo += scale * logit);
    }
}

/// The imaginary draws that are added to each encounter, to keep the fit finite.
///
/// If A won every game against B, and no chain of wins and draws leads from B back to A, the
/// likeliest gap is infinite. Only such encounters get draws, at most one in all for each program.
fn virtual_draws(count: usize, encounters: &[Encounter]) -> Vec<f64> {
    let mut reaches = vec![vec![false; count]; count];
    for &Encounter { programs: [a, b], pairs } in encounters {
        reaches[a][b] |= pairs.score() > Some(0.0);
        reaches[b][a] |= pairs.score() < Some(1.0);
    }
    for via in 0..count {
        let onwards = reaches[via].clone();
        for row in reaches.iter_mut().filter(|row| row[via]) {
            row.iter_mut().zip(&onwards).for_each(|(reached, more)| *reached |= more);
        }
    }
    let is_open = |&[a, b]: &[usize; 2]| !(reaches[a][b] && reaches[b][a]);
    let mut open = vec![0.0; count];
    for program in encounters.iter().map(|it| it.programs).filter(is_open).flatten() {
        open[program] += 1.0;
    }
    let share =
        |[a, b]: [usize; 2]| if is_open(&[a, b]) { 1.0 / f64::max(open[a], open[b]) } else { 0.0 };
    encounters.iter().map(|it| share(it.programs)).collect()
}

/// One program's results, each with the rating of its opponent.
struct Opponents(Vec<(f64, Pairs)>);

impl Opponents {
    fn of(program: usize, encounters: &[Encounter], ratings: &[f64]) -> Self {
        let seen = |&Encounter { programs: [a, b], mut pairs }: &Encounter| {
            if program == b {
                pairs.0.reverse();
            }
            [a, b].contains(&program).then(|| (ratings[a + b - program], pairs))
        };
        Self(encounters.iter().filter_map(seen).collect())
    }

    /// The sum over the pairs of a function of the opponent's rating and the score.
    fn sum(&self, term: impl Fn(f64, f64) -> f64) -> f64 {
        self.0.iter().map(|&(opponent, pairs)| pairs.sum(|score| term(opponent, score))).sum()
    }

    fn pairs(&self) -> f64 {
        self.sum(|_, _| 1.0)
    }

    fn score(&self) -> Option<f64> {
        (!self.0.is_empty()).then(|| self.sum(|_, score| score) / self.pairs())
    }

    fn gives_finite_rating(&self) -> bool {
        self.score().is_some_and(|score| 0.0 < score && score < 1.0)
    }

    /// The variance of the pairs' scores, divided by that of two independent games without draws.
    /// Draws and lopsided openings make it less than 1, and two games that go alike make it more.
    fn dispersion(&self, own: f64, taken_up: f64) -> f64 {
        /// Pulls the ratio towards 1 as two more pairs would, so a few equal results prove little.
        const PRIOR: f64 = 0.25;
        let expected = |opponent: f64| expected_score(own - opponent);
        let seen = self.sum(|opponent, score| (score - expected(opponent)).powi(2));
        let plain = self.sum(|opponent, _| expected(opponent) * (1.0 - expected(opponent)) / 2.0);
        (seen + PRIOR) / (plain * (1.0 - taken_up) + PRIOR)
    }

    /// The rating at which winning every pair (`sign` 1) or losing it (-1) becomes too unlikely.
    fn bound_of_sweep(&self, sign: f64) -> f64 {
        let misfit = |own: f64| self.sum(|other, _| -expected_score(sign * (own - other)).ln());
        let fits = |own| 2.0 * misfit(own) < threshold(self.pairs());
        boundary(sign * FARTHEST_ELO, -sign * FARTHEST_ELO, fits)
    }
}

/// A symmetric, positive definite matrix, held as the lower triangle `L` for which it is `L × Lᵀ`.
struct Cholesky(Vec<Vec<f64>>);

impl Cholesky {
    fn new(mut rows: Vec<Vec<f64>>) -> Self {
        for i in 0..rows.len() {
            for j in 0..=i {
                let rest = rows[i][j] - dot(&rows[i][..j], &rows[j][..j]);
                rows[i][j] = if i == j { rest.sqrt() } else { rest / rows[j][j] };
            }
        }
        Self(rows)
    }

    /// The vector that the matrix turns into `values`.
    fn solve(&self, mut values: Vec<f64>) -> Vec<f64> {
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

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}
