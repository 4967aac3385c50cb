//! The Connect6 figures: playouts, solver nodes and the search's signature.

use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result, ensure};

use crate::base::budget::Budget;
use crate::base::random::scramble;
use crate::base::simd::Path;
use crate::base::time::Instant;
use crate::bot::settings::Settings;
use crate::connect6::Evaluator;
use crate::connect6::net::Network;
use crate::connect6::patterns::Patterns;
use crate::connect6::player::Connect6Player;
use crate::connect6::position::Position;
use crate::connect6::solver::{Effort, Solver};
use crate::inarow::notation::parse_cells;
use crate::inarow::player::Player;
use crate::inarow::rules::{CellSet, Game, Variant};
use crate::inarow::search::{Evaluation, Rated};

/// Middle games from the engine's own play, as `rules; blocks; stones`.
const POSITIONS: &str = include_str!("positions.txt");
const PLAYOUTS: u64 = 20_000;
const SOLVER_EFFORT: Effort = Effort::nodes(5000);

pub fn run(settings: &Settings, out: &mut impl Write) -> Result<()> {
    let games = POSITIONS.lines().map(parse_position).collect::<Result<Vec<_>>>()?;
    let weights = settings.player.load_weights()?;
    let network = |path| Network::new(Arc::clone(&weights), path);
    let (fastest, threads) = (Path::fastest(), settings.player.threads);

    let portable = search(&games, network(Path::Portable), 1, settings)?;
    writeln!(out, "playouts a second, portable path: {:.0}", portable.rate)?;
    let vector = search(&games, network(fastest), 1, settings)?;
    writeln!(out, "playouts a second, vector path: {:.0} ({})", vector.rate, fastest.name())?;
    let all = search(&games, network(fastest), threads, settings)?.rate;
    writeln!(
        out,
        "playouts a second, all threads: {all:.0} ({threads} threads, {:.2}x)",
        all / vector.rate
    )?;
    writeln!(
        out,
        "playouts a second, hand-set patterns: {:.0}",
        search(&games, Patterns, 1, settings)?.rate
    )?;
    writeln!(out, "solver nodes a second: {:.0}", solver_rate(&games))?;
    ensure!(portable.signature == vector.signature, "the portable and vector paths disagree");
    Ok(writeln!(out, "signature: {:016x}", vector.signature)?)
}

fn parse_position(line: &str) -> Result<Game> {
    let mut fields = line.split(';');
    let mut field = || fields.next().context("a bench position lacks a field");
    let variant = Variant::full_connect6(field()?.parse()?);
    let mut cells = || parse_cells(field()?, variant);
    Game::from_cells(variant, &cells()?, &cells()?)
}

struct Measurement {
    /// Playouts that evaluated a position, a second. Those that end in a proof are not counted.
    rate: f64,
    signature: u64,
}

fn search(
    games: &[Game],
    evaluator: impl Evaluator,
    threads: usize,
    settings: &Settings,
) -> Result<Measurement> {
    let total = Arc::new(AtomicU64::new(0));
    let counting = Counting { evaluator, count: 0, total: Arc::clone(&total) };
    let tuning = settings.player.tuning;
    let mut player = Connect6Player::new(&counting, threads, settings.player.memory_mb, tuning);
    let budget = Budget::playouts(settings.playouts.unwrap_or(PLAYOUTS) * threads as u64);
    let (started, mut signature) = (Instant::now(), 0);
    for game in games {
        for candidate in player.choose(game, budget).analysis.unwrap_or_default().candidates {
            let cells = candidate.line.iter().flatten().map(|cell| cell.index() as u32);
            for number in cells.chain([candidate.visits, candidate.win_chance.to_bits()]) {
                signature = scramble(signature ^ u64::from(number));
            }
        }
    }
    let seconds = started.elapsed().as_secs_f64();
    drop(player);
    Ok(Measurement { rate: total.load(Relaxed) as f64 / seconds, signature })
}

/// Solves, for the mover and then for the other side, every position on the way to each game.
fn solver_rate(games: &[Game]) -> f64 {
    let (mut solver, started) = (Solver::new(), Instant::now());
    for game in games {
        let mut position = Position::opening(game.variant(), game.board().blocks());
        solver.forget();
        for (_, cell) in game.stones() {
            position.play(cell);
            solver.solve(&mut position, SOLVER_EFFORT);
            let mut passed = position.clone();
            passed.end_turn();
            solver.solve(&mut passed, SOLVER_EFFORT);
        }
    }
    solver.nodes() as f64 / started.elapsed().as_secs_f64()
}

/// Counts evaluations on its own thread, and adds them to the total when it is dropped.
#[derive(Clone)]
struct Counting<E> {
    evaluator: E,
    count: u64,
    total: Arc<AtomicU64>,
}

impl<E: Evaluator> Evaluator for Counting<E> {
    fn evaluate(
        &mut self,
        position: &Position,
        moves: CellSet,
        rated: &mut Vec<Rated>,
    ) -> Evaluation {
        self.count += 1;
        self.evaluator.evaluate(position, moves, rated)
    }
}

impl<E> Drop for Counting<E> {
    fn drop(&mut self) {
        self.total.fetch_add(self.count, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Any change to the search or the weights changes this, and nothing else may.
    #[test]
    fn the_signature_is_the_same_on_every_machine_and_path() {
        let games: Vec<_> = POSITIONS.lines().map(|line| parse_position(line).unwrap()).collect();
        let mut settings = Settings::default();
        settings.playouts = Some(300);
        for path in Path::available() {
            let network = Network::new(crate::connect6::net::embedded(), path);
            let signature = search(&games, network, 1, &settings).unwrap().signature;
            assert_eq!(format!("{signature:016x}"), "c868f7c45a596d0b");
        }
    }
}
