//! Tunes the search's constants by simultaneous perturbation (SPSA).
//!
//! Each pair of games is played between two engines whose constants all differ by a step, up or
//! down at random. The constants then move a little towards the winner's.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rand::Rng;
use serde::{Deserialize, Serialize};

use super::duel::{Duel, Side, network};
use crate::base::random;
use crate::connect6::Tuning;
use crate::os::output::Output;
use crate::tools::train::kinds::TUNING;
use crate::tools::train::positive;
use crate::tools::train::threads::{self, Threads};

const VERSION: u32 = 1;
/// The pairs between two updates. It does not depend on the threads, and so neither does the result.
const BATCH: u64 = 32;
/// The share of its step that a constant moves for half a point, at first.
const RATE: f32 = 0.02;
/// The rate is halved after this many pairs, is a third after twice as many, and so on.
const PAIRS_TO_HALVE: f32 = 2000.0;

#[derive(clap::Args)]
pub struct Args {
    /// The file that holds the constants so far
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The weights to play with [default: the shipped ones]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// The constants to begin from, as name=value,…
    #[arg(long, default_value = "", hide_default_value = true)]
    tuning: Tuning,
    /// Stop after this many pairs of games
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = positive::<u64>)]
    pairs: u64,
    #[command(flatten)]
    duel: Duel,
    #[command(flatten)]
    pub threads: Threads,
}

#[derive(Deserialize, Serialize)]
struct Checkpoint {
    version: u32,
    pairs: u64,
    tuning: String,
}

pub fn run(args: &Args) -> Result<()> {
    let evaluator = network(args.weights.as_ref())?;
    let (mut done, mut tuning) =
        args.resume().with_context(|| format!("cannot load {}", args.out.display()))?;
    let out = Output::claim(&args.out, TUNING, &args.weights)?;
    if done >= args.pairs {
        println!("after {done} pairs: {tuning}");
    }
    while done < args.pairs {
        let (first, count) = (done, BATCH.min(args.pairs - done));
        let half_points = threads::map(count as usize, |index| {
            let pair = first + index as u64;
            let side = |steps| Side {
                evaluator: evaluator.clone(),
                tuning: args.moved(tuning, pair, steps),
            };
            args.duel.play_pair(&side(1.0), &side(-1.0), pair)
        })?;
        let rate = RATE / (1.0 + done as f32 / PAIRS_TO_HALVE);
        for (pair, half_points) in (first..).zip(half_points) {
            tuning = args.moved(tuning, pair, rate * (half_points as f32 - 2.0));
        }
        done += count;
        let checkpoint = Checkpoint { version: VERSION, pairs: done, tuning: tuning.to_string() };
        out.write(serde_json::to_vec(&checkpoint)?)?;
        println!("after {done} pairs: {tuning}");
    }
    Ok(())
}

impl Args {
    fn resume(&self) -> Result<(u64, Tuning)> {
        if !self.out.exists() {
            return Ok((0, self.tuning));
        }
        let Checkpoint { version, pairs, tuning } = serde_json::from_slice(&fs::read(&self.out)?)?;
        ensure!(version == VERSION, "it has format version {version}");
        // Constants come and go from release to release. The others carry on.
        let tuning = tuning.replace("solver_nodes_a_visit", "solver_nodes_per_visit");
        let known = tuning.split(',').filter(|entry| entry.parse::<Tuning>().is_ok());
        Ok((pairs, Vec::from_iter(known).join(",").parse()?))
    }

    /// Moves each constant by `steps` of its own, in the direction drawn for it in this `pair`.
    fn moved(&self, mut tuning: Tuning, pair: u64, steps: f32) -> Tuning {
        let mut random = random::seeded(!self.duel.seed, pair);
        for constant in tuning.constants() {
            let change = if random.random() { steps } else { -steps } * constant.step;
            *constant.value =
                (*constant.value + change).clamp(*constant.range.start(), *constant.range.end());
        }
        tuning
    }
}
