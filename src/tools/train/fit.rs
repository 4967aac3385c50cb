//! Fits a model to labelled games.

use anyhow::{Result, ensure};
use rand::seq::SliceRandom;

use super::backprop::{Loss, Pass};
use super::data::Episode;
use super::model::Model;
use super::optimiser::Optimiser;
use super::parallel::run_all;
use crate::base::random;
use crate::base::simd::{Kernel, Path, Simd};
use crate::connect6::position::Position;

/// One game in this many is held out, whole, since positions of one game resemble each other.
const HELD_OUT: u64 = 50;
const BATCH: usize = 512;
const WARM_UP_STEPS: f32 = 100.0;
/// The rate falls to zero over this last share of the fit.
const COOL_DOWN: f32 = 0.8;

/// How long and how fast to fit.
#[derive(Clone, Copy)]
pub struct Plan {
    pub epochs: f32,
    pub rate: f32,
    pub threads: usize,
    pub seed: u64,
}

/// The state of a fit after one more epoch, or at its end.
pub struct Progress<'a> {
    pub model: &'a Model,
    pub epochs: f32,
    pub training: Loss,
    pub validation: Loss,
}

/// A labelled ply of an episode.
type Sample<'a> = (&'a Episode, usize);

/// Improves `model`, from `done` epochs into the plan.
pub fn fit(
    model: &mut Model,
    episodes: &[Episode],
    plan: Plan,
    done: f32,
    mut report: impl FnMut(Progress) -> Result<()>,
) -> Result<()> {
    let (mut training, validation) = (samples(episodes, false), samples(episodes, true));
    ensure!(!training.is_empty(), "the games hold no labelled position to fit");
    let rounds = model.rounds.len();
    let mut optimiser = Optimiser::new(rounds, BATCH);
    let mut gradients = vec![Model::zeroed(rounds); plan.threads];
    let (mut epochs, mut steps) = (done, 0.0);
    while epochs < plan.epochs {
        training.shuffle(&mut random::seeded(plan.seed, epochs as u64));
        let share = (plan.epochs - epochs).min(1.0);
        let batches = training
            [..(share * training.len() as f32).ceil().min(training.len() as f32) as usize]
            .chunks(BATCH);
        let mut loss = Loss::default();
        for (index, batch) in batches.enumerate() {
            steps += 1.0;
            let left =
                1.0 - (epochs + (index * BATCH) as f32 / training.len() as f32) / plan.epochs;
            let rate = plan.rate * (steps / WARM_UP_STEPS).min(left / COOL_DOWN).min(1.0);
            loss += learn_in_parallel(&model.folded(), batch, &mut gradients);
            gradients[0].unfold_gradient();
            optimiser.step(model, &mut gradients[0], rate);
        }
        epochs = (epochs + 1.0).min(plan.epochs);
        let held_out = Batch { model: &model.folded(), samples: &validation, gradient: None };
        let validation = Path::fastest().run(held_out);
        report(Progress { model, epochs, training: loss, validation })?;
    }
    Ok(())
}

fn samples(episodes: &[Episode], held_out: bool) -> Vec<Sample<'_>> {
    let plies = episodes
        .iter()
        .filter(|episode| is_held_out(episode) == held_out)
        .flat_map(|episode| (0..episode.plies.len()).map(move |ply| (episode, ply)));
    plies.filter(|&(episode, ply)| episode.plies[ply].label.is_some()).collect()
}

/// Goes by the stones, so that a game stays held out whatever files it is read with.
fn is_held_out(episode: &Episode) -> bool {
    let hash = random::digest(episode.plies.iter().map(|ply| ply.cell.index() as u64));
    hash.is_multiple_of(HELD_OUT)
}

/// Leaves the batch's gradient in the first of `gradients`, one for each thread.
fn learn_in_parallel(model: &Model, batch: &[Sample], gradients: &mut [Model]) -> Loss {
    let mut loss = Loss::default();
    let shares = batch.chunks(batch.len().div_ceil(gradients.len())).zip(gradients.iter_mut());
    let tasks = shares.map(|(samples, gradient)| {
        let batch = Batch { model, samples, gradient: Some(gradient) };
        || Path::fastest().run(batch)
    });
    run_all(tasks).into_iter().for_each(|share| loss += share);
    let (total, others) = gradients.split_at_mut(1);
    for other in others {
        for ((sums, _), (slopes, _)) in total[0].tensors().into_iter().zip(other.tensors()) {
            sums.iter_mut().zip(slopes).for_each(|(sum, slope)| *sum += std::mem::take(slope));
        }
    }
    loss
}

struct Batch<'a> {
    model: &'a Model,
    samples: &'a [Sample<'a>],
    gradient: Option<&'a mut Model>,
}

impl Kernel for Batch<'_> {
    type Output = Loss;

    /// Plain loops, which the compiler vectorises for the path.
    #[inline(always)]
    fn run<S: Simd>(mut self, _: S) -> Loss {
        let mut pass = Pass::new(self.model);
        let mut loss = Loss::default();
        for &(episode, ply) in self.samples {
            let mut position = Position::opening(episode.variant, episode.blocks.iter().copied());
            episode.plies[..ply].iter().for_each(|ply| position.play(ply.cell));
            if let Some(label) = &episode.plies[ply].label {
                loss += pass.learn::<S>(&position, label, self.gradient.as_deref_mut());
            }
        }
        loss
    }
}
