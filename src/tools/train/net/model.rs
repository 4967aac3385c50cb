//! The network in floating point, as it is trained.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use rand::Rng;

use super::linear::{Matrix, Row, add_scaled};
use crate::base::random::Random;
use crate::connect6::net::dense::WEIGHT_BITS;
use crate::connect6::net::features::{CONTEXTS, EXPERTS};
use crate::connect6::net::head::{HIDDEN, Head, LEAF_SHIFT};
use crate::connect6::net::links::KINDS;
use crate::connect6::net::shapes::{self, SHAPES, mirrored};
use crate::connect6::net::weights::{self, MATRIX_BITS, ONE, Weights};
use crate::connect6::net::{CHANNELS, LANES};
use crate::connect6::windows::LENGTH as WINDOW;

const GAIN_ONE: f32 = 65_536.0;
const MATRIX_ONE: f32 = (1 << MATRIX_BITS) as f32;

/// See [`weights::Round`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Round {
    pub gains: [[[f32; LANES]; KINDS]; 2],
    pub own_gains: [[[f32; LANES]; KINDS]; 2],
    pub biases: [[[f32; LANES]; KINDS]; 2],
    pub mix: [Matrix; 3],
    pub bias: Row,
}

impl Round {
    /// A window with more stones sends stronger messages. Each site's own gain cancels its share,
    /// so that it hears only the other sites. The dense layer is left zero.
    fn untrained() -> Self {
        let gain = |kind: usize| (0.06 * kind.count_ones().pow(2) as f32).clamp(0.04, 0.4);
        let gains = [std::array::from_fn(|kind| [gain(kind); LANES]); 2];
        let own_gains = gains.map(|side| side.map(|lanes| lanes.map(|gain| -gain)));
        Self { gains, own_gains, biases: [[[-0.02; LANES]; KINDS]; 2], ..Self::zeroed() }
    }

    /// Clamps and rounds the weights as the quantised network holds them.
    #[inline(always)]
    fn round_as_in_play(&mut self) {
        const STEPS: f32 = (1 << WEIGHT_BITS) as f32;
        for gains in [&mut self.gains, &mut self.own_gains] {
            cast_slice_mut::<_, f32>(gains).iter_mut().for_each(|it| *it = it.clamp(-0.5, 0.5));
        }
        for weight in cast_slice_mut::<_, f32>(&mut self.mix) {
            // Twice, as the file and then play do. A fit leaves many weights right between two steps.
            *weight = (*weight * MATRIX_ONE).round() / MATRIX_ONE;
            *weight = (*weight * STEPS + 0.5).floor().clamp(-127.0, 127.0) / STEPS;
        }
    }
}

/// See [`weights::Expert`].
#[derive(Clone)]
pub struct Expert {
    pub rounds: Vec<Round>,
    pub head: Box<Head>,
}

impl Expert {
    fn zeroed(rounds: usize) -> Self {
        Self { rounds: vec![Zeroable::zeroed(); rounds], head: bytemuck::zeroed_box() }
    }

    fn tensors(&mut self) -> [&mut [f32]; 2] {
        [cast_slice_mut(&mut self.rounds), cast_slice_mut(std::slice::from_mut(&mut *self.head))]
    }

    fn add(&mut self, other: &Self) {
        let others = [cast_slice(&other.rounds), cast_slice(std::slice::from_ref(&*other.head))];
        for (sums, values) in self.tensors().into_iter().zip::<[&[f32]; 2]>(others) {
            sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
        }
    }
}

/// Parameters, or their gradients.
///
/// A shape's row is its own entry plus the `parts` of its windows, and an expert is its own layers
/// plus the `shared` ones. That carries what common cases teach over to rare ones.
#[derive(Clone)]
pub struct Model {
    pub shapes: Vec<[Row; 2]>,
    parts: Vec<[Row; 2]>,
    pub contexts: [Row; CONTEXTS],
    pub experts: [Expert; EXPERTS],
    pub shared: Expert,
    /// Whether it came folded from a weights file. Decay would then wear rare shapes away.
    inherited: bool,
    /// Whether it rounds its numbers as play does.
    pub is_as_played: bool,
}

/// How the optimiser treats a tensor.
#[derive(Clone, Copy)]
pub struct Treatment {
    pub rate: f32,
    pub decay: f32,
}

