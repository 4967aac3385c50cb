//! The search's constants, in one table. `--tuning name=value,…` overrides them for experiments.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};

/// One constant of a [`Tuning`].
pub struct Constant<'a> {
    pub name: &'static str,
    pub value: &'a mut f32,
    pub range: RangeInclusive<f32>,
    /// A change that a match can just about notice. Zero keeps the tuner away.
    #[cfg_attr(not(feature = "train"), expect(dead_code))]
    pub step: f32,
}

macro_rules! constants {
    ($($(#[$doc:meta])* $name:ident = $default:literal in $range:expr, step $step:literal;)*) => {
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
            pub fn constants(&mut self) -> Vec<Constant<'_>> {
                vec![$(Constant {
                    name: stringify!($name),
                    value: &mut self.$name,
                    range: $range,
                    step: $step,
                },)*]
            }
        }
    };
}

constants! {
    /// The weight of the prior against the value when choosing an edge.
    exploration = 0.62 in 0.01..=10.0, step 0.25;
    /// What that weight gains each time the visits grow by a factor of e.
    exploration_growth = 0.25 in 0.0..=2.0, step 0.0;
    /// What that weight is multiplied by for a turn's last stone.
    mid_turn_exploration = 0.8 in 0.01..=10.0, step 0.25;
    /// The share of that weight that is lost as the value nears a win or a loss.
    decided_damping = 0.15 in 0.0..=0.95, step 0.3;
    /// How closely that weight follows the error that the evaluator expects of itself.
    doubt_exploration = 0.65 in 0.0..=1.0, step 0.25;
    /// How far below its parent's value an untried move starts, once the likely ones are tried.
    fpu_reduction = 0.09 in -1.0..=2.0, step 0.12;
    /// The same for a turn's last stone.
    mid_turn_fpu_reduction = 0.27 in -1.0..=2.0, step 0.12;
    /// How far a move of few visits is drawn towards its parent's value, so that one unlucky
    /// evaluation does not bury it.
    parent_weight = 0.5 in 0.0..=2.0, step 0.3;
    /// Above 1, priors are flatter than the evaluator says.
    policy_temperature = 2.15 in 0.2..=10.0, step 0.25;
    /// How many visits the evaluator's own opinion of a node is worth, at its usual error.
    estimate_weight = 1.4 in 0.0..=100.0, step 0.6;
    /// How much less a move counts in its node's value for being worse than that value.
    backup_sharpness = 3.5 in 0.0..=100.0, step 2.0;
    /// The most visits for which a move proved to lose still counts in its node's value.
    lost_move_weight = 1.0 in 0.0..=1e9, step 1.0;
    /// A new leaf meets the solver only if the chance of a short win is above this.
    least_tactics = 0.1 in 0.0..=1.0, step 0.15;
    /// Solver nodes at such a leaf.
    leaf_solver_nodes = 25.0 in 0.0..=1e5, step 10.0;
    /// How much the chance of a win that the solver has not found counts in a leaf's value.
    tactics_value = 0.35 in 0.0..=2.0, step 0.3;
    /// The visits after which a node goes to the solver again.
    solver_delay = 8.0 in 1.0..=1000.0, step 2.0;
    /// Solver nodes then, times the chance of a short win, which counts up to a half.
    retry_solver_nodes = 450.0 in 0.0..=1e5, step 200.0;
    /// Further solver nodes for each visit that a promising node has had.
    solver_nodes_a_visit = 6.0 in 0.0..=100.0, step 1.2;
    /// What is left of those with one stone to play, where wins are far rarer.
    mid_turn_solver_share = 0.15 in 0.0..=1.0, step 0.0;
    /// How much the policy counts, beside the hand-set weights, in the order of the first attacks.
    solver_hint_weight = 20.0 in 0.0..=100.0, step 0.0;
    /// The share of a turn that the solver may use before the tree search starts.
    root_solver_share = 0.02 in 0.0..=1.0, step 0.0;
    /// Solver nodes for confining free stones to a relevance zone, for each stone that is lost. Zero
    /// leaves wins that mix in single threats to be proved cell by cell.
    zone_solver_nodes = 20.0 in 0.0..=1e5, step 12.0;
    /// Under a game clock, what the clearest choice gets of a turn's usual time.
    clear_time_share = 0.3 in 0.01..=10.0, step 0.0;
    /// What the closest choice gets of it.
    close_time_share = 2.2 in 0.01..=10.0, step 0.0;
    /// Zero starts every turn with an empty tree.
    tree_reuse = 1.0 in 0.0..=1.0, step 0.0;
}

impl Tuning {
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
        assert_eq!(tuning, Tuning { exploration: 2.5, ..Tuning::default() });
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
