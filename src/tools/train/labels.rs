//! Turns what the solver and the search found into labels.

use super::episode::{Episode, Label, Policy};
use crate::base::math;
use crate::connect6::position::Position;
use crate::connect6::solver::{Effort, Solver};
use crate::inarow::rules::Cell;
use crate::inarow::search::{Choice, Proof, Tuning};

/// The network learns to foresee the wins that this finds, so that the solver can be spared the
/// other leaves. Its value is for those others alone.
const SOLVER_EFFORT: Effort = Effort::nodes(200);
/// How far a stone's logit rises for each unit of value by which the search found it better.
const ADVANTAGE_WEIGHT: f32 = 10.0;

/// What the solver has to say of a position. The policy of a win is its winning turn.
pub fn solver_label(solver: &mut Solver, position: &mut Position) -> Label {
    let win = solver.solve(position, SOLVER_EFFORT);
    let policy = win.iter().flat_map(|win| &win.turn).map(|&cell| (cell, u8::MAX)).collect();
    Label { value: None, policy, is_solved: Some(win.is_some()) }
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

/// The prior, shifted by what the search learned of each stone. In a small search this says far
/// more than the visits do (Danihelka et al. 2022).
pub fn improved_policy(choices: &[Choice], tuning: &Tuning) -> Policy {
    let open = || choices.iter().filter(|it| !matches!(it.proof, Some(Proof::Loss(_))));
    let visits: f32 = open().map(|it| it.visits as f32).sum();
    let mean = open().map(|it| it.visits as f32 * it.value).sum::<f32>() / visits.max(1.0);
    let logit = |choice: &Choice| {
        // A value that rests on few visits is mostly noise.
        let trust = choice.visits as f32 / (choice.visits as f32 + 1.0);
        tuning.policy_temperature * math::ln(choice.prior)
            + ADVANTAGE_WEIGHT * trust * (choice.value - mean)
    };
    let mut logits: Vec<(Cell, f32)> = open().map(|it| (it.cell, logit(it))).collect();
    logits.sort_by(|a, b| b.1.total_cmp(&a.1));
    let weighted = logits
        .iter()
        .map(|&(cell, it)| (cell, (255.0 * math::exp(it - logits[0].1)).round() as u8));
    weighted.filter(|&(_, weight)| weight > 0).take(Policy::new().capacity()).collect()
}
