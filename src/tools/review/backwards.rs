//! Walks a game from its end, where proofs are short, so that each turn is judged with all that
//! came to light after it.

use std::cmp::{self, Ordering};
use std::iter;

use super::analyst::{Allowance, Analyst};
use super::turn::{Label, ReviewedTurn, Span, is_same_turn, trusted_line};
use crate::inarow::player::Candidate;
use crate::inarow::rules::{Game, Outcome};
use crate::inarow::search::Proof;
use crate::tools::records::after_turns;

/// How many of a position's best turns are weighed against the one played.
const ALTERNATIVES: usize = 3;
/// A turn that seems better by this much is searched from the other side before it is believed.
const DOUBTED_GAIN: f32 = 0.1;
/// Up to this many turns, as on 3×3, each keeps its label even if it repeats an oversight.
const SHORT_REVIEW: usize = 9;

/// A review that is under way.
pub struct Backwards {
    /// The game up to the turn that is reviewed next.
    after: Game,
    /// The best answer to that turn, once a later step has found it.
    answer: Option<Candidate>,
}

impl Backwards {
    pub fn new(game: &Game) -> Self {
        Self { after: after_turns(game, game.turns().len()), answer: None }
    }

    /// Reviews the last turn that is not yet reviewed, in up to twice the `allowance`. `None` after the first
    /// turn, or if the analyst was stopped.
    pub fn step(&mut self, analyst: &mut Analyst, allowance: Allowance) -> Option<ReviewedTurn> {
        let number = self.after.turns().len();
        let before = after_turns(&self.after, number.checked_sub(1)?);
        let answer = self.answer.take().or_else(|| analyst.best(&self.after, allowance));
        let (played, best) =
            weigh(&before, last_turn(&self.after, answer.as_ref()), analyst, allowance);
        if analyst.is_stopped() {
            return None;
        }
        let side = before.mover();
        (self.after, self.answer) = (before, Some(best.clone()));
        Some(ReviewedTurn { number, side, played, best, answer, span: Span::Single })
    }

    /// All the remaining steps.
    pub fn steps(
        mut self,
        analyst: &mut Analyst,
        allowance: Allowance,
    ) -> impl Iterator<Item = ReviewedTurn> {
        iter::from_fn(move || self.step(analyst, allowance))
    }
}

/// The steps of a review in order of play. If it was stopped, the first turns are missing.
pub fn in_order(steps: impl IntoIterator<Item = ReviewedTurn>) -> Vec<ReviewedTurn> {
    let mut turns = Vec::from_iter(steps);
    turns.sort_by_key(|turn| turn.number);
    if turns.len() <= SHORT_REVIEW {
        return turns;
    }
    for at in (2..turns.len()).filter(|&at| repeats_oversight(&turns, at)).collect::<Vec<_>>() {
        let first = match turns[at - 2].span {
            Span::Since(first) => first,
            _ => turns[at - 2].number,
        };
        let number = turns[at].number;
        turns[at].span = Span::Since(first);
        turns[at - (number - first)].span = Span::Until(number);
    }
    turns
}

/// Whether the turn `at` overlooks the same win as that side's turn before. Two wins are the same
/// if their lines share a cell. A blunder that is punished at last keeps its label.
fn repeats_oversight(turns: &[ReviewedTurn], at: usize) -> bool {
    let wins = turns[at - 2].overlooked_win().zip(turns[at].overlooked_win());
    let is_missed = |turn: &ReviewedTurn| turn.label() == Some(Label::MissedWin);
    wins.is_some_and(|((earlier, stones), (label, again))| {
        let stays_open = label == Label::MissedWin || turns.get(at + 1).is_some_and(is_missed);
        earlier == label && stays_open && !(stones & again).is_empty()
    })
}

/// Searches the position before a turn. Gives the turn `played`, with any proof that this search
/// adds to it, and the best turn.
fn weigh(
    game: &Game,
    mut played: Candidate,
    analyst: &mut Analyst,
    allowance: Allowance,
) -> (Candidate, Candidate) {
    let candidates = analyst.analyze(game, allowance, ALTERNATIVES).candidates;
    let proof = candidates.first().and_then(|best| best.forced);
    let (same, others): (Vec<_>, Vec<_>) =
        candidates.into_iter().partition(|it| is_same_turn(&it.line[0], &played.line[0]));
    if played.forced.is_none() {
        match (same.into_iter().find(|it| it.forced.is_some()), proof) {
            (Some(mut proved), _) => {
                // The stones stay in the order in which they were played.
                proved.line[0] = played.line[0].clone();
                played = proved;
            }
            (None, Some(Proof::Loss(_))) => {
                (played.win_chance, played.draw_chance, played.forced) = (0.0, 0.0, proof);
            }
            (None, Some(Proof::Draw)) => played.win_chance = played.win_chance.min(0.5),
            (None, _) => {}
        }
    }
    let mut best = played.clone();
    for mut other in others {
        if other.forced.is_none() && other.win_chance - best.win_chance >= DOUBTED_GAIN {
            other = second_opinion(game, other, analyst, allowance.shared_by(ALTERNATIVES as u32));
        }
        best = cmp::max_by(other, best, by_worth);
    }
    // One winning turn proves the position. A lost or drawn one does so only if all turns are proved.
    best.forced = best.forced.filter(|it| matches!(it, Proof::Win(_)) || proof.is_some());
    (played, best)
}

/// Plays the candidate and searches for the opponent, who may find a refutation. A search proves
/// its own wins more easily than its losses.
fn second_opinion(
    game: &Game,
    candidate: Candidate,
    analyst: &mut Analyst,
    allowance: Allowance,
) -> Candidate {
    let mut after = game.clone();
    if after.play_turn(&candidate.line[0]).is_err() {
        return candidate;
    }
    let answer = analyst.best(&after, allowance);
    Candidate { visits: candidate.visits, ..last_turn(&after, answer.as_ref()) }
}

/// What the last turn of `game` was worth to its mover, given the best `answer` to it.
fn last_turn(game: &Game, answer: Option<&Candidate>) -> Candidate {
    let mut line = Vec::from_iter(game.turns().last().cloned());
    let (win_chance, forced) = match (answer, game.outcome()) {
        (Some(answer), _) => {
            line.extend_from_slice(trusted_line(answer));
            (1.0 - answer.win_chance, answer.forced.map(Proof::for_previous_mover))
        }
        (None, Some(Outcome::Won(color))) if color == game.mover() => (0.0, Some(Proof::Loss(0))),
        (None, Some(Outcome::Won(_))) => (1.0, Some(Proof::Win(1))),
        (None, Some(Outcome::Draw)) => (0.5, Some(Proof::Draw)),
        (None, None) => (0.5, None),
    };
    let draw_chance = answer.map_or(f32::from(forced == Some(Proof::Draw)), |it| it.draw_chance);
    Candidate { line, win_chance, draw_chance, visits: 0, forced }
}

fn by_worth(one: &Candidate, other: &Candidate) -> Ordering {
    let merit = |candidate: &Candidate| candidate.forced.map_or(0, Proof::merit);
    one.win_chance.total_cmp(&other.win_chance).then(merit(one).cmp(&merit(other)))
}
