//! The network in floating point, as it is trained.

use bytemuck::{Pod, Zeroable, cast_slice_mut};
use rand::Rng;

use super::linear::{Matrix, Row, add_scaled};
use crate::base::random::Random;
use crate::connect6::net::features::CONTEXTS;
use crate::connect6::net::head::{HIDDEN, Head};
use crate::connect6::net::links::KINDS;
use crate::connect6::net::shapes::{self, SHAPES, mirrored};
use crate::connect6::net::weights::{self, CHANNELS, LANES, MIX_BITS, ONE, Weights};
use crate::connect6::windows::LENGTH as WINDOW;

const GAIN_ONE: f32 = 65_536.0;
const MIX_ONE: f32 = (1 << MIX_BITS) as f32;

/// See [`weights::Round`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Round {
    pub gains: [[[f32; LANES]; KINDS]; 2],
    pub biases: [[[f32; LANES]; KINDS]; 2],
    /// For a site's channels, then for its messages.
    pub mix: [Matrix; 2],
    pub bias: Row,
}

impl Round {
    /// Fuller windows speak louder. The dense layer is left zero.
    fn untrained() -> Self {
        let gain = |kind: usize| (0.06 * kind.count_ones().pow(2) as f32).clamp(0.04, 0.4);
        let gains = [std::array::from_fn(|kind| [gain(kind); LANES]); 2];
        Self { gains, biases: [[[-0.02; LANES]; KINDS]; 2], ..Self::zeroed() }
    }
}

/// Parameters, or anything with one number for each: a gradient or a moment.
#[derive(Clone)]
pub struct Model {
    /// A shape's row is its own entry here plus the [`Self::parts`] of its windows. The parts carry
    /// what common shapes teach over to rare ones; quantising folds them in.
    pub shapes: Vec<[Row; 2]>,
    pub parts: Vec<[Row; 2]>,
    pub contexts: [Row; CONTEXTS],
    pub rounds: Vec<Round>,
    pub head: Box<Head>,
    /// Whether the shapes came folded from a weights file. Decay would then wear rare ones away.
    inherited: bool,
}

/// How the optimiser treats a tensor.
#[derive(Clone, Copy)]
pub struct Treatment {
    pub rate: f32,
    pub decay: f32,
    /// The greatest size that quantises without overflow.
    pub limit: f32,
}

impl Model {
    pub fn zeroed(rounds: usize) -> Self {
        Self {
            shapes: vec![Zeroable::zeroed(); SHAPES.views.len()],
            parts: vec![Zeroable::zeroed(); KINDS * WINDOW],
            contexts: Zeroable::zeroed(),
            rounds: vec![Zeroable::zeroed(); rounds],
            head: bytemuck::zeroed_box(),
            inherited: false,
        }
    }

    pub fn untrained(rounds: usize, random: &mut Random) -> Self {
        let mut model = Self::zeroed(rounds);
        let mut scatter = |values: &mut [f32], size: f32| {
            values.fill_with(|| random.random_range(-size..size));
        };
        // Windows start out alike if they hold as many stones.
        let mut by_stones = [[Row::ZERO; 2]; WINDOW + 1];
        for (rows, size) in by_stones.iter_mut().zip([0.02, 0.08, 0.25, 0.5, 0.5, 0.5, 0.5]) {
            scatter(cast_slice_mut(rows), size);
        }
        for (index, part) in model.parts.iter_mut().enumerate() {
            *part = by_stones[(index / WINDOW).count_ones() as usize];
        }
        model.contexts = [Row([0.1; CHANNELS]); CONTEXTS];
        for round in &mut model.rounds {
            *round = Round::untrained();
            scatter(cast_slice_mut(&mut round.mix), 0.1);
        }
        scatter(cast_slice_mut(&mut model.head.board), 1.0 / (HIDDEN as f32).sqrt());
        scatter(cast_slice_mut(&mut model.head.judge), 2.0 / (HIDDEN as f32).sqrt());
        scatter(cast_slice_mut(&mut model.head.value), 0.1);
        scatter(&mut model.head.policy_bias, 0.2);
        model
    }

    /// Drops the last rounds, or adds some. A new round passes the messages of the one before it,
    /// and its dense layer is zero, so the network's results stay the same until it is fitted.
    pub fn resize(&mut self, rounds: usize) {
        let last = self.rounds.last().copied().unwrap_or_else(Round::untrained);
        self.rounds.resize(rounds, Round { mix: Zeroable::zeroed(), bias: Row::ZERO, ..last });
    }

