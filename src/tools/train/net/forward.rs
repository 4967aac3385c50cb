//! The floating-point forward pass, which keeps what the [`backward`](super::backward) pass needs.

use bytemuck::{cast_slice, cast_slice_mut, must_cast, must_cast_mut, must_cast_ref};

use super::linear::{Row, add_product, add_scaled, dot};
use super::model::{Model, Round};
use crate::base::simd::Simd;
use crate::connect6::net::dense::INPUT_BITS;
use crate::connect6::net::features::Features;
use crate::connect6::net::head::{HIDDEN, Outlook, Pooled, SUM_SCALE};
use crate::connect6::net::links::{Link, MOST_SITES};
use crate::connect6::net::weights::{LINK_CEILING, ONE, SITE_CEILING};
use crate::connect6::net::{CHANNELS, LANES};
use crate::connect6::position::Position;

pub const SITE_TOP: f32 = SITE_CEILING as f32 / ONE as f32;
pub const LINK_TOP: f32 = LINK_CEILING as f32 / ONE as f32;
/// The most that a dense layer's input holds.
pub const INPUT_TOP: f32 = u8::MAX as f32 / (1 << INPUT_BITS) as f32;

pub type Half = [f32; LANES];
/// A row for each site. The dense layers take two at a time, so one more may be in use.
pub type Rows = [Row; MOST_SITES + 1];

/// What goes into one round, or into the head.
pub struct Stage {
    pub channels: Box<Rows>,
    pub messages: Box<Rows>,
    pub peaks: Row,
}

/// One position on its way through a folded model.
pub struct Activations {
    pub features: Features,
    /// One for each round, and a last one for the head.
    pub stages: Vec<Stage>,
    pub pooled: Pooled,
    pub board: [f32; HIDDEN],
    /// One for each site.
    pub logits: Vec<f32>,
    /// Scratch space for the inputs of one dense layer.
    inputs: Box<Rows>,
}

impl Activations {
    pub fn new(rounds: usize) -> Self {
        let stage = |_| Stage {
            channels: bytemuck::zeroed_box(),
            messages: bytemuck::zeroed_box(),
            peaks: Row::ZERO,
        };
        Self {
            features: Features::new(),
            stages: (0..=rounds).map(stage).collect(),
            pooled: [0.0; 2 * CHANNELS],
            board: [0.0; HIDDEN],
            logits: Vec::new(),
            inputs: bytemuck::zeroed_box(),
        }
    }

    #[inline(always)]
    pub fn forward<S: Simd>(&mut self, model: &Model, position: &Position) -> Outlook {
        self.features.extract(position);
        let features = &self.features;
        let (expert, sites) = (&model.experts[features.expert], features.sites().len());
        let first = &mut self.stages[0];
        for (row, site) in first.channels.iter_mut().zip(features.sites()) {
            let mut sum = model.contexts[features.context];
            for (side, shapes) in site.shapes.iter().enumerate() {
                for &shape in shapes {
                    add_scaled(&mut sum, 1.0, &model.shapes[usize::from(shape)][side]);
                }
            }
            *row = sum;
        }
        first.activate(sites);

        for (index, round) in expert.rounds.iter().enumerate() {
            let Ok([stage, next]) = self.stages.get_disjoint_mut([index, index + 1]) else { break };
            stage.exchange(round, features);
            let (mut bias, even) = (round.bias, sites.next_multiple_of(2));
            dense_inputs(model, &[stage.peaks], &mut self.inputs[..]);
            for (&peak, weights) in self.inputs[0].iter().zip(&round.mix[2]) {
                add_scaled(&mut bias, peak, weights);
            }
            for (next, row) in next.channels[..even].iter_mut().zip(stage.channels.iter()) {
                *next = *row;
                add_scaled(next, 1.0, &bias);
            }
            for (rows, matrix) in [&stage.channels, &stage.messages].into_iter().zip(&round.mix) {
                dense_inputs(model, &rows[..even], &mut self.inputs[..]);
                add_product::<S>(&mut next.channels[..even], &self.inputs[..], matrix);
            }
            next.activate(sites);
        }

        let (last, mut sums) = (&self.stages[expert.rounds.len()], Row::ZERO);
        for row in &last.channels[..sites] {
            add_scaled(&mut sums, SUM_SCALE, row);
        }
        self.pooled = must_cast([sums, last.peaks]);
        self.board = expert.head.board_layer(&self.pooled, features.context);
        let outlook = expert.head.outlook(&self.board);
        self.logits.clear();
        for row in &last.channels[..sites] {
            self.logits.push(dot(row, &outlook.policy));
        }
        outlook
    }
}

