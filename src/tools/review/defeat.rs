//! Who lost a game, and how.

use std::borrow::Borrow;

use super::turn::{HOLDING, ReviewedTurn};
use crate::inarow::player::Candidate;
use crate::inarow::rules::{Color, Outcome};
use crate::inarow::search::Proof;
use crate::tools::records::{Record, Stated};

/// How a game was lost. The first that fits counts, even if the position was lost before then.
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

/// The side whose position is lost. If the game is not over on the board, the `best` turn there
/// must either prove that, or give a poor chance to the side that the record names as the loser.
pub fn loser(record: &Record, best: Option<&Candidate>) -> Option<Color> {
    let mover = record.game.mover();
    let stated = Color::ALL.into_iter().find(|&it| record.result() == Some(Outcome::Won(!it)));
    let Some(best) = best else { return stated };
    let chance = |color| if color == mover { best.win_chance } else { 1.0 - best.win_chance };
    match best.forced {
        Some(Proof::Win(_)) => Some(!mover),
        Some(Proof::Loss(_)) => Some(mover),
        Some(Proof::Draw) => None,
        None => stated.filter(|&color| chance(color) < HOLDING),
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
    if record.game.is_lost_by_overline() {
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
