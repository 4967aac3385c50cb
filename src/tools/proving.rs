//! The prover, as `solve`, `book` and the board use it.

use anyhow::{Context, Result};

use crate::bot::players::Options;
use crate::inarow::rules::Game;
use crate::proof::{self, Checked, Solution};
use crate::prover::Prover;

pub fn prover(game: &Game, options: &Options) -> Result<Prover> {
    let (threads, memory_mb) = options.granted();
    Ok(Prover::new(game, &options.network()?, threads, memory_mb).with_book(options.load_book()?))
}

/// Nothing that the prover says is passed on unless the checker agrees.
pub fn confirm(solution: &Solution) -> Result<Checked> {
    proof::check(solution).context("this is a fault in yukmok: the checker rejects its proof")
}
