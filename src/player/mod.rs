//! The strategies for Connect6 and tic-tac-toe, behind one interface.

mod analysis;
mod classic;
mod connect6;
mod random;
mod reading;
mod resistance;
mod tictactoe;
mod ucb1;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, bail};

pub use analysis::{Analysis, Candidate, Forced};
pub use connect6::Connect6Player;

use crate::budget::Budget;
use crate::connect6::net::{self, Network, Weights};
use crate::connect6::patterns::Patterns;
use crate::rules::{Game, Turn, Variant};
use crate::simd::Path;
use crate::tuning::Tuning;

/// The name of the searching player, as opposed to the baselines.
pub const BEST: &str = "best";

/// Chooses turns. One player serves many games of its kind, and may keep work between calls.
pub trait Player: Send {
    /// The [`Game::stones_left`] stones to play in a game that is not over.
    fn choose(&mut self, game: &Game, budget: Budget) -> Decision;
}

/// A chosen turn.
#[derive(Clone, Debug)]
pub struct Decision {
    pub turn: Turn,
    /// What the search saw, from players that search.
    pub analysis: Option<Analysis>,
}

/// What the settings say about the player.
#[derive(Clone, Debug)]
pub struct Options {
    /// `best`, or the name of a baseline.
    pub name: String,
    pub threads: usize,
    pub memory_mb: usize,
    pub seed: u64,
    /// A file of evaluator weights to use instead of the embedded ones.
    pub weights: Option<PathBuf>,
    /// Search constants to override, as `name=value,…`.
    pub tuning: String,
}

impl Options {
    pub fn load_weights(&self) -> Result<Arc<Weights>> {
        self.weights
            .as_ref()
            .map_or_else(|| Ok(net::embedded()), |path| Weights::load(path).map(Arc::new))
    }

    /// The same options for another player.
    pub fn named(&self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self.clone() }
    }
}

/// The player that `options` names, for Connect6 or for tic-tac-toe as `variant` says.
pub fn create(variant: Variant, options: &Options) -> Result<Box<dyn Player>> {
    let &Options { threads, memory_mb, .. } = options;
    let tuning: Tuning = options.tuning.parse().context("the tuning is wrong")?;
    match options.name.as_str() {
        BEST if variant.is_connect6() => {
            let network = Network::new(options.load_weights()?, Path::fastest());
            Ok(Box::new(Connect6Player::new(&network, threads, memory_mb, tuning)))
        }
        BEST => Ok(Box::new(tictactoe::TicTacToePlayer::new(threads, memory_mb, tuning))),
        "patterns" if variant.is_connect6() => {
            Ok(Box::new(Connect6Player::new(&Patterns, threads, memory_mb, tuning)))
        }
        "random" => Ok(Box::new(random::RandomPlayer::new(options.seed))),
        "classic" => Ok(Box::new(classic::ClassicPlayer::new(options.seed))),
        "ucb1" => Ok(Box::new(ucb1::Ucb1Player::new(options.seed, options.memory_mb))),
        name => bail!(
            "unknown player {name:?}: use best, random, classic, ucb1 or, in Connect6, patterns"
        ),
    }
}
