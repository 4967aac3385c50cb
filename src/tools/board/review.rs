//! A review, one turn a request, and the verdict on a turn that is tried in a labelled one's place.

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use super::line::play_turn;
use super::search::Slice;
use super::study::Study;
use crate::base::text::Notation;
use crate::bot::players::Options;
use crate::inarow::notation::format_cells;
use crate::inarow::rules::Game;
use crate::tools::records::Record;
use crate::tools::review::{self, Analyst, Backwards, ReviewedTurn, text};

pub struct Reviewer {
    game: Game,
    analyst: Analyst,
    walk: Backwards,
    done: Vec<ReviewedTurn>,
}

impl Reviewer {
    pub fn new(game: &Game, options: &Options) -> Result<Self> {
        let (analyst, walk) = (Analyst::new(game.variant(), options)?, Backwards::new(game));
        Ok(Self { game: game.clone(), analyst, walk, done: Vec::new() })
    }

    pub fn is_at_work_on(&self, game: &Game) -> bool {
        self.game == *game && !self.is_final()
    }

    /// Answers with the notes on every turn so far, as an earlier turn can change a later one's.
    pub fn step(&mut self, effort: Slice, notation: Notation) -> Value {
        self.done.extend(self.walk.step(&mut self.analyst, effort.into()));
        let mut record = Record::new(self.game.clone(), ["", ""]);
        review::annotate(&mut record, &review::in_order(self.done.clone()), notation);
        json!({ "nodes": Study::of(&record).nodes, "isFinal": self.is_final() })
    }

    fn is_final(&self) -> bool {
        self.done.len() == self.game.turns().len()
    }
}

#[derive(Deserialize)]
pub struct Attempt {
    tried: String,
    /// The turn that was labelled.
    played: String,
    /// What the review found in its place.
    better: Option<String>,
}

impl Attempt {
    /// A turn is right if a review would give it no label.
    pub fn judge(
        &self,
        game: &Game,
        effort: Slice,
        options: &Options,
        notation: Notation,
    ) -> Result<Value> {
        let mut analyst = Analyst::new(game.variant(), options)?;
        let mut weigh = |turn: &str| -> Result<(Game, ReviewedTurn)> {
            let mut after = game.clone();
            play_turn(&mut after, turn)?;
            let turn = Backwards::new(&after).step(&mut analyst, effort.into());
            Ok((after, turn.context("no turn was tried")?))
        };
        let (after, mut tried) = weigh(&self.tried)?;
        let leads_to = |turn: &str| {
            let mut other = game.clone();
            play_turn(&mut other, turn).is_ok() && other.board() == after.board()
        };
        let is_answer = self.better.as_deref().is_some_and(leads_to);
        // This search may miss the better turn that the review found, so that is weighed too.
        if let Some(better) =
            self.better.as_deref().filter(|_| !is_answer && tried.label().is_none())
        {
            let better = weigh(better)?.1.played;
            if better.win_chance > tried.best.win_chance {
                tried.best = better;
            }
        }
        Ok(json!({
            "isRight": is_answer || tried.label().is_none() && !leads_to(&self.played),
            "remark": text::comment(&tried, notation),
            "best": format_cells(&tried.best.line[0]),
        }))
    }
}
