//! All that is found out about one game, as plain data.

use anyhow::Result;
use indicatif::ProgressBar;

use super::input::Origin;
use crate::bot::players;
use crate::connect6::book::Entry;
use crate::inarow::notation::Notation;
use crate::inarow::player::{Analysis, Candidate};
use crate::inarow::rules::{Color, Outcome};
use crate::os::interrupt;
use crate::tools::records::Record;
use crate::tools::review::{self, Allowance, Analyst, Backwards, Cause, ReviewedTurn, text};

/// How much is searched besides the last position.
pub enum Scope {
    Position,
    /// Back to the turn at which the game was lost, if it was.
    LosingTurn,
    EveryTurn(ProgressBar),
}

/// How each position is searched.
#[derive(Clone, Copy)]
pub struct SearchTerms<'a> {
    pub allowance: Allowance,
    pub top: usize,
    pub player: &'a players::Options,
}

pub struct Findings {
    pub record: Record,
    pub origin: Origin,
    /// Of the last position. It is empty once the game is over.
    pub analysis: Analysis,
    /// The turns that the book holds for it.
    pub book: Vec<Candidate>,
    /// The side whose position is lost.
    pub loser: Option<Color>,
    /// The loser's last turn that had an alternative which holds.
    pub losing_turn: Option<ReviewedTurn>,
    pub timeline: Option<Vec<ReviewedTurn>>,
    /// Whether Ctrl-C cut the search short.
    pub is_interrupted: bool,
}

/// How a game was lost.
pub struct Defeat<'a> {
    pub loser: Color,
    pub cause: Cause,
    /// The turn of the cause. A plain error may come before or after the losing turn.
    pub turn: Option<&'a ReviewedTurn>,
}

impl Findings {
    pub fn gather(
        record: Record,
        origin: Origin,
        scope: Scope,
        search: SearchTerms,
    ) -> Result<Self> {
        let (game, SearchTerms { allowance, top, player }) = (&record.game, search);
        let analyst = &mut Analyst::new(game.variant(), player)?.stopped_by(&interrupt::RAISED);
        let analysis = analyst.analyze(game, allowance, top);
        let book = player.load_book()?.map_or(Vec::new(), |book| book.turns(game));
        let book = book.iter().take(top).map(Entry::candidate).collect();
        let loser = review::loser(&record, analysis.candidates.first());
        let loser = loser.filter(|_| !matches!(scope, Scope::Position));
        let steps = Backwards::new(game).steps(analyst, allowance);
        let (losing_turn, timeline) = match scope {
            Scope::EveryTurn(bar) => {
                let turns = review::in_order(bar.wrap_iter(steps));
                let lost = loser.and_then(|loser| review::losing_turn(turns.iter().rev(), loser));
                (lost.cloned(), Some(turns))
            }
            _ => (loser.and_then(|loser| review::losing_turn(steps, loser)), None),
        };
        let is_interrupted = interrupt::is_raised();
        Ok(Self { record, origin, analysis, book, loser, losing_turn, timeline, is_interrupted })
    }

    pub fn turns(&self) -> &[ReviewedTurn] {
        self.timeline.as_deref().unwrap_or_default()
    }

    /// The board's result, the record's, or that of a forced win in which the game stops.
    pub fn result(&self) -> Option<Outcome> {
        self.record.result().or(self.loser.map(|loser| Outcome::Won(!loser)))
    }

    /// Known once every turn is reviewed.
    pub fn defeat(&self) -> Option<Defeat<'_>> {
        let timeline = self.timeline.as_ref().filter(|_| !self.is_interrupted)?;
        let Outcome::Won(winner) = self.result()? else { return None };
        let (cause, turn) = review::cause_of_defeat(&self.record, timeline, !winner);
        Some(Defeat { loser: !winner, cause, turn })
    }

    /// What was played at the losing turn and what was better, then the error that counts as the
    /// cause if that is another turn. Without either, what the record states.
    pub fn explain(&self, defeat: &Defeat, notation: Notation) -> String {
        let told = |turn: &ReviewedTurn| {
            let better = text::better(turn, notation).map_or(String::new(), |it| format!("; {it}"));
            let played = notation.cells(turn.stones());
            format!("turn {}: {} played {played}{better}", turn.number, turn.side)
        };
        let turns = Vec::from_iter(self.turns_of(defeat).map(told));
        match &self.record.stated {
            _ if !turns.is_empty() => turns.join(&format!("; {} at ", defeat.cause.name())),
            Some(stated) => stated.to_string(),
            None => "lost from the start".to_owned(),
        }
    }

    /// The losing turn, then that of the defeat's cause if it is another.
    pub fn turns_of<'a>(&'a self, defeat: &Defeat<'a>) -> impl Iterator<Item = &'a ReviewedTurn> {
        let losing = self.losing_turn.as_ref().filter(|turn| turn.side == defeat.loser);
        let is_other = |turn: &&ReviewedTurn| losing.is_none_or(|it| it.number != turn.number);
        losing.into_iter().chain(defeat.turn.filter(is_other))
    }

    /// What a reader must know that the record and the review leave out.
    pub fn caveats(&self) -> impl Iterator<Item = String> {
        let (reviewed, all) = (self.turns().len(), self.record.game.turns().len());
        let interrupted = self.is_interrupted.then(|| match self.timeline {
            Some(_) => {
                format!("Interrupted: only the last {reviewed} of {all} turns are reviewed.")
            }
            None => "Interrupted: this is all so far.".to_owned(),
        });
        self.record.caveat.clone().into_iter().chain(interrupted)
    }
}
