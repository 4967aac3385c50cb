//! The constants of the tree search. `--tuning name=value,…` overrides them for experiments.

use std::ops::RangeInclusive;

/// One constant, with what it takes to set or tune it.
pub struct Constant<'a> {
    pub name: &'static str,
    pub value: &'a mut f32,
    pub range: RangeInclusive<f32>,
    /// A change that a match can just about notice. Zero keeps the tuner away.
    #[cfg_attr(not(feature = "train"), expect(dead_code))]
    pub step: f32,
}

/// Declares a struct of constants with their defaults.
macro_rules! constants {
    ($(#[$about:meta])* struct $table:ident; $($(#[$doc:meta])* $name:ident = $default:literal in $range:expr, step $step:literal;)*) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct $table {
            $($(#[$doc])* pub $name: f32,)*
        }

        impl Default for $table {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl $table {
            pub fn constants(&mut self) -> Vec<$crate::inarow::search::Constant<'_>> {
                vec![$($crate::inarow::search::Constant {
                    name: stringify!($name),
                    value: &mut self.$name,
                    range: $range,
                    step: $step,
                },)*]
            }
        }
    };
}
pub(crate) use constants;

constants! {
    /// How the tree chooses its moves and weighs their values.
    struct TreeTuning;
    /// The weight of the prior against the value when choosing an edge.
    exploration = 0.62 in 0.01..=10.0, step 0.25;
    /// What that weight gains each time the visits grow by a factor of e.
    exploration_growth = 0.25 in 0.0..=2.0, step 0.0;
    /// What that weight is multiplied by for a turn's last stone.
    mid_turn_exploration = 0.8 in 0.01..=10.0, step 0.25;
    /// The share of that weight that is lost as the value nears a win or a loss.
    decided_damping = 0.08 in 0.0..=0.95, step 0.3;
    /// How closely that weight follows the error that the evaluator expects of itself.
    doubt_exploration = 0.65 in 0.0..=1.0, step 0.25;
    /// How far below its parent's value an untried move starts, once the likely ones are tried.
    fpu_reduction = 0.14 in -1.0..=2.0, step 0.12;
    /// The same for a turn's last stone.
    mid_turn_fpu_reduction = 0.22 in -1.0..=2.0, step 0.12;
    /// How far a move of few visits is drawn towards its parent's value, so that one unlucky
    /// evaluation does not bury it.
    parent_weight = 0.65 in 0.0..=2.0, step 0.3;
    /// Above 1, priors are flatter than the evaluator says.
    policy_temperature = 2.0 in 0.2..=10.0, step 0.25;
    /// The share by which an evaluator's value is drawn towards even, less so near a win or a loss.
    value_shrinkage = 0.11 in 0.0..=0.4, step 0.1;
    /// What is taken off that value for the side to move.
    mover_handicap = 0.025 in -0.1..=0.1, step 0.04;
    /// How many visits the evaluator's own opinion of a node is worth, at its usual error.
    estimate_weight = 1.4 in 0.0..=100.0, step 0.6;
    /// How much less a move counts in its node's value for being worse than that value.
    backup_sharpness = 2.8 in 0.0..=100.0, step 2.0;
    /// The most visits for which a move proved to lose still counts in its node's value.
    lost_move_weight = 1.0 in 0.0..=1e9, step 1.0;
    /// The visits after which a node goes to the solver again.
    solver_delay = 9.0 in 1.0..=1000.0, step 2.0;
    /// How much sooner it goes for the chance that the solver has missed a win.
    solver_haste = 10.0 in 0.0..=1000.0, step 8.0;
    /// How much that chance counts in the node's value.
    tactics_value = 0.48 in 0.0..=2.0, step 0.3;
    /// How much worse than an even game the side that we play takes a draw to be.
    contempt = 0.15 in -1.0..=1.0, step 0.0;
    /// In an analysis, how far each free stone lifts a lost position, so that forcing wins come first.
    respite_share = 0.55 in 0.0..=1.0, step 0.0;
    /// Turns whose values differ by less than this may swap places at random, so that games vary.
    variety = 0.03 in 0.0..=1.0, step 0.0;
    /// Under a game clock, what the clearest choice gets of a turn's usual time.
    clear_time_share = 0.3 in 0.01..=10.0, step 0.0;
    /// What the closest choice gets of it.
    close_time_share = 2.2 in 0.01..=10.0, step 0.0;
    /// Zero starts every turn with an empty tree.
    tree_reuse = 1.0 in 0.0..=1.0, step 0.0;
}
