//! The engine, asked for a turn or an analysis.

use std::time::Duration;

use super::Error;
use super::game::{Cell, Game, cells};
use crate::base::budget::Budget;
use crate::base::time::Instant;
use crate::bot::players;
use crate::inarow::player::{self, Player};
use crate::inarow::rules::Kind;
use crate::inarow::search::Proof;

/// What an [`Engine`] may use. Start from the default, and set what you need.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Search threads. The default is the cores available.
    pub threads: usize,
    /// The cap on the search's memory, in megabytes. The default is 512.
    pub memory_mb: usize,
    /// Seeds every random choice. The default is random.
    pub seed: u64,
}

impl Default for Options {
    fn default() -> Self {
        let players::Options { threads, memory_mb, seed, .. } = players::Options::default();
        Self { threads, memory_mb, seed }
    }
}

/// How long a search goes on. It ends sooner if the result is proved or the turn is forced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The answer comes within this time.
    Time(Duration),
    /// A fixed effort. With one thread and one seed, the answers repeat on every processor.
    Playouts(u64),
}

impl Limit {
    fn budget(self) -> Budget<'static> {
        match self {
            Self::Time(time) => Budget::for_turn(Instant::now(), time, None),
            Self::Playouts(playouts) => Budget::playouts(playouts),
        }
    }
}

/// One turn that the side to move could play.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// The turn itself, then the best play that follows.
    pub line: Vec<Vec<Cell>>,
    /// The mover's expected score from 0 to 1. A draw counts half.
    pub chance: f32,
    /// The chance of a draw.
    pub draw_chance: f32,
    /// The playouts that began with this turn.
    pub visits: u32,
    /// The result, once it is proved.
    pub forced: Option<Proof>,
}

/// Plays and analyses at full strength. It keeps its search tree while a game goes on.
pub struct Engine {
    options: players::Options,
    player: Option<(Kind, Box<dyn Player>)>,
}

impl Engine {
    /// An engine with the weights that are built in.
    pub fn new(Options { threads, memory_mb, seed }: Options) -> Self {
        let memory_mb = memory_mb.max(1);
        let options = players::Options { threads, memory_mb, seed, ..players::Options::default() };
        Self { options, player: None }
    }

    /// The [`Game::stones_left`] stones that it would play. A finished game is refused.
    pub fn choose(&mut self, game: &Game, limit: Limit) -> Result<Vec<Cell>, Error> {
        let budget = limit.budget();
        Ok(cells(self.player(game)?.choose(&game.0, budget).turn))
    }

    /// The `top` best turns, best first. Mirror images count once. A finished game is refused.
    pub fn analyze(
        &mut self,
        game: &Game,
        limit: Limit,
        top: usize,
    ) -> Result<Vec<Candidate>, Error> {
        let budget = limit.budget();
        let analysis = self.player(game)?.analyze(&game.0, budget, top.max(1));
        let candidate =
            |player::Candidate { line, win_chance, draw_chance, visits, forced }| Candidate {
                line: line.into_iter().map(cells).collect(),
                chance: win_chance,
                draw_chance,
                visits,
                forced,
            };
        Ok(analysis.candidates.into_iter().take(top).map(candidate).collect())
    }

    fn player(&mut self, game: &Game) -> Result<&mut dyn Player, Error> {
        if game.outcome().is_some() {
            return Err("the game is over".into());
        }
        let variant = game.0.variant();
        let player = match self.player.take().filter(|(kind, _)| *kind == variant.kind()) {
            Some((_, player)) => player,
            None => players::create(variant, &self.options)?,
        };
        Ok(self.player.insert((variant.kind(), player)).1.as_mut())
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new(Options::default())
    }
}
