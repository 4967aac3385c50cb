//! `yukmok-arena openings`: random openings that the engine rates as even.
//!
//! An opening that one colour always wins splits its pair, and so tells nothing of the players.
//!
//! Keeping only the openings near 50% is not enough for a fair set. Most random openings favour the
//! side to move, so those that pass are mostly a little above 50%. An opening is therefore also
//! left out if it would pull the set's total advantage too far from zero.

use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;

use crate::base::budget::Budget;
use crate::base::random;
use crate::bot::players;
use crate::inarow::notation::format_cells;
use crate::inarow::player::Player;
use crate::inarow::rules::{Cell, Game, RuleSet, Variant};
use crate::tools::arena::games::inarow::openings::check_whole_turns;
use crate::tools::arena::output::print;
use crate::tools::matches::openings::random_opening;

/// After this many openings in a row that are uneven or already listed, no more are expected.
const MOST_REJECTIONS: usize = 1000;

#[derive(Args)]
pub struct OpeningsArgs {
    /// How many openings to print
    #[arg(long, value_name = "N", default_value_t = 500)]
    count: usize,
    /// Stones in each; an odd number. Several take turns: 5,7 gives each colour the move in half
    /// of the openings, which keeps a set from favouring one
    #[arg(long, value_name = "N,…", value_delimiter = ',', default_value = "5")]
    stones: Vec<usize>,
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
    let &OpeningsArgs { count, ref stones, within, playouts, rules, size, seed } = args;
    let variant = Variant::connect6(size, rules)?;
    stones.iter().try_for_each(|&stones| check_whole_turns(stones, variant))?;
    ensure!(within > 0.0, "--within must be above 0");
    // One thread, so that the same command prints the same list.
    let options = players::Options { threads: 1, memory_mb: 64, seed, ..Default::default() };
    let mut engine = players::create(variant, &options.searching())?;
    let lengths = stones.iter().map(usize::to_string).collect::<Vec<_>>().join(",");
    print(format!(
        "# yukmok-arena openings --count {count} --stones {lengths} --within {within} \
         --playouts {playouts} --rules {rules} --size {size} --seed {seed}"
    ))?;
    let mut random = random::seeded(seed, 0);
    let (mut listed, mut rejections) = (Vec::new(), 0);
    // For each length, the mover's advantage summed over the openings listed.
    let mut totals = vec![0.0; stones.len()];
    while listed.len() < count {
        let which = listed.len() % stones.len();
        let (game, total) =
            (random_opening(variant, stones[which], &mut random)?, &mut totals[which]);
        if !listed.contains(game.board())
            && let Some(advantage) = small_advantage(&mut *engine, &game, playouts, within)?
            && (within >= 0.5 || (*total + advantage).abs() <= within)
        {
            *total += advantage;
            print(format_cells(game.played_cells()))?;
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

/// How far the mover's chance is above one half, if it is off by no more than `within`. A search a
/// tenth as long rules most openings out first.
fn small_advantage(
    engine: &mut dyn Player,
    game: &Game,
    playouts: u64,
    within: f32,
) -> Result<Option<f32>> {
    let mut advantage = |playouts, within: f32| -> Result<_> {
        let analysis = engine.analyze(game, Budget::playouts(playouts), 1);
        let best = analysis.candidates.first().context("the engine gave no analysis")?;
        Ok(Some(best.win_chance - 0.5).filter(|advantage| advantage.abs() <= within))
    };
    advantage(playouts.div_ceil(10), within + 0.05)?
        .map_or(Ok(None), |_| advantage(playouts, within))
}
