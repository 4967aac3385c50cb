//! All that is found out about one game, as plain data.

use anyhow::Result;
use indicatif::ProgressBar;

use crate::bot::players;
use crate::inarow::notation::Notation;
use crate::inarow::player::Analysis;
use crate::inarow::rules::{Color, Outcome};
use crate::tools::records::{Loaded, Record};
use crate::tools::review::{self, Analyst, Backwards, Cause, Effort, ReviewedTurn, text};
use crate::tools::terminal::interrupt;

/// How much is searched besides the last position.
pub enum Scope {
    Position,
    /// Back to the turn at which the game was lost, if it was.
    TurningPoint,
    EveryTurn(ProgressBar),
}

pub struct Findings {
    pub record: Record,
    pub number: usize,
    pub games_in_file: usize,
    /// Of the last position. It is empty once the game is over.
    pub analysis: Analysis,
    /// The side whose position is lost.
    pub loser: Option<Color>,
    /// The loser's last turn that had an alternative which holds.
    pub turning_point: Option<ReviewedTurn>,
    pub timeline: Option<Vec<ReviewedTurn>>,
    /// Whether Ctrl-C cut the search short.
    pub is_interrupted: bool,
}

/// How a game was lost.
pub struct Defeat<'a> {
    pub loser: Color,
    pub cause: Cause,
    pub turn: Option<&'a ReviewedTurn>,
}

impl Findings {
    pub fn gather(
        Loaded { record, number, games_in_file }: Loaded,
        scope: Scope,
        effort: Effort,
        top: usize,
        player: &players::Options,
    ) -> Result<Self> {
        let game = &record.game;
        let analyst = &mut Analyst::new(game.variant(), player)?.stopped_by(&interrupt::RAISED);
        let analysis = analyst.analyze(game, effort, top);
        let loser = review::loser(&record, analysis.candidates.first());
        let loser = loser.filter(|_| !matches!(scope, Scope::Position));
        let timeline = match scope {
            Scope::EveryTurn(bar) => {
                Some(review::in_order(bar.wrap_iter(Backwards::new(game).steps(analyst, effort))))
            }
            Scope::Position | Scope::TurningPoint => None,
        };
        let turning_point = loser.and_then(|loser| {
            let is_it = |turn: &ReviewedTurn| turn.side == loser && turn.could_have_held();
            match &timeline {
                Some(turns) => turns.iter().cloned().rfind(is_it),
                None => Backwards::new(game).steps(analyst, effort).find(is_it),
            }
        });
        let is_interrupted = interrupt::is_raised();
        Ok(Self {
            record,
            number,
            games_in_file,
            analysis,
            loser,
            turning_point,
            timeline,
            is_interrupted,
        })
    }

    pub fn turns(&self) -> &[ReviewedTurn] {
        self.timeline.as_deref().unwrap_or_default()
    }

    /// The player of a side, or else the side itself.
    pub fn name(&self, color: Color) -> String {
        self.record.names[color.index()].clone().unwrap_or_else(|| color.to_string())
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

    /// What was played and what was better, or what the record states.
    pub fn explain(&self, defeat: &Defeat, notation: Notation) -> String {
        let Some(turn) = defeat.turn else {
            let stated = self.record.stated.as_ref();
            return stated.map_or("lost from the start".to_owned(), ToString::to_string);
        };
        let played = format!("{} played {}", turn.side, notation.cells(turn.stones()));
        let earlier = self.turning_point.as_ref().filter(|point| point.number < turn.number);
        let earlier = earlier.map(|point| format!("the game turned at turn {}", point.number));
        let remarks = [Some(played), text::better(turn, notation), earlier];
        remarks.into_iter().flatten().collect::<Vec<_>>().join("; ")
    }
}
