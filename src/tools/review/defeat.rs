//! Who lost a game, and how.

use std::borrow::Borrow;

use super::turn::{HOLDING, ReviewedTurn};
use crate::inarow::player::Candidate;
use crate::inarow::rules::{Color, Game, Outcome};
use crate::inarow::search::Proof;
use crate::tools::records::{Record, Stated};

/// The plainest error comes first, and counts even if the game was lost before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Fault,
    Overline,
    SixNotTaken,
    ThreatNotStopped,
    ForcedWinAllowed,
    Resignation,
}

impl Cause {
    pub const ALL: [Self; 6] = [
        Self::Fault,
        Self::Overline,
        Self::SixNotTaken,
        Self::ThreatNotStopped,
        Self::ForcedWinAllowed,
        Self::Resignation,
    ];

    /// For programs.
    pub const fn key(self) -> &'static str {
        match self {
            Self::Fault => "fault",
            Self::Overline => "overline",
            Self::SixNotTaken => "six-not-taken",
            Self::ThreatNotStopped => "threat-not-stopped",
            Self::ForcedWinAllowed => "forced-win-allowed",
            Self::Resignation => "resignation",
        }
    }

    /// For people.
    pub fn name(self) -> String {
        let article = if self == Self::Overline { "an" } else { "a" };
        format!("{article} {}", self.key().replace('-', " "))
    }
}

/// The side that has lost. If the game is not over, the `best` turn of its last position must prove
/// the loss, or give a poor chance to the side that the record names as the loser.
pub fn loser(record: &Record, best: Option<&Candidate>) -> Option<Color> {
    let (mover, stated) = (record.game.mover(), record.result());
    let Some(best) = best else { return stated.and_then(loser_of) };
    let is_hopeless = |&color: &Color| match color == mover {
        true => best.win_chance < HOLDING,
        false => 1.0 - best.win_chance < HOLDING,
    };
    match best.forced {
        Some(Proof::Win(_)) => Some(!mover),
        Some(Proof::Loss(_)) => Some(mover),
        Some(Proof::Draw) => None,
        None => stated.and_then(loser_of).filter(is_hopeless),
    }
}

fn loser_of(outcome: Outcome) -> Option<Color> {
    match outcome {
        Outcome::Won(winner) => Some(!winner),
        Outcome::Draw => None,
    }
}

/// The turn at which `loser` lost: its last that had an alternative which holds. The `turns` come
/// last first, so a review may stop there.
pub fn losing_turn<T: Borrow<ReviewedTurn>>(
    turns: impl IntoIterator<Item = T>,
    loser: Color,
) -> Option<T> {
    turns.into_iter().find(|turn| turn.borrow().side == loser && turn.borrow().could_have_held())
}

/// How `loser` lost, and the turn of the error if the cause is one.
pub fn cause_of_defeat<'a>(
    record: &Record,
    timeline: &'a [ReviewedTurn],
    loser: Color,
) -> (Cause, Option<&'a ReviewedTurn>) {
    if let Some(Stated::Forfeit { .. }) = record.stated {
        return (Cause::Fault, None);
    }
    let turns = || timeline.iter().rev().filter(|turn| turn.side == loser);
    let is_lost = |candidate: &Candidate| matches!(candidate.forced, Some(Proof::Loss(_)));
    let (last, six) = (turns().next(), Some(Proof::Loss(1)));
    if ends_in_overline(&record.game) {
        (Cause::Overline, last)
    } else if let Some(turn) = turns().find(|turn| turn.best.forced == Some(Proof::Win(1))) {
        (Cause::SixNotTaken, Some(turn))
    } else if last.is_some_and(|turn| turn.played.forced == six && turn.best.forced != six) {
        (Cause::ThreatNotStopped, last)
    } else if last.is_some_and(|turn| is_lost(&turn.played)) || record.stated.is_none() {
        (Cause::ForcedWinAllowed, losing_turn(turns(), loser))
    } else {
        (Cause::Resignation, None)
    }
}

fn ends_in_overline(game: &Game) -> bool {
    game.outcome() == Some(Outcome::Won(game.mover()))
}
