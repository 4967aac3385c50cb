//! A benchmark of the engine's proofs, on positions from other people's games.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::duel::network;
use crate::base::budget::Budget;
use crate::connect6::Tuning;
use crate::connect6::player::Connect6Player;
use crate::inarow::notation::parse_cells;
use crate::inarow::player::Player;
use crate::inarow::rules::{Game, RuleSet, Variant};
use crate::inarow::search::Proof;
use crate::tools::train::positive;

const MEMORY_MB: usize = 256;

#[derive(clap::Args)]
pub struct Args {
    /// One position a line: its stones as x,y in order of play, under the standard rules
    positions: PathBuf,
    /// Milliseconds for each position, on one thread
    #[arg(long, value_name = "MS", default_value_t = 1000, value_parser = positive::<u32>)]
    time: u32,
    /// The lines are games that end in a six. Step back from it for as long as the win is proved
    #[arg(long)]
    reach: bool,
    /// The weights to search with [default: the shipped ones]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// The search's constants, as name=value,…
    #[arg(long, default_value = "", hide_default_value = true)]
    tuning: Tuning,
}

pub fn run(args: &Args) -> Result<()> {
    let games = load(args).with_context(|| format!("cannot load {}", args.positions.display()))?;
    let network = network(args.weights.as_ref())?;
    let is_proved = |game: &Game| {
        let mut player = Connect6Player::new(&network, 1, MEMORY_MB, args.tuning);
        let budget = Budget::until(Instant::now() + Duration::from_millis(args.time.into()));
        let mut best = || player.analyze(game, budget, 1).candidates.first()?.forced;
        game.outcome().is_none() && matches!(best(), Some(Proof::Win(_)))
    };
    if args.reach {
        let turns: usize =
            games.iter().map(|game| winners_turns(game).take_while(is_proved).count()).sum();
        println!("{turns} turns proved in {} games", games.len());
    } else {
        let proved = games.iter().filter(|game| is_proved(game)).count();
        println!("{proved} of {} proved", games.len());
    }
    Ok(())
}

fn load(args: &Args) -> Result<Vec<Game>> {
    let variant = Variant::full_connect6(RuleSet::Standard);
    let game = |line| Game::from_cells(variant, &[], &parse_cells(line, variant)?);
    let text = fs::read_to_string(&args.positions)?;
    let lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    lines.map(|(line, number)| game(line).with_context(|| format!("line {number}"))).collect()
}

/// The positions before each turn of the side that moved last, the latest first.
fn winners_turns(game: &Game) -> impl Iterator<Item = Game> {
    let earlier = |game: &Game| {
        let mut game = game.clone();
        game.undo().ok().map(|()| game)
    };
    std::iter::successors(earlier(game), earlier).step_by(2)
}
