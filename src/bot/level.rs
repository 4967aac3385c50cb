//! How hard the bot tries.

use std::str::FromStr;

use anyhow::{Context, Result};
use rand::Rng;
use rand::seq::IteratorRandom;

use crate::base::budget::Budget;
use crate::base::random::{self, Random};
use crate::base::text::quoted;
use crate::inarow::baselines::ClassicPlayer;
use crate::inarow::player::{Analysis, Decision, Player};
use crate::inarow::rules::{Color, Game, Turn};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    Beginner = 1,
    Easy,
    Medium,
    Hard,
    #[default]
    Full,
}

impl Level {
    pub const ALL: [Self; 5] = [Self::Beginner, Self::Easy, Self::Medium, Self::Hard, Self::Full];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Beginner => "beginner",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Full => "full",
        }
    }
}

impl FromStr for Level {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_named = |&level: &Self| {
            level.name().eq_ignore_ascii_case(text) || text.parse() == Ok(level as u8)
        };
        Self::ALL
            .into_iter()
            .find(is_named)
            .with_context(|| format!("{} is no level: use 1 (beginner) to 5 (full)", quoted(text)))
    }
}

/// The searching player, held back to a level. It still analyses at full strength.
pub struct Levelled {
    level: Level,
    searcher: Box<dyn Player>,
    classic: ClassicPlayer,
    random: Random,
}

impl Levelled {
    pub fn new(level: Level, searcher: Box<dyn Player>, seed: u64) -> Self {
        Self { level, searcher, classic: ClassicPlayer::new(seed), random: random::seeded(seed, 1) }
    }

    /// Anywhere next to a stone.
    fn careless_turn(&mut self, game: &Game) -> Turn {
        let (board, count) = (game.board(), game.stones_left());
        let mut stones = board.stones(Color::Black) | board.stones(Color::White);
        stones.insert(game.variant().centre());
        let near = Some(stones.grown() & board.empty()).filter(|near| near.len() >= count);
        let cells = near.unwrap_or(board.empty()).into_iter();
        cells.choose_multiple(&mut self.random, count).into_iter().collect()
    }
}

impl Player for Levelled {
    /// Even a tiny search sees every threat, so the low levels often do not search. In `careless` per
    /// cent of their turns they play at random, and in `hasty` per cent of the rest `classic` plays.
    fn choose(&mut self, game: &Game, budget: Budget) -> Decision {
        let (careless, hasty, playouts) = match self.level {
            Level::Beginner => (50, 100, None),
            Level::Easy => (10, 70, Some(20)),
            Level::Medium => (0, 20, Some(200)),
            Level::Hard => (0, 0, Some(2000)),
            Level::Full => (0, 0, budget.playouts),
        };
        if self.random.random_ratio(careless, 100) {
            Decision { turn: self.careless_turn(game), analysis: None }
        } else if self.random.random_ratio(hasty, 100) {
            self.classic.choose(game, budget)
        } else {
            self.searcher.choose(game, Budget { playouts, ..budget })
        }
    }

    fn ponder(&mut self, game: &Game, budget: Budget) {
        if self.level == Level::Full {
            self.searcher.ponder(game, budget);
        }
    }

    fn analyze(&mut self, game: &Game, budget: Budget, top: usize) -> Analysis {
        self.searcher.analyze(game, budget, top)
    }
}
