//! The engine's turn, and its opinion of a position. The player keeps its tree between requests, so
//! many short ones add up to a long search.

use std::time::Duration;

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::base::budget::Budget;
use crate::bot::level::Level;
use crate::bot::players::{self, Options};
use crate::inarow::notation::format_cells;
use crate::inarow::player::{Candidate, Player};
use crate::inarow::rules::{Game, Kind};
use crate::inarow::search::Proof;
use crate::tools::review::{Allowance, trusted_line};
use crate::tools::{proving, wording};

/// How much one request may search. The page asks for a long search as many short slices.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Slice {
    Milliseconds(u16),
    /// Gives the same result on every machine, on one thread.
    Playouts(u32),
}

impl Slice {
    /// Its time runs from this call.
    pub fn budget(self) -> Budget<'static> {
        Allowance::from(self).budget()
    }
}

impl From<Slice> for Allowance {
    fn from(effort: Slice) -> Self {
        match effort {
            Slice::Milliseconds(time) => Self::Time(Duration::from_millis(time.into())),
            Slice::Playouts(playouts) => Self::Playouts(playouts.into()),
        }
    }
}

pub struct Searcher {
    kind: Kind,
    level: Level,
    player: Box<dyn Player>,
}

impl Searcher {
    pub fn new(game: &Game, level: Option<Level>, options: &Options) -> Result<Self> {
        let (variant, level) = (game.variant(), level.unwrap_or_default());
        // Full strength is no level, since a player with a level has no book.
        let held_back = Some(level).filter(|&level| level != Level::Full);
        let options = Options { level: held_back, ..options.named(players::BEST) };
        Ok(Self { kind: variant.kind(), level, player: players::create(variant, &options)? })
    }

    /// Every level analyses at full strength, so an analysis names none.
    pub fn suits(&self, game: &Game, level: Option<Level>) -> bool {
        self.kind == game.variant().kind() && level.is_none_or(|level| level == self.level)
    }

    /// A lower level ignores the slice: it has its own small number of playouts, on any machine.
    pub fn choose(&mut self, game: &Game, effort: Slice) -> Value {
        let is_full = self.level == Level::Full;
        let budget = if is_full { effort.budget() } else { Budget::UNLIMITED };
        let decision = self.player.choose(game, budget);
        let analysis = decision.analysis.unwrap_or_default();
        let is_open = matches!(&analysis.candidates[..], [best, _, ..] if best.forced.is_none());
        json!({
            "turn": format_cells(&decision.turn),
            "playouts": analysis.playouts,
            "isFinal": !(is_full && is_open),
        })
    }

    pub fn analyze(&mut self, game: &Game, effort: Slice, top: usize) -> Value {
        let analysis = self.player.analyze(game, effort.budget(), top);
        json!({
            "candidates": Vec::from_iter(analysis.candidates.iter().map(candidate)),
            "playouts": analysis.playouts,
            "isFinal": analysis.candidates.first().is_none_or(|best| best.forced.is_some()),
        })
    }

    /// The other side's forced win if the mover passed.
    pub fn threat(&mut self, mut game: Game, effort: Slice) -> Value {
        game.pass(game.mover());
        let analysis =
            game.outcome().is_none().then(|| self.player.analyze(&game, effort.budget(), 1));
        let best = analysis.as_ref().and_then(|analysis| analysis.candidates.first());
        let win = best.filter(|best| matches!(best.forced, Some(Proof::Win(_))));
        json!({ "threat": win.map(candidate) })
    }
}

pub fn candidate(candidate: &Candidate) -> Value {
    json!({
        "line": Vec::from_iter(trusted_line(candidate).iter().map(format_cells)),
        "chance": candidate.win_chance,
        "draw": candidate.draw_chance,
        "visits": candidate.visits,
        "proof": candidate.forced.map(proving::as_json),
        "outlook": wording::outlook(candidate.win_chance, candidate.forced),
    })
}
