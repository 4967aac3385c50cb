//! The search's constants, in one table. `--tuning name=value,…` overrides them for experiments.

use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};

macro_rules! constants {
    ($($(#[$doc:meta])* $name:ident = $default:literal in $range:expr;)*) => {
        /// A value for each constant.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Tuning {
            $($(#[$doc])* pub $name: f32,)*
        }

        impl Default for Tuning {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl Tuning {
            fn set(&mut self, name: &str, value: f32) -> Result<()> {
                let (slot, range) = match name {
                    $(stringify!($name) => (&mut self.$name, $range),)*
                    _ => bail!("unknown constant {name:?}: use {}", [$(stringify!($name)),*].join(", ")),
                };
                ensure!(range.contains(&value), "{name} must be {} to {}", range.start(), range.end());
                *slot = value;
                Ok(())
            }
        }
    };
}

constants! {
    /// The weight of the prior against the value when choosing an edge.
    exploration = 0.95 in 0.01..=10.0;
    /// What that weight gains each time the visits grow by a factor of e.
    exploration_growth = 0.1 in 0.0..=2.0;
    /// How far below its parent's value an untried move starts.
    untried_penalty = 0.13 in -1.0..=2.0;
    /// Above 1, priors are flatter than the evaluator says.
    prior_temperature = 1.45 in 0.2..=10.0;
    /// The most visits for which a move proved to lose still counts in its node's value.
    lost_move_weight = 2.0 in 0.0..=1e9;
    /// Solver nodes at a new leaf.
    leaf_solver_nodes = 32.0 in 0.0..=1e5;
    /// Further solver nodes for each visit that a node has had.
    solver_nodes_a_visit = 1.0 in 0.0..=100.0;
    /// What is left of those two with one stone to play, where wins are far rarer.
    mid_turn_solver_share = 0.17 in 0.0..=1.0;
    /// The share of a turn that the solver may use before the tree search starts.
    root_solver_share = 0.03 in 0.0..=1.0;
    /// Solver nodes for confining a free stone to a relevance zone. Zero leaves wins that mix in
    /// single threats to be proved cell by cell.
    zone_solver_nodes = 50.0 in 0.0..=1e5;
    /// Zero starts every turn with an empty tree.
    tree_reuse = 1.0 in 0.0..=1.0;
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
        assert_eq!(tuning, Tuning { exploration: 2.5, ..Tuning::default() });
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
