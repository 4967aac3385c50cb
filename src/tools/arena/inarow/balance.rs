//! `yukmok-arena openings`: random openings that the engine rates as even.
//!
//! An opening that one colour always wins splits its pair, and so tells nothing of the players.

use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;

use super::starts::check_whole_turns;
use crate::base::budget::Budget;
use crate::base::random;
use crate::bot::players;
use crate::inarow::notation::format_cells;
use crate::inarow::player::Player;
use crate::inarow::rules::{Cell, Game, RuleSet, Variant};
use crate::tools::arena::output::print;
use crate::tools::openings::random_opening;

/// After this many openings in a row that are uneven or already listed, no more are expected.
const MOST_REJECTIONS: usize = 1000;

#[derive(Args)]
pub struct OpeningsArgs {
    /// How many openings to print
    #[arg(long, value_name = "N", default_value_t = 500)]
    count: usize,
    /// Stones in each; an odd number
    #[arg(long, value_name = "N", default_value_t = 5)]
    stones: usize,
    /// How far the engine's chance of winning may be from 0.5
    #[arg(long, value_name = "CHANCE", default_value_t = 0.1)]
    within: f32,
    /// The engine's effort on each
    #[arg(long, value_name = "N", default_value_t = 1000)]
    playouts: u64,
    /// 2017, 2017-strict, 2018 or standard
    #[arg(long, default_value = "2017")]
    rules: RuleSet,
    /// The side of the board
    #[arg(long, value_name = "N", default_value_t = Cell::MAX_SIDE)]
    size: usize,
    /// Decides which openings are tried
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

pub fn run(args: &OpeningsArgs) -> Result<ExitCode> {
    let &OpeningsArgs { count, stones, within, playouts, rules, size, seed } = args;
    let variant = Variant::connect6(size, rules)?;
    check_whole_turns(stones, variant)?;
    ensure!(within > 0.0, "--within must be above 0");
    let mut engine = players::create(variant, &engine_options(seed))?;
    print(format!(
        "# yukmok-arena openings --count {count} --stones {stones} --within {within} \
         --playouts {playouts} --rules {rules} --size {size} --seed {seed}"
    ))?;
    let mut random = random::seeded(seed, 0);
    let (mut listed, mut rejections) = (Vec::new(), 0);
    while listed.len() < count {
        let game = random_opening(variant, stones, &mut random)?;
        if !listed.contains(game.board())
            && (win_chance(&mut *engine, &game, playouts)? - 0.5).abs() <= within
        {
            print(format_cells(&game.stones().map(|(_, cell)| cell).collect::<Vec<_>>()))?;
            listed.push(game.board().clone());
            rejections = 0;
        } else if rejections == MOST_REJECTIONS {
            bail!("found only {} even openings: raise --within or --stones", listed.len());
        } else {
            rejections += 1;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// One thread, so that the same command prints the same list.
fn engine_options(seed: u64) -> players::Options {
    let (name, tuning) = ("best".to_owned(), String::new());
    players::Options { name, threads: 1, memory_mb: 64, seed, tuning, ..Default::default() }
}

fn win_chance(engine: &mut dyn Player, game: &Game, playouts: u64) -> Result<f32> {
    let analysis = engine.choose(game, Budget::playouts(playouts)).analysis.unwrap_or_default();
    Ok(analysis.candidates.first().context("the engine gave no analysis")?.win_chance)
}
