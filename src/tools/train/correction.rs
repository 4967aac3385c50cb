//! Corrects labels with the solver.

use anyhow::Result;

use super::data::Episode;
use crate::connect6::position::Position;
use crate::connect6::solver::{Effort, Solver};

/// A win that this finds is proved in the tree, so the evaluator never meets its position.
const SHALLOW: Effort = Effort { nodes: 16, deadline: None };
const DEEP: Effort = Effort { nodes: 150, deadline: None };

/// Drops the labels of easy forced wins, and marks harder ones as won.
pub fn corrected(episode: &Episode) -> Result<Episode> {
    let (mut episode, mut solver) = (episode.clone(), Solver::new());
    let mut position = Position::new(&episode.game(0)?);
    for ply in &mut episode.plies {
        if let Some(label) = &mut ply.label {
            // The solver remembers attacks that win, so the shallow try must come first.
            if solver.solve(&mut position, SHALLOW).is_some() {
                ply.label = None;
            } else if solver.solve(&mut position, DEEP).is_some() {
                label.value = 1.0;
            }
        }
        position.play(ply.cell);
    }
    Ok(episode)
}
