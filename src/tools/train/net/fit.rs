//! Fits a model to labelled games.

use anyhow::{Result, ensure};
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::backward::Backward;
use super::forward::Activations;
use super::loss::{Loss, policy_share};
use super::model::Model;
use super::optimiser::Optimiser;
use crate::base::random;
use crate::base::simd::{Kernel, Path, Simd};
use crate::connect6::net::Weights;
use crate::tools::train::data::episode::Episode;

/// One game in this many is held out, whole, since positions of one game resemble each other.
const HELD_OUT: u64 = 50;
const BATCH: usize = 1024;
const WARM_UP_STEPS: f32 = 50.0;
/// The rate falls to zero over this last share of the fit.
const COOL_DOWN: f32 = 0.8;
/// The dense layers stand still for this last share. Their rounded weights flip between two steps
/// however low the rate is, and the rest of the network needs time to fit the ones that will be played.
const SETTLING: f32 = 0.2;

/// How long and how fast to fit.
#[derive(Clone, Copy)]
pub struct Schedule {
    pub epochs: f32,
    pub rate: f32,
    pub seed: u64,
}

/// The state of a fit after one more epoch, or at its end.
pub struct Progress<'a> {
    pub model: &'a Model,
    pub epochs: f32,
    pub training: Loss,
    pub validation: Loss,
}

/// A labelled node of an episode.
pub type Sample<'a> = (&'a Episode, usize);

/// Improves `model`, from `done` epochs into the schedule.
pub fn fit(
    model: &mut Model,
    episodes: &[&Episode],
    schedule: Schedule,
    done: f32,
    mut report: impl FnMut(Progress) -> Result<()>,
) -> Result<()> {
    let (mut training, validation) = (samples(episodes, false), samples(episodes, true));
    ensure!(!training.is_empty(), "the games hold no labelled position to fit");
    let mut optimiser = Optimiser::new(model.rounds(), BATCH);
    let mut gradients = vec![Model::zeroed(model.rounds()); rayon::current_num_threads()];
    let (mut epochs, mut steps, count) = (done, 0.0, training.len() as f32);
    while epochs < schedule.epochs {
        training.shuffle(&mut random::seeded(schedule.seed, epochs as u64));
        let length = ((schedule.epochs - epochs) * count).ceil() as usize;
        let mut loss = Loss::default();
        for (index, batch) in training[..length.min(training.len())].chunks(BATCH).enumerate() {
            steps += 1.0;
            let left = 1.0 - (epochs + (index * BATCH) as f32 / count) / schedule.epochs;
            let rate = schedule.rate * (steps / WARM_UP_STEPS).min(left / COOL_DOWN).min(1.0);
            loss += learn_in_parallel(&model.as_played(), batch, &mut gradients);
            let (optimiser, gradients) = (&mut optimiser, &mut gradients[0]);
            let settled = (left < SETTLING).then(|| Vec::from_iter(model.mixes().map(|it| *it)));
            Path::fastest().run(Step { optimiser, model, gradients, rate });
            model.mixes().zip(settled.into_iter().flatten()).for_each(|(mix, kept)| *mix = kept);
        }
        epochs = (epochs + 1.0).min(schedule.epochs);
        let held_out = Batch { model: &model.as_played(), samples: &validation, gradients: None };
        let validation = Path::fastest().run(held_out);
        // The bot's own reader says what weights are usable.
        let is_usable =
            loss.objective.is_finite() && Weights::decode(&model.quantised().encode()).is_ok();
        ensure!(
            is_usable && model.is_finite(),
            "the fit diverged at the rate {}: use a lower one",
            schedule.rate
        );
        report(Progress { model, epochs, training: loss, validation })?;
    }
    Ok(())
}

fn samples<'a>(episodes: &[&'a Episode], held_out: bool) -> Vec<Sample<'a>> {
    let chosen = episodes.iter().filter(|episode| is_held_out(episode) == held_out);
    chosen.flat_map(|&episode| episode.labelled().map(move |node| (episode, node))).collect()
}

/// Goes by the stones, so that a game stays held out whatever files it is read with.
fn is_held_out(episode: &Episode) -> bool {
    let hash = random::digest(episode.nodes[1..].iter().map(|node| node.stone.index() as u64));
    hash.is_multiple_of(HELD_OUT)
}

/// Leaves the batch's gradients in the first of `gradients`, one for each thread.
fn learn_in_parallel(model: &Model, batch: &[Sample], gradients: &mut [Model]) -> Loss {
    let shares = batch.par_chunks(batch.len().div_ceil(gradients.len())).zip(&mut *gradients);
    let learn =
        |(samples, sums)| Path::fastest().run(Batch { model, samples, gradients: Some(sums) });
    let mut loss = Loss::default();
    shares.map(learn).collect::<Vec<_>>().into_iter().for_each(|share| loss += share);
    let (total, others) = gradients.split_at_mut(1);
    for other in others {
        for ((sums, _), (values, _)) in total[0].tensors().into_iter().zip(other.tensors()) {
            sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += std::mem::take(value));
        }
    }
    loss
}

/// The loss of a folded model on some positions. Its gradients are added to `gradients`.
pub struct Batch<'a> {
    pub model: &'a Model,
    pub samples: &'a [Sample<'a>],
    pub gradients: Option<&'a mut Model>,
}

impl Kernel for Batch<'_> {
    type Output = Loss;

    /// Plain loops, which the compiler vectorises for the path.
    #[inline(always)]
    fn run<S: Simd>(mut self, _: S) -> Loss {
        let mut activations = Activations::new(self.model.rounds());
        let (mut backward, mut loss) = (Backward::new(self.model), Loss::default());
        for &(episode, node) in self.samples {
            let (position, label) = (episode.position(node), &episode.nodes[node].label);
            let outlook = activations.forward::<S>(self.model, &position);
            let outputs = loss.judge_outputs(outlook.outputs, label);
            let share = policy_share(outlook.outputs, label);
            loss.judge_logits(&mut activations, &position, label, share);
            if let Some(gradients) = &mut self.gradients {
                backward.run::<S>(&activations, &outlook, outputs, gradients);
            }
        }
        loss
    }
}

struct Step<'a> {
    optimiser: &'a mut Optimiser,
    model: &'a mut Model,
    gradients: &'a mut Model,
    rate: f32,
}

impl Kernel for Step<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        self.gradients.unfold_gradients();
        self.optimiser.step::<S>(self.model, self.gradients, self.rate);
    }
}
