//! The sequential probability ratio test: play only until the answer is clear.

use std::f64::consts::{LN_10, SQRT_2};
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::Pairs;
use super::elo::expected_score;

/// Tests "the difference is `elo0`" against "it is `elo1`".
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    pub beta: f64,
    #[serde(default)]
    pub model: EloModel,
}

/// What the bounds of a test measure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EloModel {
    /// The mean score, as every rating that the arena prints does
    #[default]
    Logistic,
    /// The lead over 50% in standard deviations, as in fastchess and fishtest
    #[value(alias = "normalised")]
    Normalized,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    H0,
    H1,
}

impl Sprt {
    pub fn in_model(self, model: EloModel) -> Result<Self> {
        let is_solvable = model == EloModel::Logistic || -200.0 <= self.elo0 && self.elo1 <= 200.0;
        ensure!(is_solvable, "the bounds in normalized Elo must be within ±200");
        Ok(Self { model, ..self })
    }

    /// The generalised log-likelihood ratio of H1 to H0.
    pub fn llr(&self, pairs: &Pairs) -> f64 {
        let likelihood = |elo| match self.model {
            EloModel::Logistic => -pairs.misfit(expected_score(elo)),
            // Normalized Elo is defined for one game. A pair's mean scatters √2 times less.
            EloModel::Normalized => pairs.likelihood_at(elo * LN_10 / 800.0 * SQRT_2),
        };
        likelihood(self.elo1) - likelihood(self.elo0)
    }

    /// The ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    pub fn accepts(&self, pairs: &Pairs) -> Option<Hypothesis> {
        let [lower, upper] = self.bounds();
        match self.llr(pairs) {
            _ if pairs.count() < 2 => None,
            llr if llr <= lower => Some(Hypothesis::H0),
            llr if llr >= upper => Some(Hypothesis::H1),
            _ => None,
        }
    }
}

impl FromStr for Sprt {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        const FORM: &str = "write ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA";
        let numbers = text.split(',').map(|number| number.trim().parse().ok().context(FORM));
        let (elo0, elo1, alpha, beta) = match numbers.collect::<Result<Vec<f64>>>()?[..] {
            [elo0, elo1] => (elo0, elo1, 0.05, 0.05),
            [elo0, elo1, alpha, beta] => (elo0, elo1, alpha, beta),
            _ => bail!(FORM),
        };
        ensure!(elo0 < elo1, "ELO0 must be below ELO1");
        ensure!(-2000.0 <= elo0 && elo1 <= 2000.0, "the Elo bounds must be within ±2000");
        let is_error_rate = |rate| 0.0 < rate && rate < 0.5;
        ensure!(
            is_error_rate(alpha) && is_error_rate(beta),
            "ALPHA and BETA lie between 0 and 0.5"
        );
        Ok(Self { elo0, elo1, alpha, beta, model: EloModel::Logistic })
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::base::random;

    /// The result of the test on pairs drawn from `next_pair`, and how many it took.
    fn run(bounds: &str, mut next_pair: impl FnMut() -> usize) -> (Hypothesis, u64) {
        let (sprt, mut pairs) = (bounds.parse::<Sprt>().unwrap(), Pairs::default());
        loop {
            pairs.add(next_pair());
            if let Some(hypothesis) = sprt.accepts(&pairs) {
                return (hypothesis, pairs.count());
            }
        }
    }

    /// The figures are the logistic pentanomial cases of fastchess's `sprt_test.cpp`.
    #[test]
    fn agrees_with_fastchess() {
        for (counts, bounds, expected) in [
            ([223, 9863, 21279, 10037, 246], "0.5,2.5", -3.07),
            ([871, 26175, 55983, 26678, 821], "0,2", -4.98),
        ] {
            let sprt: Sprt = bounds.parse().unwrap();
            let llr = sprt.llr(&Pairs(counts));
            assert!((llr - expected).abs() < 0.01, "{llr}");
            assert!((sprt.bounds()[1] - 2.944).abs() < 0.001);
        }
    }

    /// The figures are its two normalized pentanomial cases with mixed results.
    #[test]
    fn normalized_bounds_agree_with_fastchess() {
        for (counts, bounds, expected) in [
            ([365, 16618, 36229, 16974, 390], "0,2", 2.25),
            ([127, 4883, 10712, 5150, 104], "-1.75,0.25", 3.01),
        ] {
            let llr = normalized(bounds).unwrap().llr(&Pairs(counts));
            assert!((llr - expected).abs() < 0.01, "{llr}");
        }
    }

    /// The likeliest distribution has only pairs won and pairs lost, so it can be worked out: a
    /// lead of `t` deviations raises the share of wins by the factor `1 + t / sqrt(1 + t²)`.
    #[test]
    fn a_sweep_has_the_exact_normalized_ratio() {
        let t = 5.0 * LN_10 / 800.0 * SQRT_2;
        let llr = normalized("0,5").unwrap().llr(&Pairs([0, 0, 0, 0, 104]));
        assert!((llr - 104.0 * (t / t.hypot(1.0)).ln_1p()).abs() < 0.001, "{llr}");
    }

    #[test]
    fn normalized_bounds_hold_at_their_widest() {
        let llr = |counts| normalized("-200,200").unwrap().llr(&Pairs(counts));
        for counts in [[0, 0, 0, 0, 9], [0, 0, 0, 9, 0], [0, 0, 8, 1, 0], [900, 0, 0, 0, 1000]] {
            let mut mirrored = counts;
            mirrored.reverse();
            assert!(llr(counts) > 0.0 && (llr(counts) + llr(mirrored)).abs() < 1e-3, "{counts:?}");
        }
        assert!(normalized("0,201").is_err());
    }

    fn normalized(bounds: &str) -> Result<Sprt> {
        bounds.parse::<Sprt>()?.in_model(EloModel::Normalized)
    }

    #[test]
    fn stops_when_every_pair_ends_alike() {
        assert_eq!(run("0,50", || 4), (Hypothesis::H1, 23));
        assert_eq!(run("0,50", || 2), (Hypothesis::H0, 20));
        assert_eq!(run("0,50", || 0), (Hypothesis::H0, 20));
        assert_eq!(run("-2000,2000", || 4), (Hypothesis::H1, 2));
    }

    #[test]
    fn errs_about_as_often_as_promised() {
        let mut random = random::seeded(2, 0);
        for (true_elo, wrong) in [(0.0, Hypothesis::H1), (40.0, Hypothesis::H0)] {
            let mut game = || 2 * usize::from(random.random_bool(expected_score(true_elo)));
            let errors = (0..1000).filter(|_| run("0,40", || game() + game()).0 == wrong).count();
            assert!((25..=65).contains(&errors), "{errors} in 1000 at {true_elo} Elo");
        }
    }

    #[test]
    fn refuses_senseless_bounds() {
        for text in ["5", "5,0", "0,0", "0,nan", "0,inf", "0,5,0,0.05", "0,5,0.05", "a,b"] {
            assert!(text.parse::<Sprt>().is_err(), "{text}");
        }
    }
}
