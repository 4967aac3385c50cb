//! The loss on one position, and its gradients at the network's outputs.

use std::mem::take;
use std::ops::AddAssign;

use arrayvec::ArrayVec;

use super::forward::Activations;
use crate::base::math;
use crate::connect6::moves::holding_stones;
use crate::connect6::net::head::{DRAW, ERROR, LEAF_SHIFT, Outputs, SCORE, TACTICS};
use crate::connect6::position::Position;
use crate::tools::train::data::episode::{Label, MOST_LISTED};

/// How much each part counts.
const VALUE_SHARE: f32 = 8.0;
const DRAW_SHARE: f32 = 0.3;
const TACTICS_SHARE: f32 = 1.0;
const ERROR_SHARE: f32 = 2.0;
/// The policy of a solved position only orders the solver's attacks.
const SOLVED_POLICY_SHARE: f32 = 0.3;
/// A searched position's policy counts for between these, and for about 0.4 on average.
const LEAST_POLICY_SHARE: f32 = 0.08;
const MOST_POLICY_SHARE: f32 = 2.0;

/// A sum over the positions that had a label.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mean {
    sum: f64,
    count: f64,
}

impl Mean {
    pub fn get(self) -> Option<f64> {
        (self.count > 0.0).then(|| self.sum / self.count)
    }

    fn add(&mut self, loss: f32) {
        *self = Self { sum: self.sum + f64::from(loss), count: self.count + 1.0 };
    }
}

/// Kullback-Leibler divergences, so zero is a perfect fit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loss {
    pub policy: Mean,
    pub value: Mean,
    pub leaf_value: Mean,
    pub tactics: Mean,
    pub draw: Mean,
    /// What the gradients descend, but for the part that learns the value's own error.
    pub objective: f64,
}

impl AddAssign for Loss {
    fn add_assign(&mut self, other: Self) {
        let Self { policy, value, leaf_value, tactics, draw, .. } = self;
        for (ours, (_, theirs)) in
            [policy, value, leaf_value, tactics, draw].into_iter().zip(other.parts())
        {
            *ours = Mean { sum: ours.sum + theirs.sum, count: ours.count + theirs.count };
        }
        self.objective += other.objective;
    }
}

impl Loss {
    pub fn parts(self) -> [(&'static str, Mean); 5] {
        [
            ("policy", self.policy),
            ("value", self.value),
            ("value at leaves", self.leaf_value),
            ("tactics", self.tactics),
            ("draw", self.draw),
        ]
    }

    /// Adds the loss of the head's outputs, and returns their gradients.
    #[inline(always)]
    pub fn judge_outputs(&mut self, outputs: Outputs, label: &Label) -> Outputs {
        let [_, tactics, error, draw, _] = outputs.map(math::sigmoid);
        let score = score(outputs, label);
        let mut gradients = Outputs::default();
        let mut judge = |mean: &mut Mean, share: f32, target: f32, chance: f32| {
            let loss = divergence(target, chance) + divergence(1.0 - target, 1.0 - chance);
            mean.add(loss);
            self.objective += f64::from(share * loss);
            share * (chance - target)
        };
        if let Some(value) = label.value {
            let target = (value + 1.0) / 2.0;
            let mean = if label.is_leaf { &mut self.leaf_value } else { &mut self.value };
            gradients[SCORE] = judge(mean, VALUE_SHARE, target, score);
            gradients[LEAF_SHIFT] = if label.is_leaf { gradients[SCORE] } else { 0.0 };
            gradients[ERROR] = ERROR_SHARE * (error - (target - score).abs());
        }
        if let Some(is_solved) = label.is_solved {
            gradients[TACTICS] = judge(&mut self.tactics, TACTICS_SHARE, is_solved.into(), tactics);
        }
        if let Some(is_drawn) = label.is_drawn {
            // The score sets the most that the chance can be, and is not moved by this label.
            let chance = draw * (1.0 - (2.0 * score - 1.0).abs());
            let slope = judge(&mut self.draw, DRAW_SHARE, is_drawn.into(), chance);
            gradients[DRAW] = slope * (1.0 - draw) / (1.0 - chance).max(1e-6);
        }
        gradients
    }

    /// Adds the loss of the logits, and replaces them by their gradients. The softmax runs over
    /// the stones that the search would consider.
    #[inline(always)]
    pub fn judge_logits(
        &mut self,
        activations: &mut Activations,
        position: &Position,
        label: &Label,
        share: f32,
    ) {
        let (sites, odds) = (activations.features.sites(), &mut activations.logits);
        let allowed = holding_stones(position);
        let targets = label.policy.iter().filter(|(cell, _)| allowed.contains(*cell)).filter_map(
            |(cell, weight)| {
                Some((sites.binary_search_by_key(cell, |site| site.cell).ok()?, f32::from(*weight)))
            },
        );
        let unlisted = f32::from(label.unlisted);
        let weights = unlisted + targets.clone().map(|(_, weight)| weight).sum::<f32>();
        if weights == 0.0 {
            return odds.fill(0.0);
        }
        for (logit, site) in odds.iter_mut().zip(sites) {
            *logit = if allowed.contains(site.cell) { *logit } else { f32::MIN };
        }
        let top = odds.iter().copied().fold(f32::MIN, f32::max);
        for odd in odds.iter_mut() {
            *odd = if *odd > top - 30.0 { math::exp(*odd - top) } else { 0.0 };
        }
        let (total, mut loss) = (odds.iter().sum::<f32>(), 0.0);
        odds.iter_mut().for_each(|odd| *odd /= total);
        let listed: ArrayVec<_, MOST_LISTED> =
            targets.map(|(site, weight)| (site, weight / weights, take(&mut odds[site]))).collect();
        // The unlisted stones count as one, so nothing is said of their order.
        let (target, chance) = (unlisted / weights, odds.iter().sum::<f32>().max(1e-12));
        loss += divergence(target, chance);
        odds.iter_mut().for_each(|odd| *odd *= 1.0 - target / chance);
        for (site, target, chance) in listed {
            loss += divergence(target, chance);
            odds[site] += chance - target;
        }
        odds.iter_mut().for_each(|gradient| *gradient *= share);
        if label.is_solved != Some(true) {
            self.policy.add(loss);
        }
        self.objective += f64::from(share * loss);
    }
}

/// A policy counts most where the mover did better than the network expects, since a search needs
/// its priors for the stones that the value overlooks. KataGo calls this an optimistic policy.
#[inline(always)]
pub fn policy_share(outputs: Outputs, label: &Label) -> f32 {
    let Some(value) = label.value else { return SOLVED_POLICY_SHARE };
    let (score, error) = (score(outputs, label), math::sigmoid(outputs[ERROR]));
    // A normal distribution's deviation is 1.25 times its mean error.
    let deviations = ((value + 1.0) / 2.0 - score) / (1.25 * error + 0.01);
    let surprise = math::sigmoid(3.0 * (deviations - 1.0));
    LEAST_POLICY_SHARE + (MOST_POLICY_SHARE - LEAST_POLICY_SHARE) * surprise
}

/// The network's expected score for the kind of position that has this label.
#[inline(always)]
fn score(outputs: Outputs, label: &Label) -> f32 {
    let shift = if label.is_leaf { outputs[LEAF_SHIFT] } else { 0.0 };
    math::sigmoid(outputs[SCORE] + shift)
}

fn divergence(target: f32, probability: f32) -> f32 {
    if target > 0.0 { target * (math::ln(target) - math::ln(probability.max(1e-12))) } else { 0.0 }
}
