//! The searching player as an adviser, whatever player or level the settings name.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::base::budget::Budget;
use crate::bot::players;
use crate::bot::settings::Settings;
use crate::inarow::player::{Analysis, Candidate, Player};
use crate::inarow::rules::{Game, Variant};
use crate::tools::interrupt;

/// What one position gets.
#[derive(Clone, Copy)]
pub enum Effort {
    Time(Duration),
    Playouts(u64),
}

impl Effort {
    /// The time for each position of a review.
    pub const REVIEW: Duration = Duration::from_millis(400);

    /// What the settings name, or else the `usual` time.
    pub fn of(settings: &Settings, usual: Duration) -> Self {
        settings.playouts.map_or(Self::Time(settings.time.unwrap_or(usual)), Self::Playouts)
    }

    pub fn shared_by(self, searches: u32) -> Self {
        match self {
            Self::Time(time) => Self::Time(time / searches),
            Self::Playouts(playouts) => Self::Playouts(playouts.div_ceil(searches.into())),
        }
    }

    /// Begins now, and ends early at Ctrl-C.
    pub fn budget(self) -> Budget<'static> {
        let budget = match self {
            Self::Time(time) => Budget::for_turn(Instant::now(), time, Some(Duration::ZERO)),
            Self::Playouts(playouts) => Budget::playouts(playouts),
        };
        Budget { stop: Some(&interrupt::RAISED), ..budget }
    }
}

pub struct Analyst(pub(super) Box<dyn Player>);

impl Analyst {
    pub fn new(variant: Variant, options: &players::Options) -> Result<Self> {
        players::create(variant, &options.named(players::BEST)).map(Self)
    }

    /// The `top` best turns, of which a finished game has none.
    pub fn analyze(&mut self, game: &Game, effort: Effort, top: usize) -> Analysis {
        match game.outcome() {
            None => self.0.analyze(game, effort.budget(), top),
            Some(_) => Analysis::default(),
        }
    }

    pub fn best(&mut self, game: &Game, effort: Effort) -> Option<Candidate> {
        self.analyze(game, effort, 1).candidates.into_iter().next()
    }
}
