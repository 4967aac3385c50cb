//! The engine as an adviser. It searches at full strength, whatever player or level is set.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Result;

use crate::base::budget::Budget;
use crate::bot::players;
use crate::bot::settings::Settings;
use crate::inarow::player::{Analysis, Candidate, Player};
use crate::inarow::rules::{Game, Variant};

/// How long each position is searched. Unlike a [`Budget`], it has no deadline until it is used.
#[derive(Clone, Copy)]
pub enum Allowance {
    Time(Duration),
    Playouts(u64),
}

impl Allowance {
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

    /// A budget whose time starts now.
    pub fn budget(self) -> Budget<'static> {
        match self {
            Self::Time(time) => Budget::UNLIMITED.within(time),
            Self::Playouts(playouts) => Budget::playouts(playouts),
        }
    }
}

pub struct Analyst {
    pub(super) player: Box<dyn Player>,
    pub(super) stop: Option<&'static AtomicBool>,
}

impl Analyst {
    pub fn new(variant: Variant, options: &players::Options) -> Result<Self> {
        Ok(Self { player: players::create(variant, &options.searching())?, stop: None })
    }

    /// Every search ends early while `flag` is set.
    pub fn stopped_by(self, flag: &'static AtomicBool) -> Self {
        Self { stop: Some(flag), ..self }
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    /// The `top` best turns, of which a finished game has none.
    pub fn analyze(&mut self, game: &Game, allowance: Allowance, top: usize) -> Analysis {
        let budget = Budget { stop: self.stop, ..allowance.budget() };
        match game.outcome() {
            None => self.player.analyze(game, budget, top),
            Some(_) => Analysis::default(),
        }
    }

    pub fn best(&mut self, game: &Game, allowance: Allowance) -> Option<Candidate> {
        self.analyze(game, allowance, 1).candidates.into_iter().next()
    }
}
