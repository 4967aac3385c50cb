//! Builds the player that the settings name.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread;

use anyhow::{Context, Result, bail};
use rand::TryRngCore;
use rand::rngs::OsRng;

use crate::base::simd::Path;
use crate::battleship;
use crate::bot::level::{Level, Levelled};
use crate::connect6::net::{self, Network, Weights};
use crate::connect6::patterns::Patterns;
use crate::connect6::player::Connect6Player;
use crate::inarow::baselines::{ClassicPlayer, RandomPlayer, Ucb1Player};
use crate::inarow::player::Player;
use crate::inarow::rules::{Kind, Variant};
use crate::inarow::search::Tuning;
use crate::tictactoe::TicTacToePlayer;

/// The name of the searching player, as opposed to the baselines.
pub const BEST: &str = "best";

/// What the settings say about the player.
#[derive(Clone, Debug)]
pub struct Options {
    /// `best`, or the name of a baseline.
    pub name: String,
    pub level: Option<Level>,
    pub threads: usize,
    pub memory_mb: usize,
    pub seed: u64,
    /// A file of evaluator weights to use instead of the embedded ones.
    pub weights: Option<PathBuf>,
    /// Search constants to override, as `name=value,…`.
    pub tuning: String,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            name: BEST.to_owned(),
            level: None,
            // This respects the affinity mask and a container's CPU quota.
            threads: thread::available_parallelism().map_or(1, usize::from),
            memory_mb: 512,
            seed: OsRng.try_next_u64().unwrap_or_else(|_| std::process::id().into()),
            weights: None,
            tuning: String::new(),
        }
    }
}

impl Options {
    pub fn load_weights(&self) -> Result<Arc<Weights>> {
        self.weights
            .as_ref()
            .map_or_else(|| Ok(net::embedded()), |path| Weights::load(path).map(Arc::new))
    }

    /// The same options for another player, at full strength.
    pub fn named(&self, name: &str) -> Self {
        Self { name: name.to_owned(), level: None, ..self.clone() }
    }

    /// In Battleship each level is one of the players.
    pub fn battleship_name(&self) -> &str {
        self.level.map_or(&self.name, |level| battleship::player::NAMES[level as usize - 1])
    }
}

/// The player that `options` names, for Connect6 or for tic-tac-toe as `variant` says.
pub fn create(variant: Variant, options: &Options) -> Result<Box<dyn Player>> {
    if let Some(level) = options.level {
        let searcher = create(variant, &options.named(BEST))?;
        return Ok(Box::new(Levelled::new(level, searcher, options.seed)));
    }
    let &Options { threads, memory_mb, .. } = options;
    let tuning: Tuning = options.tuning.parse().context("the tuning is wrong")?;
    match (options.name.as_str(), variant.kind()) {
        (BEST, Kind::Connect6) => {
            let network = Network::new(options.load_weights()?, Path::fastest());
            Ok(Box::new(Connect6Player::new(&network, threads, memory_mb, tuning)))
        }
        (BEST, Kind::TicTacToe) => Ok(Box::new(TicTacToePlayer::new(threads, memory_mb, tuning))),
        ("patterns", Kind::Connect6) => {
            Ok(Box::new(Connect6Player::new(&Patterns, threads, memory_mb, tuning)))
        }
        ("random", _) => Ok(Box::new(RandomPlayer::new(options.seed))),
        ("classic", _) => Ok(Box::new(ClassicPlayer::new(options.seed))),
        ("ucb1", _) => Ok(Box::new(Ucb1Player::new(options.seed, options.memory_mb))),
        (name, _) => bail!(
            "unknown player {name:?}: use best, random, classic, ucb1 or, in Connect6, patterns"
        ),
    }
}
