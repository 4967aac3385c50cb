//! Ctrl-C as a request to wind up with the result so far. A second one ends the program.

use std::process;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result};

/// What shells report for a program that Ctrl-C ended.
pub const STATUS: u8 = 130;

/// For a search's budget.
pub static RAISED: AtomicBool = AtomicBool::new(false);

pub fn catch() -> Result<()> {
    ctrlc::set_handler(raise).context("cannot catch Ctrl-C")
}

pub fn raise() {
    if RAISED.swap(true, Relaxed) {
        process::exit(STATUS.into());
    }
}

pub fn is_raised() -> bool {
    RAISED.load(Relaxed)
}

pub fn clear() {
    RAISED.store(false, Relaxed);
}
