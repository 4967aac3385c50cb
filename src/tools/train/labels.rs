//! Turns what the solver and the search found into labels.

use super::episode::{Episode, Label, MOST_LISTED, Policy};
use crate::base::math;
use crate::connect6::position::Position;
use crate::connect6::solver::{Effort, Solver};
use crate::inarow::search::{Choice, Proof, Rated};

/// The network learns to foresee the wins that this finds, so that the solver can be spared the
/// other leaves. Its value is for those others alone.
const SOLVER_EFFORT: Effort = Effort::nodes(200);
/// How far a stone's logit rises for each unit of value by which the search found it better.
const ADVANTAGE_WEIGHT: f32 = 10.0;
const LOST_PENALTY: f32 = 2.0 * ADVANTAGE_WEIGHT;
/// The share of its old logit that a stone keeps. At 1 the policy would sharpen without end.
const PRIOR_WEIGHT: f32 = 0.85;

/// What the solver has to say of a position. The policy of a win is its winning turn.
pub fn solver_label(solver: &mut Solver, position: &mut Position) -> Label {
    let win = solver.solve(position, SOLVER_EFFORT);
    let policy = win.iter().flat_map(|win| &win.turn).map(|&cell| (cell, u8::MAX)).collect();
    Label { policy, is_solved: Some(win.is_some()), ..Label::default() }
}

/// Adds the solver's word to each label of a game.
pub fn solved(mut episode: Episode) -> Episode {
    let mut solver = Solver::new();
    for node in episode.labelled().collect::<Vec<_>>() {
        let found = solver_label(&mut solver, &mut episode.position(node));
        let label = &mut episode.nodes[node].label;
        label.is_solved = found.is_solved;
        if found.is_solved == Some(true) {
            *label = found;
        }
    }
    episode
}

/// The network's own logits, shifted by what the search learned of each stone. In a small search
/// this says far more than the visits do (Danihelka et al. 2022).
///
/// Returns the stones that matter most, before or after, and the weight of the rest. Without that
/// weight a network that learns from itself would lose every stone that it does not already favour.
pub fn improved_policy(rated: &[Rated], choices: &[Choice]) -> (Policy, u8) {
    let is_lost = |choice: &Choice| matches!(choice.proof, Some(Proof::Loss(_)));
    let open = || choices.iter().filter(|it| !is_lost(it));
    let visits: f32 = open().map(|it| it.visits as f32).sum();
    let mean = open().map(|it| it.visits as f32 * it.value).sum::<f32>() / visits.max(1.0);
    let shift = |cell| match choices.iter().find(|it| it.cell == cell) {
        None => 0.0,
        Some(choice) if is_lost(choice) => -LOST_PENALTY,
        Some(choice) => {
            // A value that rests on few visits is mostly noise.
            let trust = choice.visits as f32 / (choice.visits as f32 + 1.0);
            ADVANTAGE_WEIGHT * trust * (choice.value - mean)
        }
    };
    let before = softmax(rated.iter().map(|it| it.logit));
    let after = softmax(rated.iter().map(|it| PRIOR_WEIGHT * it.logit + shift(it.cell)));
    let mut order = Vec::from_iter(0..rated.len());
    order.sort_by(|&a, &b| (before[b] + after[b]).total_cmp(&(before[a] + after[a])));
    let (listed, rest) = order.split_at(order.len().min(MOST_LISTED));
    let unlisted: f32 = rest.iter().map(|&it| after[it]).sum();
    let top = after.iter().copied().fold(unlisted, f32::max);
    let weight = |chance: f32| (255.0 * chance / top).round() as u8;
    (listed.iter().map(|&it| (rated[it].cell, weight(after[it]))).collect(), weight(unlisted))
}

pub fn softmax(logits: impl Iterator<Item = f32> + Clone) -> Vec<f32> {
    let top = logits.clone().fold(f32::MIN, f32::max);
    let odds = logits.map(|logit| math::exp(logit - top));
    let total: f32 = odds.clone().sum();
    odds.map(|odd| odd / total).collect()
}
