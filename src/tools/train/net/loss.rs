//! The loss on one position, and its gradients at the network's outputs.

use std::mem::take;
use std::ops::AddAssign;

use arrayvec::ArrayVec;

use super::forward::Activations;
use crate::base::math;
use crate::connect6::moves::holding_stones;
use crate::connect6::net::head::Outputs;
use crate::connect6::position::Position;
use crate::tools::train::data::episode::{Label, MOST_LISTED};

/// How much each part counts.
const VALUE_SHARE: f32 = 4.0;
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
    pub tactics: Mean,
    /// What the gradients descend, but for the part that learns the value's own error.
    pub objective: f64,
}

impl AddAssign for Loss {
    fn add_assign(&mut self, other: Self) {
        let ours = [&mut self.policy, &mut self.value, &mut self.tactics];
        for (ours, theirs) in ours.into_iter().zip([other.policy, other.value, other.tactics]) {
            *ours = Mean { sum: ours.sum + theirs.sum, count: ours.count + theirs.count };
        }
        self.objective += other.objective;
    }
}

impl Loss {
    /// Adds the loss of the head's outputs, and returns their gradients.
    #[inline(always)]
    pub fn judge_outputs(&mut self, outputs: Outputs, label: &Label) -> Outputs {
        let [score, tactics, error] = outputs.map(math::sigmoid);
        let mut gradients = Outputs::default();
        let mut judge = |mean: &mut Mean, share: f32, target: f32, chance: f32| {
            let loss = divergence(target, chance) + divergence(1.0 - target, 1.0 - chance);
            mean.add(loss);
            self.objective += f64::from(share * loss);
            share * (chance - target)
        };
        if let Some(value) = label.value {
            let target = (value + 1.0) / 2.0;
            gradients[0] = judge(&mut self.value, VALUE_SHARE, target, score);
            gradients[2] = ERROR_SHARE * (error - (target - score).abs());
        }
        if let Some(is_solved) = label.is_solved {
            gradients[1] = judge(&mut self.tactics, TACTICS_SHARE, is_solved.into(), tactics);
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
    let [score, _, error] = outputs.map(math::sigmoid);
    // A normal distribution's deviation is 1.25 times its mean error.
    let deviations = ((value + 1.0) / 2.0 - score) / (1.25 * error + 0.01);
    let surprise = math::sigmoid(3.0 * (deviations - 1.0));
    LEAST_POLICY_SHARE + (MOST_POLICY_SHARE - LEAST_POLICY_SHARE) * surprise
}

fn divergence(target: f32, probability: f32) -> f32 {
    if target > 0.0 { target * (math::ln(target) - math::ln(probability.max(1e-12))) } else { 0.0 }
}
