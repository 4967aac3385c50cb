//! What the Connect6 player does in a lost position.

use std::cmp::Reverse;

use crate::base::budget::Budget;
use crate::connect6::Evaluator;
use crate::connect6::explorer::Connect6;
use crate::connect6::moves::{holding_stones, last_resort};
use crate::connect6::position::Position;
use crate::connect6::solver::{Effort, Solver};
use crate::inarow::player::{Candidate, Decision, decide};
use crate::inarow::rules::Turn;
use crate::inarow::search::{Proof, Tree};

/// How many choices for each stone are measured, and with what effort.
const MEASURED_STONES: usize = 5;
const MEASURING_NODES: u64 = 2000;

/// Completes a turn that the search left short, because nothing holds or because it failed.
pub fn last_stand(position: &Position, begun: Decision) -> Decision {
    let mut after = position.clone();
    begun.turn.iter().for_each(|&cell| after.play(cell));
    let (turn, mut analysis) =
        (last_resort(position, &begun.turn), begun.analysis.unwrap_or_default());
    let forced = holding_stones(&after).is_empty().then_some(Proof::Loss(1));
    analysis.candidates = vec![Candidate::unsearched(turn.clone(), forced)];
    Decision { turn, analysis: Some(analysis) }
}

/// Replaces a turn that is proved to lose by the one that loses most slowly. The tree's proofs are
/// not the shortest, so the solver measures the turns that took longest to refute.
pub fn prolong<E: Evaluator>(
    tree: &Tree,
    explorer: &mut Connect6<E>,
    position: &Position,
    budget: Budget,
    decision: &mut Decision,
) {
    let best = decision.analysis.as_mut().and_then(|it| it.candidates.first_mut());
    let Some(best) = best.filter(|best| matches!(best.forced, Some(Proof::Loss(_)))) else {
        return;
    };
    let turns = toughest_turns(tree, explorer, position.stones_left());
    let Some((turn, length)) = longest(explorer.solver(), position, turns, budget) else { return };
    if turn.iter().any(|cell| !decision.turn.contains(cell)) {
        (best.line, best.forced) = (vec![turn.clone()], tree.proof(position.key()));
        decision.turn = turn;
    }
    best.forced = length.map(Proof::Loss).or(best.forced);
}

fn toughest_turns<E: Evaluator>(
    tree: &Tree,
    explorer: &mut Connect6<E>,
    stones: usize,
) -> Vec<Turn> {
    let mut turns = vec![Turn::new()];
    for _ in 0..stones {
        let extended = |begun: Turn| {
            let mut choices = decide::choices_after(tree, explorer, &begun);
            choices.sort_by_key(|choice| Reverse(choice.visits));
            let toughest = choices.into_iter().take(MEASURED_STONES);
            toughest.map(move |choice| begun.iter().copied().chain([choice.cell]).collect())
        };
        turns = turns.into_iter().flat_map(extended).collect();
    }
    turns
}

/// The best of `turns` with the length of its loss, or with none if double threats do not beat it.
fn longest(
    solver: &mut Solver,
    position: &Position,
    turns: Vec<Turn>,
    budget: Budget,
) -> Option<(Turn, Option<u8>)> {
    let effort = Effort { nodes: MEASURING_NODES, budget };
    let mut longest = None::<(Turn, Option<u8>)>;
    for turn in turns {
        let mut after = position.clone();
        turn.iter().for_each(|&cell| after.play(cell));
        let win = solver.solve(&mut after, effort);
        let length = win.map(|win| solver.shorten(&mut after, win, effort).turns);
        if budget.is_spent(0) {
            break;
        }
        if length.is_none() {
            return Some((turn, None));
        }
        if longest.as_ref().is_none_or(|(_, most)| length > *most) {
            longest = Some((turn, length));
        }
    }
    longest
}
