//! One turn of a game, beside the best that was found in its place.

use crate::inarow::player::Candidate;
use crate::inarow::rules::{CellSet, Color, Game, Turn};
use crate::inarow::search::Proof;
use crate::tools::records::after_turns;

/// How much of the win chance a turn must give away to earn a label.
const MISTAKE: f32 = 0.15;
const BLUNDER: f32 = 0.3;
/// A turn holds if it keeps this win chance.
pub const HOLDING: f32 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Mistake,
    Blunder,
    MissedWin,
}

impl Label {
    pub const ALL: [Self; 3] = [Self::Mistake, Self::Blunder, Self::MissedWin];

    /// For programs.
    pub const fn key(self) -> &'static str {
        match self {
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
            Self::MissedWin => "missed-win",
        }
    }

    /// For people.
    pub fn name(self) -> String {
        self.key().replace('-', " ")
    }
}

#[derive(Clone, Debug)]
pub struct ReviewedTurn {
    /// From 1.
    pub number: usize,
    pub side: Color,
    /// The turn that was played and the best line after it, with its worth to its mover.
    pub played: Candidate,
    /// The best turn that was found, which may be the one played.
    pub best: Candidate,
    /// The opponent's best answer to the turn played, unless that ended the game.
    pub answer: Option<Candidate>,
    pub span: Span,
}

/// A forced win may stand overlooked for many turns. Each side is blamed for that once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    /// This turn's label is its own.
    Single,
    /// The label stands for this side's turns up to this number.
    Until(usize),
    /// The turn with this number has the label.
    Since(usize),
}

impl ReviewedTurn {
    pub fn stones(&self) -> &Turn {
        &self.played.line[0]
    }

    /// The best turn, if another was played.
    pub fn better(&self) -> Option<&Turn> {
        self.best.line.first().filter(|best| !is_same_turn(best, self.stones()))
    }

    /// Black's win chance after the turn.
    pub fn black_chance(&self) -> f32 {
        match self.side {
            Color::Black => self.played.win_chance,
            Color::White => 1.0 - self.played.win_chance,
        }
    }

    pub fn label(&self) -> Option<Label> {
        self.own_label().filter(|_| !matches!(self.span, Span::Since(_)))
    }

    /// If this turn missed or allowed a forced win: its label, and the winner's stones in that win.
    pub(super) fn overlooked_win(&self) -> Option<(Label, CellSet)> {
        let label = self.own_label()?;
        let win = if label == Label::MissedWin { &self.best } else { self.answer.as_ref()? };
        let stones = win.line.iter().step_by(2).flatten().copied().collect();
        matches!(win.forced, Some(Proof::Win(_))).then_some((label, stones))
    }

    fn own_label(&self) -> Option<Label> {
        let (best, played) = (self.best.win_chance, self.played.win_chance);
        match (self.best.forced, self.played.forced) {
            // While the opponent has no defence that holds, the win may only have become slower.
            (Some(Proof::Win(_)), _) => (1.0 - played >= HOLDING).then_some(Label::MissedWin),
            (_, Some(Proof::Loss(_))) if best >= HOLDING => Some(Label::Blunder),
            _ if best - played >= BLUNDER => Some(Label::Blunder),
            _ => (best - played >= MISTAKE).then_some(Label::Mistake),
        }
    }

    /// Whether the mover could have held with another turn.
    pub(super) fn could_have_held(&self) -> bool {
        self.better().is_some() && self.best.win_chance >= HOLDING
    }

    /// The reviewed `game` as it stood before this turn, and after it.
    pub fn positions(&self, game: &Game) -> [Game; 2] {
        let after = after_turns(game, self.number);
        [after_turns(&after, self.number - 1), after]
    }
}

/// The part of a line that is worth showing. Unless it is forced, its end rests on few playouts.
pub fn trusted_line(candidate: &Candidate) -> &[Turn] {
    const MOST_TURNS: usize = 8;
    let unforced = candidate.line.get(..MOST_TURNS).filter(|_| candidate.forced.is_none());
    unforced.unwrap_or(&candidate.line)
}

pub fn is_same_turn(one: &Turn, other: &Turn) -> bool {
    one.len() == other.len() && one.iter().all(|cell| other.contains(cell))
}
