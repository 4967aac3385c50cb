//! Prints results, and turns them into an exit status.

use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::output::{counted, print};
use super::process::tree::interrupted;
use super::summary::Summary;

#[derive(Args)]
pub struct Gates {
    /// Print each summary as one line of JSON
    #[arg(long)]
    json: bool,
    /// Exit with status 1 if A scores less than this, written 0.55 or 55%
    #[arg(long, value_name = "SHARE", value_parser = share)]
    min_score: Option<f64>,
    /// Exit with status 1 if A forfeits a game
    #[arg(long)]
    no_faults: bool,
}

impl Gates {
    pub fn conclude(&self, summaries: &[Summary]) -> Result<ExitCode> {
        let mut status = ExitCode::SUCCESS;
        for (index, summary) in summaries.iter().enumerate() {
            match self.json {
                true => print(serde_json::to_string(summary)?)?,
                false => print(format!("{}{summary}", if index > 0 { "\n" } else { "" }))?,
            }
            for failure in self.failures(summary).filter(|_| !interrupted()) {
                eprintln!("failed: {failure}");
                status = ExitCode::FAILURE;
            }
        }
        Ok(status)
    }

    /// Whether to print JSON, for results that are no match's and so pass through no gate.
    pub fn only_json(&self) -> Result<bool> {
        ensure!(!self.is_gated(), "--min-score and --no-faults apply to matches only");
        Ok(self.json)
    }

    fn is_gated(&self) -> bool {
        self.min_score.is_some() || self.no_faults
    }

    fn failures(&self, summary: &Summary) -> impl Iterator<Item = String> {
        let (score, faults) = (summary.overall.score.unwrap_or(0.0), summary.a.fault_count());
        // The slack keeps a score of exactly 55% from failing 55% by a rounding error.
        let too_low = self.min_score.filter(|&least| score + 1e-12 < least).map(|least| {
            format!("A scored {:.1}%, and --min-score is {:.1}%", 100.0 * score, 100.0 * least)
        });
        let faulty = (self.no_faults && faults > 0)
            .then(|| format!("A forfeited {}, and --no-faults is set", counted(faults, "game")));
        let unfinished = (self.is_gated() && !summary.finished)
            .then(|| "the match is unfinished, so it cannot pass a gate".to_owned());
        too_low.into_iter().chain(faulty).chain(unfinished)
    }
}

fn share(text: &str) -> Result<f64> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let share = number.trim().parse::<f64>().ok().map(|number| number / whole);
    share.filter(|share| (0.0..=1.0).contains(share)).context("give 0 to 1, or 0% to 100%")
}