/// In play these inputs are rounded to bytes. Rounding them here too lets the fit adapt to that.
#[inline(always)]
fn dense_inputs(model: &Model, rows: &[Row], inputs: &mut [Row]) {
    const STEPS: f32 = (1 << INPUT_BITS) as f32;
    // A float of this size has no finer bits than an input, so adding it rounds.
    let coarse = if model.is_as_played { 1.0 / (f32::EPSILON * STEPS) } else { 0.0 };
    // A loop over the rows would be compiled to slow gathers.
    for (input, &value) in cast_slice_mut::<_, f32>(inputs).iter_mut().zip(cast_slice(rows)) {
        *input = (f32::min(value, INPUT_TOP) + coarse) - coarse;
    }
}

impl Stage {
    #[inline(always)]
    fn activate(&mut self, sites: usize) {
        let mut peaks = Row::ZERO;
        for row in &mut self.channels[..sites] {
            row.0 = clipped(row.0, SITE_TOP);
            for (peak, value) in peaks.iter_mut().zip(row.0) {
                *peak = if value > *peak { value } else { *peak };
            }
        }
        (self.peaks, self.channels[sites]) = (peaks, Row::ZERO);
    }

    #[inline(always)]
    fn exchange(&mut self, round: &Round, features: &Features) {
        let sites = features.sites().len();
        self.messages[..=sites].fill(Row::ZERO);
        for_each_link(
            features,
            #[inline(always)]
            |link| {
                let common = link.common(round, &link.sum(&self.channels));
                for &site in link.sites {
                    let message = link.message(round, &common, link.half(&self.channels, site));
                    let mailbox = link.half_mut(&mut self.messages, site);
                    add_scaled(mailbox, 1.0, &clipped(message, LINK_TOP));
                }
            },
        );
    }
}

/// A link, with all that it takes to pass its message.
pub struct Carrier<'a> {
    pub sites: &'a [u8],
    pub side: usize,
    pub kind: usize,
}

/// Visits the links with their sizes known to the compiler.
#[inline(always)]
pub fn for_each_link(features: &Features, mut visit: impl FnMut(Carrier)) {
    #[inline(always)]
    fn of_size<const SIZE: usize>(links: &[Link], side: usize, visit: &mut impl FnMut(Carrier)) {
        for link in links {
            visit(Carrier { sites: &link.sites[..SIZE], side, kind: link.kind() });
        }
    }
    for (side, links) in features.links.by_size.iter().enumerate() {
        of_size::<2>(&links[2], side, &mut visit);
        of_size::<3>(&links[3], side, &mut visit);
        of_size::<4>(&links[4], side, &mut visit);
        of_size::<5>(&links[5], side, &mut visit);
        of_size::<6>(&links[6], side, &mut visit);
    }
}

impl Carrier<'_> {
    /// The half of a site's row that travels along this link.
    #[inline(always)]
    pub fn half<'a>(&self, rows: &'a Rows, site: u8) -> &'a Half {
        &must_cast_ref::<_, [Half; 2]>(&rows[usize::from(site)])[self.side]
    }

    #[inline(always)]
    pub fn half_mut<'a>(&self, rows: &'a mut Rows, site: u8) -> &'a mut Half {
        &mut must_cast_mut::<_, [Half; 2]>(&mut rows[usize::from(site)])[self.side]
    }

    #[inline(always)]
    pub fn sum(&self, rows: &Rows) -> Half {
        let mut sum = *self.half(rows, self.sites[0]);
        for &site in &self.sites[1..] {
            add_scaled(&mut sum, 1.0, self.half(rows, site));
        }
        sum
    }

    /// The part of the message that is the same for every site.
    #[inline(always)]
    pub fn common(&self, round: &Round, sum: &Half) -> Half {
        let mut result = times(*sum, &round.gains[self.side][self.kind]);
        add_scaled(&mut result, 1.0, &round.biases[self.side][self.kind]);
        result
    }

    /// The message to the site whose channels are `own`, before it is clipped.
    #[inline(always)]
    pub fn message(&self, round: &Round, common: &Half, own: &Half) -> Half {
        let mut result = times(*own, &round.own_gains[self.side][self.kind]);
        add_scaled(&mut result, 1.0, common);
        result
    }
}

#[inline(always)]
pub fn times(mut a: Half, b: &Half) -> Half {
    for (a, b) in a.iter_mut().zip(b) {
        *a *= b;
    }
    a
}

#[inline(always)]
fn clipped<const N: usize>(mut values: [f32; N], top: f32) -> [f32; N] {
    for value in &mut values {
        *value = if *value > 0.0 { *value } else { 0.0 };
        *value = if *value < top { *value } else { top };
    }
    values
}
