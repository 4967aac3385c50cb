//! The demands on a program that decide the exit status.

use anyhow::{Context, Result};
use clap::Args;

use super::score::{Match, MatchScore, Score};
use crate::tools::matches::log_format::Side;
use crate::tools::matches::stats::Hypothesis;
use crate::tools::wording::counted;

#[derive(Args)]
pub struct Gates {
    /// Exit with status 1 if the first program scores less than this, written 0.55 or 55%. Games
    /// that an opponent forfeits do not count
    #[arg(long, value_name = "SHARE", value_parser = share)]
    min_score: Option<f64>,
    /// Exit with status 1 if the first program forfeits a game
    #[arg(long)]
    no_faults: bool,
    /// Exit with status 1 unless the test of --sprt accepts H1
    #[arg(long)]
    pub require_h1: bool,
}

impl Gates {
    pub fn are_set(&self) -> bool {
        self.min_score.is_some() || self.no_faults || self.require_h1
    }

    /// Why the program of this `name`, which is A in all these matches, does not pass.
    pub fn failures(&self, name: &str, matches: &[&Match], is_finished: bool) -> Vec<String> {
        if !self.are_set() {
            return Vec::new();
        }
        let games = || matches.iter().flat_map(|it| &it.games);
        let earned = Score::of(matches.iter().flat_map(|it| it.without_b_forfeits()));
        let is_all_earned = earned.games() as usize == games().count();
        let aside = if is_all_earned { "" } else { " without the games that it won by forfeit" };
        let mut failures = Vec::new();
        match (earned.share(), self.min_score) {
            (None, _) if is_all_earned => failures.push(format!("{name} played no game")),
            (None, _) => {
                failures.push(format!("{name} was not tested: its opponent forfeited every game"));
            }
            // The slack keeps a score of exactly 55% from failing 55% by a rounding error.
            (Some(score), Some(least)) if score + 1e-12 < least => {
                let [score, least] = [score, least].map(|share| format!("{:.1}%", 100.0 * share));
                failures.push(format!("{name} scored {score}{aside}, and --min-score is {least}"));
            }
            _ => {}
        }
        let faults = games().filter(|game| game.fault_of(Side::A).is_some()).count();
        if self.no_faults && faults > 0 {
            let games = counted(faults, "game");
            failures.push(format!("{name} forfeited {games}, and --no-faults is set"));
        }
        let accepts_h1 = |it: &&Match| {
            let earned = MatchScore::of(it.without_b_forfeits(), it.settings.sprt);
            [&it.score, &earned].iter().all(|score| score.accepted() == Some(Hypothesis::H1))
        };
        if self.require_h1 && !matches.iter().all(accepts_h1) {
            failures
                .push(format!("no SPRT accepted H1 for {name}{aside}, and --require-h1 is set"));
        }
        if !is_finished {
            failures.push("the games are unfinished, so they cannot pass a gate".to_owned());
        }
        // The checksums miss what a program opens by itself, so logged games may be another version's.
        let restored = matches.iter().map(|it| it.restored).sum();
        if restored > 0 {
            failures.push(format!(
                "this run did not play {} of {name} that it found in the log, and the program may \
                 have changed since; use a new --log, or --trust-log",
                counted(restored, "game")
            ));
        }
        failures
    }
}

fn share(text: &str) -> Result<f64> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let share = number.trim().parse::<f64>().ok().map(|number| number / whole);
    share.filter(|share| (0.0..=1.0).contains(share)).context("give 0 to 1, or 0% to 100%")
}
