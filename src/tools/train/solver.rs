//! Fits the threat solver's weights to its own wins.
//!
//! From the positions that searches have met, it keeps those that the solver wins with some effort.
//! SPSA then moves the weights towards those that prove a batch of them in the fewest nodes.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use bytemuck::must_cast;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::data::episode::Episode;
use super::data::format;
use super::positive;
use super::threads::{self, Threads};
use crate::base::simd::Path;
use crate::base::{math, random};
use crate::connect6::moves::holding_stones;
use crate::connect6::net::{self, Network};
use crate::connect6::position::Position;
use crate::connect6::solver::weights::{SHIPPED, Weights};
use crate::connect6::solver::{Effort, Solver};
use crate::connect6::{Evaluator, Tuning};
use crate::inarow::search::Rated;

const COUNT: usize = size_of::<Weights>() / size_of::<i32>();
/// The effort of one try. A failure costs as much as a win in four times as many nodes.
const EFFORT: Effort = Effort::nodes(300);
/// A search has spent about this many nodes' time on a position before it asks the solver.
const OVERHEAD_NODES: f32 = 20.0;
/// The wins that take fewer nodes than this are many, and hardly depend on the weights.
const LEAST_NODES: u64 = 6;
/// One position in this many is held out.
const HELD_OUT: usize = 5;
const BATCH: usize = 24;
/// The share of its step that a weight moves, at first, for a unit of [`cost`] in one batch.
const RATE: f32 = 0.2;

#[derive(clap::Args)]
pub struct Args {
    /// Files of games, from `selfplay`
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// Batches of positions to learn from
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = positive::<u64>)]
    steps: u64,
    #[command(flatten)]
    pub threads: Threads,
}

/// A position that the mover wins, with the policy that a search would hand to the solver.
struct Problem {
    position: Position,
    policy: Vec<Rated>,
}

/// Prints the new weights, in the form that `src/connect6/solver/weights.rs` holds them.
pub fn run(args: &Args) -> Result<()> {
    let games = format::load_all(&args.games)?;
    let network = Network::new(net::embedded(), Path::fastest());
    let problems = threads::map(games.len(), |it| Ok(problems(&games[it], network.clone())))?;
    let problems: Vec<_> = problems.into_iter().flatten().collect();
    ensure!(problems.len() >= HELD_OUT, "the games hold too few wins for the solver to learn from");
    let (held_out, training) = problems.split_at(problems.len() / HELD_OUT);
    let weights = fit(training, args.steps)?;
    let [before, after] = [SHIPPED, weights].map(|it| math::exp(cost(it, held_out.iter())));
    println!(
        "{} wins; a typical held-out one costs {after:.1} nodes, from {before:.1}",
        problems.len()
    );
    println!("{weights:?}");
    Ok(())
}

fn problems(game: &Episode, mut network: Network) -> Vec<Problem> {
    let mut solver = Solver::new();
    let leaves = game.labelled().filter(|&node| game.nodes[node].label.is_solved.is_some());
    let problem = |node: usize| {
        let (mut position, mut policy) = (game.position(node), Vec::new());
        let tactics = network.evaluate(&position, holding_stones(&position), &mut policy).tactics;
        if tactics < 0.01 {
            return None;
        }
        // Asked without the policy, so that the choice does not favour the present weights' luck.
        solver.forget();
        let before = solver.nodes();
        solver.solve(&mut position, EFFORT).filter(|_| solver.nodes() - before >= LEAST_NODES)?;
        Some(Problem { position, policy })
    };
    leaves.filter_map(problem).collect()
}

/// The mean logarithm of the nodes that a win takes.
fn cost<'a>(weights: Weights, problems: impl ExactSizeIterator<Item = &'a Problem>) -> f32 {
    let (mut solver, count) = (Solver::with_weights(weights), problems.len());
    let hint_weight = Tuning::default().solver.solver_hint_weight;
    let one = |Problem { position, policy }: &Problem| {
        solver.forget();
        let before = solver.nodes();
        let win = solver.solve_guided(&mut position.clone(), EFFORT, policy, hint_weight);
        let nodes = win.map_or(4 * EFFORT.nodes, |_| solver.nodes() - before);
        math::ln(OVERHEAD_NODES + nodes as f32)
    };
    problems.map(one).sum::<f32>() / count as f32
}

fn fit(problems: &[Problem], steps: u64) -> Result<Weights> {
    let mut weights = must_cast::<_, [i32; COUNT]>(SHIPPED).map(|weight| weight as f32);
    for step in 0..steps {
        let mut random = random::seeded(step, 0);
        let nudges =
            weights.map(|it| (14.0 + it.abs() / 10.0) * if random.random() { 1.0 } else { -1.0 });
        let batch: Vec<_> = problems.choose_multiple(&mut random, BATCH).collect();
        let moved = |by: f32| std::array::from_fn(|index| weights[index] + by * nudges[index]);
        let (up, down) = rayon::join(
            || cost(usable(moved(1.0)), batch.iter().copied()),
            || cost(usable(moved(-1.0)), batch.iter().copied()),
        );
        weights = moved((down - up) * RATE * (1.0 - step as f32 / steps as f32));
    }
    Ok(usable(weights))
}

/// Rounds them, and keeps them to what the solver can work with.
fn usable(weights: [f32; COUNT]) -> Weights {
    let mut weights: Weights = must_cast(weights.map(|weight| weight.round() as i32));
    let Weights {
        attack_cost, first_allowance, spare_allowance, weakness_cost, lateness_cost, ..
    } = &mut weights;
    for positive in [attack_cost, first_allowance, spare_allowance, weakness_cost, lateness_cost] {
        *positive = 4.max(*positive);
    }
    weights
}