    /// Every number, with its treatment.
    pub fn tensors(&mut self) -> Vec<(&mut [f32], Treatment)> {
        let usual = Treatment { rate: 1.0, decay: 0.02, limit: 8.0 };
        let mut tensors = vec![
            (
                cast_slice_mut(&mut self.shapes),
                Treatment { decay: if self.inherited { 0.0 } else { 0.1 }, ..usual },
            ),
            (cast_slice_mut(&mut self.parts), Treatment { rate: 0.5, limit: 4.0, ..usual }),
            (cast_slice_mut(&mut self.contexts), usual),
            (cast_slice_mut(std::slice::from_mut(&mut *self.head)), usual),
        ];
        for Round { gains, biases, mix, bias } in &mut self.rounds {
            tensors.extend([
                (cast_slice_mut(gains), Treatment { rate: 0.5, limit: 0.499, ..usual }),
                (cast_slice_mut(biases), usual),
                (cast_slice_mut(mix), usual),
                (&mut bias[..], usual),
            ]);
        }
        tensors
    }

    /// A copy with the parts folded into the shapes, ready to run.
    pub fn folded(&self) -> Self {
        let mut folded = self.clone();
        for_each_part(|shape, part| add(&mut folded.shapes[shape], &self.parts[part]));
        folded.parts.fill(Zeroable::zeroed());
        folded
    }

    /// Turns the gradient of a folded model into that of the model itself.
    pub fn unfold_gradient(&mut self) {
        for_each_part(|shape, part| add(&mut self.parts[part], &self.shapes[shape]));
    }

    pub fn quantised(&self) -> Weights {
        let mut weights = Weights::zeroed(self.rounds.len());
        weights.head.clone_from(&self.head);
        pair_up(&mut self.folded(), &mut weights, |float, integer, one| {
            *integer = (*float * one).round() as i16;
        });
        weights
    }

    pub fn dequantised(weights: &Weights) -> Self {
        let mut model = Self { inherited: true, ..Self::zeroed(weights.rounds.len()) };
        model.head.clone_from(&weights.head);
        pair_up(&mut model, &mut weights.clone(), |float, integer, one| {
            *float = f32::from(*integer) / one;
        });
        model
    }
}

fn add(sums: &mut [Row; 2], rows: &[Row; 2]) {
    sums.iter_mut().zip(rows).for_each(|(sum, row)| add_scaled(sum, 1.0, row));
}

fn for_each_part(mut visit: impl FnMut(usize, usize)) {
    for (shape, &view) in SHAPES.views.iter().enumerate() {
        for (stones, place) in shapes::windows_of(view) {
            let (stones, place) =
                (stones, place).min((mirrored(stones, WINDOW), WINDOW - 1 - place));
            visit(shape, stones as usize * WINDOW + place);
        }
    }
}

/// Visits each float outside the head with its integer, and the integer that stands for 1 there.
fn pair_up(model: &mut Model, weights: &mut Weights, visit: impl Fn(&mut f32, &mut i16, f32)) {
    let visit_all = |floats: &mut [f32], integers: &mut [i16], one: f32| {
        floats.iter_mut().zip(integers).for_each(|(float, integer)| visit(float, integer, one));
    };
    let one = f32::from(ONE);
    visit_all(cast_slice_mut(&mut model.shapes), cast_slice_mut(&mut weights.shapes), one);
    visit_all(cast_slice_mut(&mut model.contexts), cast_slice_mut(&mut weights.contexts), one);
    for (round, weights::Round { links, mix, bias }) in
        model.rounds.iter_mut().zip(&mut weights.rounds)
    {
        visit_all(&mut round.bias.0, cast_slice_mut(bias), one);
        for (index, [gain, bias]) in links.as_flattened_mut().iter_mut().enumerate() {
            visit_all(&mut round.gains[index / KINDS][index % KINDS], &mut gain.0, GAIN_ONE);
            visit_all(&mut round.biases[index / KINDS][index % KINDS], &mut bias.0, one);
        }
        for (input, row) in round.mix.as_flattened_mut().iter_mut().enumerate() {
            let interleaved: &mut [i16] = cast_slice_mut(&mut mix[input / 2]);
            for (output, float) in row.iter_mut().enumerate() {
                visit(float, &mut interleaved[2 * output + input % 2], MIX_ONE);
            }
        }
    }
}
