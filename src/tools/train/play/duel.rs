//! A match between two engines inside this process.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::selfplay::MEMORY_MB;
use super::starts::even_start;
use crate::base::budget::Budget;
use crate::base::random;
use crate::base::simd::Path;
use crate::connect6::net::{self, Network, Weights};
use crate::connect6::player::{Connect6Player, NODES_PER_PLAYOUT};
use crate::connect6::{Evaluator, Tuning};
use crate::inarow::player::{Decision, Player};
use crate::inarow::rules::{Color, Game, Outcome};
use crate::inarow::search::Proof;
use crate::tools::matches::stats::{Elo, Pairs};
use crate::tools::train::positive;
use crate::tools::train::threads::{self, Threads};

/// A game this long is taken to be drawn.
const MOST_STONES: usize = 110;
/// How far from even a search may find a start, and how much further for each that it refused.
const FIRST_SLACK: f32 = 0.06;
const SLACK_PER_TRY: f32 = 0.03;
const MOST_START_PLAYOUTS: u64 = 200;

#[derive(clap::Args)]
pub struct Args {
    /// The first side's weights [default: the shipped ones]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// The first side's search constants, as name=value,…
    #[arg(long, default_value = "", hide_default_value = true)]
    tuning: Tuning,
    /// The other side's weights [default: the shipped ones]
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// The other side's search constants
    #[arg(long, value_name = "TUNING", default_value = "", hide_default_value = true)]
    against_tuning: Tuning,
    /// Pairs of games
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = positive::<usize>)]
    pairs: usize,
    #[command(flatten)]
    duel: Duel,
    #[command(flatten)]
    pub threads: Threads,
}

pub fn run(args: &Args) -> Result<()> {
    let first = Side { evaluator: network(args.weights.as_ref())?, tuning: args.tuning };
    let other = Side { evaluator: network(args.against.as_ref())?, tuning: args.against_tuning };
    let pairs = args.duel.play(&first, &other, args.pairs)?;
    if let Some(elo) = Elo::of(&pairs) {
        println!("{elo} Elo in {} games; pairs by their points: {:?}", 2 * pairs.count(), pairs.0);
    }
    Ok(())
}

/// With the weights in a file, or else the shipped ones.
pub fn network(file: Option<&PathBuf>) -> Result<Network> {
    let weights = file.map(|path| Weights::load(path)).transpose()?;
    Ok(Network::new(weights.map_or_else(net::embedded, Arc::new), Path::fastest()))
}

/// An engine.
pub struct Side<E> {
    pub evaluator: E,
    pub tuning: Tuning,
}

/// The terms of a match.
#[derive(Clone, Copy, clap::Args)]
pub struct Duel {
    /// Playouts for each turn, the solver's work included
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = positive::<u64>)]
    pub playouts: u64,
    /// Milliseconds for each turn instead. That prices the solver truly, but does not repeat
    #[arg(long, value_name = "MS", conflicts_with = "playouts", value_parser = positive::<u64>)]
    pub time: Option<u64>,
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
}

impl Duel {
    /// The results of `a` against `b`.
    pub fn play(
        self,
        a: &Side<impl Evaluator + Sync>,
        b: &Side<impl Evaluator + Sync>,
        pairs: usize,
    ) -> Result<Pairs> {
        let results = threads::map(pairs, |pair| self.play_pair(a, b, pair as u64))?;
        let mut pairs = Pairs::default();
        results.into_iter().for_each(|half_points| pairs.add(half_points));
        Ok(pairs)
    }

    /// The half points of `a` from one start that `b` finds even, played from both sides.
    pub fn play_pair(
        self,
        a: &Side<impl Evaluator>,
        b: &Side<impl Evaluator>,
        pair: u64,
    ) -> Result<usize> {
        let start = self.start(b, pair)?;
        let half_points = |color| {
            let (mut a, mut b) = (Duellist::new(a), Duellist::new(b));
            let winner = winner(start.clone(), |game| {
                if game.mover() == color { a.choose(game, self) } else { b.choose(game, self) }
            })?;
            Ok(winner.map_or(1, |winner| 2 * usize::from(winner == color)))
        };
        Color::ALL.into_iter().map(half_points).sum()
    }

    /// The evaluator alone misses many a start that is decided, from which a pair shows nothing.
    fn start(self, judge: &Side<impl Evaluator>, pair: u64) -> Result<Game> {
        let (mut evaluator, mut player) = (judge.evaluator.clone(), Duellist::new(judge).player);
        let (mut random, mut slack) = (random::seeded(self.seed, pair), FIRST_SLACK);
        loop {
            let game = even_start(&mut evaluator, &mut random)?;
            let choices = player.weigh_stones(&game, self.playouts.min(MOST_START_PLAYOUTS));
            if choices.first().is_some_and(|best| best.value.abs() < slack) {
                return Ok(game);
            }
            slack += SLACK_PER_TRY;
        }
    }
}

/// Plays until the game ends or a side proves its win.
fn winner(mut game: Game, mut choose: impl FnMut(&Game) -> Decision) -> Result<Option<Color>> {
    while game.outcome().is_none() && game.stones().count() < MOST_STONES {
        let Decision { turn, analysis } = choose(&game);
        match analysis.and_then(|it| it.candidates.first()?.forced) {
            Some(Proof::Win(_)) => return Ok(Some(game.mover())),
            _ => game.play_turn(&turn)?,
        }
    }
    Ok(if let Some(Outcome::Won(winner)) = game.outcome() { Some(winner) } else { None })
}

/// A player that pays for its solver's work in playouts, as it would on a clock.
struct Duellist<E> {
    player: Connect6Player<E>,
    playouts: u64,
}

impl<E: Evaluator> Duellist<E> {
    fn new(side: &Side<E>) -> Self {
        Self {
            player: Connect6Player::new(&side.evaluator, 1, MEMORY_MB, side.tuning),
            playouts: 0,
        }
    }

    fn choose(&mut self, game: &Game, Duel { playouts: effort, time, .. }: Duel) -> Decision {
        if let Some(time) = time {
            return self.player.choose(game, Budget::UNLIMITED.within(Duration::from_millis(time)));
        }
        let solver_work = self.player.solver_nodes() as f32 / NODES_PER_PLAYOUT;
        let affordable = effort as f32 / (1.0 + solver_work / self.playouts.max(effort) as f32);
        let decision = self.player.choose(game, Budget::playouts(affordable as u64));
        self.playouts += decision.analysis.as_ref().map_or(0, |it| it.playouts);
        decision
    }
}
