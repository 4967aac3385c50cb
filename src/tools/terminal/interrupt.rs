//! Ctrl-C as a request for the best answer so far. A second one ends the program.

use std::process;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result};

/// What shells report for a program that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// For a search's budget.
pub static RAISED: AtomicBool = AtomicBool::new(false);

pub fn catch() -> Result<()> {
    let handler = || {
        if RAISED.swap(true, Relaxed) {
            process::exit(INTERRUPTED);
        }
    };
    ctrlc::set_handler(handler).context("cannot catch Ctrl-C")
}

pub fn is_raised() -> bool {
    RAISED.load(Relaxed)
}

pub fn clear() {
    RAISED.store(false, Relaxed);
}
