//! A rating difference with its confidence interval.

use std::fmt;

use serde::Serialize;

use super::pairs::{Pairs, boundary};

/// The 95% point of χ² with one degree of freedom, which is 1.96².
const CHI_SQUARED: f64 = 3.841_458_820_694_124;

/// A logistic Elo difference and its 95% interval. All wins or all losses make it infinite.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Elo {
    pub estimate: f64,
    pub low: f64,
    pub high: f64,
}

impl Elo {
    /// The profile-likelihood interval, or `None` without a pair.
    pub fn of(pairs: &Pairs) -> Option<Self> {
        let score = pairs.score()?;
        let threshold = threshold(pairs.count() as f64);
        let fits = |claimed| 2.0 * pairs.misfit(claimed) < threshold;
        let towards = |end: f64| if score == end { end } else { boundary(score, end, fits) };
        Some(Self { estimate: elo(score), low: elo(towards(0.0)), high: elo(towards(1.0)) })
    }
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { estimate, low, high } = self;
        match *estimate {
            _ if low.is_infinite() && high.is_infinite() => write!(f, "unknown"),
            f64::INFINITY => write!(f, "above {low:+.0}"),
            f64::NEG_INFINITY => write!(f, "below {high:+.0}"),
            _ => write!(f, "{estimate:+.0} ({low:+.0} to {high:+.0})"),
        }
    }
}

/// A 95% interval from so many pairs reaches z standard errors each way. This is z².
pub(super) fn threshold(pairs: f64) -> f64 {
    // Student's correction, to first order. Without it ten pairs cover the truth only 90% of the
    // time.
    CHI_SQUARED * (1.0 + (CHI_SQUARED + 1.0) / (2.0 * pairs))
}

fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

/// The score expected of a player that is `elo` stronger.
pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::base::random;

    fn rated(counts: [u64; 5]) -> Elo {
        Elo::of(&Pairs(counts)).unwrap()
    }

    /// The figures are from fastchess's `elo_test.cpp`, which uses a normal approximation.
    #[test]
    fn agrees_with_fastchess() {
        for (counts, estimate, error) in [
            ([34, 54, 63, 64, 75], 55.58, 27.65),
            ([332, 433, 498, 333, 334], -8.64, 10.33),
            ([7895, 8757, 5685, 568, 9999], -21.04, 2.95),
        ] {
            let elo = rated(counts);
            assert!((elo.estimate - estimate).abs() < 0.01, "{elo:?}");
            assert!(((elo.high - elo.low) / 2.0 / error - 1.0).abs() < 0.005, "{elo:?}");
        }
    }

    #[test]
    fn the_interval_covers_equal_players_95_times_in_100() {
        const MATCHES: usize = 2000;
        let mut random = random::seeded(1, 0);
        // Pairs in a match, the draw rate, and how far an opening may favour one colour.
        for (length, draws, bias) in [(20, 0.0, 0.2), (100, 0.1, 0.5), (300, 0.5, 0.0)] {
            let mut covered = 0;
            for _ in 0..MATCHES {
                let mut pairs = Pairs::default();
                for _ in 0..length {
                    let black_wins = 0.5 + bias * random.random_range(-1.0..1.0);
                    let mut play = |wins| match random.random_bool(draws) {
                        true => 1,
                        false => 2 * usize::from(random.random_bool(wins)),
                    };
                    pairs.add(play(black_wins) + play(1.0 - black_wins));
                }
                let elo = Elo::of(&pairs).unwrap();
                covered += usize::from(elo.low <= 0.0 && 0.0 <= elo.high);
            }
            let share = covered as f64 / MATCHES as f64;
            println!("{length} pairs: {share}");
            assert!((0.935..0.97).contains(&share), "{share} of matches of {length} pairs");
        }
    }

    #[test]
    fn a_clean_sweep_gives_a_bound() {
        // Ten pairs all won have likelihood p^10, so the bound is p = exp(-2.386 / 10) = 0.788.
        assert_eq!(rated([0, 0, 0, 0, 10]).to_string(), "above +228");
        assert_eq!(rated([10, 0, 0, 0, 0]).to_string(), "below -228");
    }

    #[test]
    fn pairs_that_all_split_leave_room_for_doubt() {
        assert_eq!(rated([0, 0, 10, 0, 0]).to_string(), "+0 (-75 to +75)");
    }

    #[test]
    fn one_pair_decides_nothing() {
        assert_eq!(Elo::of(&Pairs::default()), None);
        for half_points in 0..5 {
            let mut pairs = Pairs::default();
            pairs.add(half_points);
            let elo = Elo::of(&pairs).unwrap();
            assert!(elo.low < 0.0 && elo.high > 0.0 && !elo.estimate.is_nan(), "{elo:?}");
        }
    }
}
