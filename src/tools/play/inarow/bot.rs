//! The opponent in Connect6 and tic-tac-toe, and the source of hints.

use std::time::Instant;

use anyhow::Result;
use rand::Rng;
use rand::seq::IteratorRandom;

use crate::base::budget::Budget;
use crate::base::random::{self, Random};
use crate::bot::level::Level;
use crate::bot::players;
use crate::bot::settings::Settings;
use crate::inarow::player::{Decision, Player};
use crate::inarow::rules::{CellSet, Game, Turn, Variant};
use crate::tools::play::thinking_time;

pub struct Bot {
    settings: Settings,
    level: Level,
    searcher: Box<dyn Player>,
    /// The baseline that `--player` names, or else `classic`, which the low levels fall back on.
    baseline: Box<dyn Player>,
    random: Random,
}

/// Even a tiny search sees every threat, so the low levels must skip it on some turns.
struct Handicap {
    /// The percentage of turns that go anywhere next to a stone.
    careless: u32,
    /// The percentage of the others that the baseline plays.
    hasty: u32,
    /// The search's effort, or `None` for the clock.
    playouts: Option<u64>,
}

impl Handicap {
    const fn of(level: Level) -> Self {
        let (careless, hasty, playouts) = match level {
            Level::Beginner => (50, 100, None),
            Level::Easy => (10, 70, Some(20)),
            Level::Medium => (0, 20, Some(200)),
            Level::Hard => (0, 0, Some(2000)),
            Level::Full => (0, 0, None),
        };
        Self { careless, hasty, playouts }
    }
}

impl Bot {
    pub fn new(variant: Variant, level: Level, settings: &Settings) -> Result<Self> {
        let create = |name| players::create(variant, &settings.player.named(name));
        let baseline = Some(settings.player.name.as_str()).filter(|&name| name != players::BEST);
        Ok(Self {
            settings: settings.clone(),
            level,
            searcher: create(players::BEST)?,
            baseline: create(baseline.unwrap_or("classic"))?,
            random: random::seeded(settings.player.seed, 1),
        })
    }

    pub fn choose(&mut self, game: &Game) -> Turn {
        let Handicap { careless, hasty, playouts } = Handicap::of(self.level);
        let budget = self.full_budget();
        if self.random.random_ratio(careless, 100) {
            self.careless_turn(game)
        } else if self.settings.player.name != players::BEST || self.random.random_ratio(hasty, 100)
        {
            self.baseline.choose(game, budget).turn
        } else {
            self.searcher.choose(game, playouts.map_or(budget, Budget::playouts)).turn
        }
    }

    /// What the search would play at full strength, whatever the level.
    pub fn hint(&mut self, game: &Game) -> Decision {
        let budget = self.full_budget();
        self.searcher.choose(game, budget)
    }

    fn full_budget(&self) -> Budget<'static> {
        self.settings.budget(Instant::now(), thinking_time(&self.settings))
    }

    fn careless_turn(&mut self, game: &Game) -> Turn {
        let (empty, centre) = (game.board().empty(), game.variant().centre());
        let stones: CellSet = game.stones().map(|(_, cell)| cell).chain([centre]).collect();
        let near = Some(stones.grown() & empty).filter(|near| near.len() >= game.stones_left());
        let cells = near.unwrap_or(empty).into_iter();
        cells.choose_multiple(&mut self.random, game.stones_left()).into_iter().collect()
    }
}