impl Model {
    pub fn zeroed(rounds: usize) -> Self {
        Self {
            shapes: vec![Zeroable::zeroed(); SHAPES.views.len()],
            parts: vec![Zeroable::zeroed(); KINDS * WINDOW],
            contexts: Zeroable::zeroed(),
            experts: std::array::from_fn(|_| Expert::zeroed(rounds)),
            shared: Expert::zeroed(rounds),
            inherited: false,
            is_as_played: false,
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
        let Expert { rounds, head } = &mut model.shared;
        for round in rounds {
            *round = Round::untrained();
            scatter(cast_slice_mut(&mut round.mix[..2]), 0.1);
        }
        scatter(cast_slice_mut(&mut head.board), 1.0 / (HIDDEN as f32).sqrt());
        scatter(cast_slice_mut(&mut head.judge), 2.0 / (HIDDEN as f32).sqrt());
        head.outputs.iter_mut().for_each(|row| scatter(&mut row[..LEAF_SHIFT], 0.1));
        scatter(&mut head.policy_bias, 0.2);
        model
    }

    pub fn rounds(&self) -> usize {
        self.shared.rounds.len()
    }

    /// Drops the last rounds, or adds some. A new round passes the messages of the one before it,
    /// and its dense layer is zero, so the network's results stay the same until it is fitted.
    pub fn resize(&mut self, rounds: usize) {
        let resize = |expert: &mut Expert, first: Round| {
            let last = expert.rounds.last().copied().unwrap_or(first);
            let added = Round { mix: Zeroable::zeroed(), bias: Row::ZERO, ..last };
            expert.rounds.resize(rounds, added);
        };
        resize(&mut self.shared, Round::untrained());
        self.experts.iter_mut().for_each(|expert| resize(expert, Round::zeroed()));
    }

    /// Every number, with its treatment.
    pub fn tensors(&mut self) -> Vec<(&mut [f32], Treatment)> {
        let usual = Treatment { rate: 1.0, decay: 0.02 };
        let gentle = Treatment { rate: 0.5, ..usual };
        let decay = if self.inherited { 0.0 } else { 0.1 };
        let mut tensors = vec![
            (cast_slice_mut(&mut self.shapes), Treatment { decay, ..usual }),
            (cast_slice_mut(&mut self.parts), gentle),
            (cast_slice_mut(&mut self.contexts), usual),
        ];
        let layers = self.experts.iter_mut().chain([&mut self.shared]).flat_map(Expert::tensors);
        tensors.extend(layers.map(|tensor| (tensor, gentle)));
        tensors
    }

    /// The dense layers of every round.
    pub fn mixes(&mut self) -> impl Iterator<Item = &mut [Matrix; 3]> {
        let experts = self.experts.iter_mut().chain([&mut self.shared]);
        experts.flat_map(|expert| &mut expert.rounds).map(|round| &mut round.mix)
    }

    pub fn is_finite(&mut self) -> bool {
        self.tensors().into_iter().all(|(values, _)| values.iter().all(|it| it.is_finite()))
    }

    /// A copy with the parts and the shared layers added in, ready to run.
    pub fn folded(&self) -> Self {
        let mut folded = self.clone();
        for_each_part(|shape, part| add(&mut folded.shapes[shape], &self.parts[part]));
        folded.experts.iter_mut().for_each(|expert| expert.add(&self.shared));
        folded
    }

    /// The same, with its numbers rounded as in play. The gradient passes straight through that.
    #[inline(always)]
    pub fn as_played(&self) -> Self {
        let mut model = Self { is_as_played: true, ..self.folded() };
        for round in model.experts.iter_mut().flat_map(|expert| &mut expert.rounds) {
            round.round_as_in_play();
        }
        model
    }

    /// Turns the gradients of a folded model into those of the model itself.
    pub fn unfold_gradients(&mut self) {
        for_each_part(|shape, part| add(&mut self.parts[part], &self.shapes[shape]));
        self.experts.iter().for_each(|expert| self.shared.add(expert));
    }

    pub fn quantised(&self) -> Weights {
        let (mut folded, mut weights) = (self.folded(), Weights::zeroed(self.rounds()));
        pair_up(&mut folded, &mut weights, |float, integer, one| {
            *integer = (*float * one).round() as i16
        });
        for (ours, theirs) in folded.experts.into_iter().zip(&mut weights.experts) {
            theirs.head = ours.head;
        }
        weights
    }

    pub fn dequantised(weights: &Weights) -> Self {
        let mut model = Self { inherited: true, ..Self::zeroed(weights.rounds()) };
        pair_up(&mut model, &mut weights.clone(), |float, integer, one| {
            *float = f32::from(*integer) / one
        });
        for (ours, theirs) in model.experts.iter_mut().zip(&weights.experts) {
            ours.head.clone_from(&theirs.head);
        }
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

/// Visits each float outside the heads with its integer, and the integer that stands for 1 there.
fn pair_up(model: &mut Model, weights: &mut Weights, visit: impl Fn(&mut f32, &mut i16, f32)) {
    let visit_all = |floats: &mut [f32], integers: &mut [i16], one: f32| {
        floats.iter_mut().zip(integers).for_each(|(float, integer)| visit(float, integer, one));
    };
    let one = f32::from(ONE);
    visit_all(cast_slice_mut(&mut model.shapes), cast_slice_mut(&mut weights.shapes), one);
    visit_all(cast_slice_mut(&mut model.contexts), cast_slice_mut(&mut weights.contexts), one);
    let ours = model.experts.iter_mut().flat_map(|expert| &mut expert.rounds);
    let theirs = weights.experts.iter_mut().flat_map(|expert| &mut expert.rounds);
    for (round, weights::Round { links, mix, bias, own_gains }) in ours.zip(theirs) {
        visit_all(&mut round.bias.0, cast_slice_mut(bias), one);
        visit_all(cast_slice_mut(&mut round.mix), cast_slice_mut(mix), MATRIX_ONE);
        visit_all(cast_slice_mut(&mut round.own_gains), cast_slice_mut(own_gains), GAIN_ONE);
        for (index, [gain, bias]) in links.as_flattened_mut().iter_mut().enumerate() {
            visit_all(&mut round.gains[index / KINDS][index % KINDS], &mut gain.0, GAIN_ONE);
            visit_all(&mut round.biases[index / KINDS][index % KINDS], &mut bias.0, one);
        }
    }
}
