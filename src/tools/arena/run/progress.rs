//! News of a running match, on stderr: a bar on a terminal, and plain lines elsewhere.

use std::io::{self, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

/// Faults after these get one line each; the log has them all in full.
const DETAILS_SHOWN: u32 = 5;

pub struct Progress {
    bar: ProgressBar,
    quiet: bool,
    details: u32,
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
        let progress = Self { bar, quiet, details: 0 };
        if done > 0 {
            progress.say(&format!("Resuming: the log has {done} of {total} games."));
        }
        progress
    }

    /// Counts a game, given a few words on it and the score so far.
    pub fn advance(&self, game: &str, score: String) {
        self.bar.inc(1);
        if self.bar.is_hidden() {
            self.say(&format!("{game}; {score}"));
        } else {
            self.bar.set_message(score);
        }
    }

    /// Counts a game that is not worth a line.
    pub fn advance_silently(&self) {
        self.bar.inc(1);
    }

    /// Shows a fault in full, unless many have been shown.
    pub fn detail(&mut self, text: &str) {
        self.details += 1;
        if self.details <= DETAILS_SHOWN {
            self.say(text);
        }
    }

    fn say(&self, text: &str) {
        if !self.quiet {
            // A reader that has gone away is no reason to stop the match.
            let _ = self.bar.suspend(|| io::stderr().write_all(format!("{text}\n").as_bytes()));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
