//! The constants of the Connect6 search. `--tuning name=value,…` overrides them for experiments.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};

use crate::inarow::search::{Constant, TreeTuning, constants};

/// A value for each constant.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tuning {
    pub tree: TreeTuning,
    pub solver: SolverTuning,
}

constants! {
    /// When the tree search calls the threat solver, and with what effort.
    struct SolverTuning;
    /// A new leaf meets the solver only if the chance of a short win is above this.
    least_tactics = 0.17 in 0.0..=1.0, step 0.15;
    /// Solver nodes at such a leaf.
    leaf_solver_nodes = 10.0 in 0.0..=1e5, step 6.0;
    /// Further nodes there, times the chance of a short win.
    likely_leaf_solver_nodes = 24.0 in 0.0..=1e5, step 20.0;
    /// What the odds of a win are multiplied by when the solver gives up without having beaten an answer.
    stalled_odds = 0.25 in 0.0..=10.0, step 0.0;
    /// The same when it has beaten some.
    promising_odds = 1.0 in 0.0..=10.0, step 0.0;
    /// Solver nodes at a later try, times the chance of a short win, which counts up to a half.
    retry_solver_nodes = 300.0 in 0.0..=1e5, step 200.0;
    /// Further solver nodes for each visit that a promising node has had.
    solver_nodes_per_visit = 7.0 in 0.0..=100.0, step 1.2;
    /// What is left of those with one stone to play, where wins are far rarer.
    mid_turn_solver_share = 0.25 in 0.0..=1.0, step 0.0;
    /// How much the policy counts, beside the solver's own weights, in the order of the first attacks.
    solver_hint_weight = 220.0 in 0.0..=1000.0, step 0.0;
    /// The share of a turn that the solver may use before the tree search starts.
    root_solver_share = 0.02 in 0.0..=1.0, step 0.0;
    /// Solver nodes for confining free stones to a relevance zone, for each stone that is lost. Zero
    /// leaves wins that mix in single threats to be proved cell by cell.
    zone_solver_nodes = 20.0 in 0.0..=1e5, step 12.0;
}

impl Tuning {
    pub fn constants(&mut self) -> Vec<Constant<'_>> {
        self.tree.constants().into_iter().chain(self.solver.constants()).collect()
    }

    fn set(&mut self, name: &str, new: f32) -> Result<()> {
        let mut constants = self.constants();
        let Some(Constant { value, range, .. }) = constants.iter_mut().find(|it| it.name == name)
        else {
            let names: Vec<_> = constants.iter().map(|it| it.name).collect();
            bail!("unknown constant {name:?}: use {}", names.join(", "));
        };
        ensure!(range.contains(&new), "{name} must be {} to {}", range.start(), range.end());
        **value = new;
        Ok(())
    }
}

impl fmt::Display for Tuning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entry = |it: Constant| format!("{}={}", it.name, it.value);
        f.write_str(&{ *self }.constants().into_iter().map(entry).collect::<Vec<_>>().join(","))
    }
}

impl FromStr for Tuning {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut tuning = Self::default();
        for entry in text.split(',').map(str::trim).filter(|entry| !entry.is_empty()) {
            let (name, value) =
                entry.split_once('=').with_context(|| format!("{entry:?} is not name=value"))?;
            let value =
                value.trim().parse().ok().with_context(|| format!("{value:?} is not a number"))?;
            tuning.set(name.trim(), value)?;
        }
        Ok(tuning)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overrides_are_applied_and_checked() {
        let tuning: Tuning = "exploration = 2.5, ".parse().unwrap();
        assert_eq!(
            tuning,
            Tuning {
                tree: TreeTuning { exploration: 2.5, ..TreeTuning::default() },
                ..Tuning::default()
            }
        );
        assert_eq!(tuning.to_string().parse::<Tuning>().unwrap(), tuning);
        for (text, cause) in [
            ("exploration", "not name=value"),
            ("exploration=much", "not a number"),
            ("exploration=NaN", "must be 0.01 to 10"),
            ("courage=1", "unknown constant"),
        ] {
            assert!(text.parse::<Tuning>().unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
