//! The prover, and its results, as the commands and the board use them.

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::bot::players::Options;
use crate::inarow::rules::Game;
use crate::inarow::search::Proof;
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

pub fn as_json(proof: Proof) -> Value {
    match proof {
        Proof::Win(turns) => json!({ "result": "win", "turns": turns }),
        Proof::Loss(turns) => json!({ "result": "loss", "turns": turns }),
        Proof::Draw => json!({ "result": "draw" }),
    }
}
