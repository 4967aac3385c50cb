//! Turns what the solver and the search found into labels.

use super::episode::{Episode, Label, MOST_LISTED, Policy};
use crate::base::math;
use crate::connect6::position::Position;
use crate::connect6::solver::{Effort, Solver};
use crate::inarow::search::{Choice, Proof, Rated};

/// The network learns to foresee the wins that this finds, so that the solver can be spared the
/// other leaves. Its value is for those others alone.
pub const SOLVER_EFFORT: Effort = Effort::nodes(80);
/// The difference in logits that a unit of value between two stones deserves.
const LOGITS_PER_VALUE: f32 = 25.0;
/// How far a well searched stone's logit moves towards what it deserves.
const STEP: f32 = 0.4;
const LOST_PENALTY: f32 = 20.0;

/// What the solver has to say of a position. The policy of a win is its winning turn.
pub fn solver_label(solver: &mut Solver, position: &mut Position) -> Label {
    let win = solver.solve(position, SOLVER_EFFORT);
    let policy = win.iter().flat_map(|win| &win.turn).map(|&cell| (cell, u8::MAX)).collect();
    Label { policy, is_solved: Some(win.is_some()), ..Label::default() }
}

/// Adds the solver's result to each label of a game.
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
/// this says far more than the visits do (Danihelka et al. 2022). A stone that was not tried keeps
/// its logit.
///
/// Returns the stones that matter most, before or after, and the weight of the rest. Without that
/// weight a network that learns from itself would lose every stone that it does not already favour.
pub fn improved_policy(rated: &[Rated], choices: &[Choice]) -> (Policy, u8) {
    let choice_of = |stone: &Rated| choices.iter().find(|it| it.cell == stone.cell);
    let is_lost = |choice: &Choice| matches!(choice.proof, Some(Proof::Loss(_)));
    let underrated = |stone: &Rated, choice: &Choice| LOGITS_PER_VALUE * choice.value - stone.logit;
    let open = || {
        let searched = rated.iter().filter_map(|stone| Some((stone, choice_of(stone)?)));
        searched.filter(|(_, choice)| !is_lost(choice))
    };
    let visits: f32 = open().map(|(_, choice)| choice.visits as f32).sum();
    let total: f32 = open().map(|(stone, it)| it.visits as f32 * underrated(stone, it)).sum();
    let shift = |stone| match choice_of(stone) {
        None => 0.0,
        Some(choice) if is_lost(choice) => -LOST_PENALTY,
        Some(choice) => {
            // A value that rests on few visits is mostly noise.
            let trust = choice.visits as f32 / (choice.visits as f32 + 1.0);
            STEP * trust * (underrated(stone, choice) - total / visits.max(1.0))
        }
    };
    let before = softmax(rated.iter().map(|it| it.logit));
    let after = softmax(rated.iter().map(|it| it.logit + shift(it)));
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
