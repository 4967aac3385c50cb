//! News of a run, on stderr: a bar on a terminal, and plain lines elsewhere.

use std::io::{self, Write};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::tools::arena::results::score::Match;

/// Faults after these get one line each; the log has them all in full.
const MOST_FAULTS_SHOWN: u32 = 5;

pub struct Progress {
    bar: ProgressBar,
    quiet: bool,
    faults: AtomicU32,
}

impl Progress {
    pub fn new(done: usize, total: usize, quiet: bool) -> Self {
        let bar = if quiet { ProgressBar::hidden() } else { ProgressBar::new(total as u64) };
        let style = ProgressStyle::with_template("{bar:16} {pos}/{len} {eta} left  {wide_msg}");
        let bar = bar.with_style(style.expect("the template is valid")).with_position(done as u64);
        bar.reset_eta();
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_secs(1));
        }
        let progress = Self { bar, quiet, faults: AtomicU32::new(0) };
        if done > 0 {
            progress.say(&format!("Resuming: the log has {done} of {total} games."));
        }
        progress
    }

    /// Counts a game. `news` is what to show of it: a few words on the game, and the score so far.
    pub fn advance(&self, news: Option<(String, String)>) {
        self.bar.inc(1);
        match news {
            Some((game, score)) if self.bar.is_hidden() => self.say(&format!("{game}; {score}")),
            Some((_, score)) => self.bar.set_message(score),
            None => {}
        }
    }

    pub fn show_last_game(&self, Match { settings, games, score, .. }: &Match) {
        let game = &games[games.len() - 1];
        let (title, score) = match settings.pairing {
            Some(_) => (format!("{}, game", settings.title()), score.games.to_string()),
            None => ("Game".to_owned(), score.to_string()),
        };
        self.advance(Some((format!("{title} {}: {game}", game.number), score)));
        if let Some((fault, winner)) = game.fault.as_ref().zip(game.winner)
            && self.faults.fetch_add(1, Ordering::Relaxed) < MOST_FAULTS_SHOWN
        {
            self.say(&format!("  {} in game {}, {fault}", !winner, game.number));
        }
    }

    fn say(&self, text: &str) {
        if !self.quiet {
            // A reader that has gone away is no reason to stop the match.
            let _ = self.bar.suspend(|| io::stderr().write_all(format!("{text}\n").as_bytes()));
        }
    }
}
