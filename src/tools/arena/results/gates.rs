//! The demands on a program that decide the exit status.

use anyhow::{Context, Result};
use clap::Args;

use super::score::Tally;
use crate::tools::arena::output::counted;
use crate::tools::matches::log_format::{PlayedGame, Side};

#[derive(Args)]
pub struct Gates {
    /// Exit with status 1 if the first program scores less than this, written 0.55 or 55%. Games
    /// that an opponent forfeits do not count
    #[arg(long, value_name = "SHARE", value_parser = share)]
    min_score: Option<f64>,
    /// Exit with status 1 if the first program forfeits a game
    #[arg(long)]
    no_faults: bool,
}

impl Gates {
    pub fn are_set(&self) -> bool {
        self.min_score.is_some() || self.no_faults
    }

    /// Why the program of this `name`, which is A in all these games, does not pass.
    pub fn failures(&self, name: &str, games: &[&PlayedGame], is_finished: bool) -> Vec<String> {
        let earned = games.iter().copied().filter(|game| game.fault_of(Side::B).is_none());
        let results = Tally::of(earned, None).results;
        let mut failures = Vec::new();
        match (results.score(), self.min_score) {
            (None, _) if self.are_set() && !games.is_empty() => {
                failures.push(format!("{name} was not tested: its opponent forfeited every game"));
            }
            // The slack keeps a score of exactly 55% from failing 55% by a rounding error.
            (Some(score), Some(least)) if score + 1e-12 < least => {
                let is_all = results.games() as usize == games.len();
                let aside = if is_all { "" } else { " without the games that it won by forfeit" };
                let [score, least] = [score, least].map(|share| format!("{:.1}%", 100.0 * share));
                failures.push(format!("{name} scored {score}{aside}, and --min-score is {least}"));
            }
            _ => {}
        }
        let faults = games.iter().filter(|game| game.fault_of(Side::A).is_some()).count();
        if self.no_faults && faults > 0 {
            let games = counted(faults as u64, "game");
            failures.push(format!("{name} forfeited {games}, and --no-faults is set"));
        }
        if self.are_set() && !is_finished {
            failures.push("the games are unfinished, so they cannot pass a gate".to_owned());
        }
        failures
    }
}

fn share(text: &str) -> Result<f64> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let share = number.trim().parse::<f64>().ok().map(|number| number / whole);
    share.filter(|share| (0.0..=1.0).contains(share)).context("give 0 to 1, or 0% to 100%")
}
