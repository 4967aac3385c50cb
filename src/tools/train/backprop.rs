//! The floating-point forward pass, the loss, and its gradient.

use std::ops::AddAssign;

use bytemuck::{must_cast, must_cast_mut, must_cast_ref};

use super::data::Label;
use super::linear::{
    Matrix, Row, add_outer_products, add_product, add_scaled, back_through, dot, transposed,
};
use super::model::{Model, Round};
use crate::base::math;
use crate::base::simd::Simd;
use crate::connect6::moves::holding_stones;
use crate::connect6::net::features::Features;
use crate::connect6::net::head::{HIDDEN, Outlook, Pooled, SUM_SCALE};
use crate::connect6::net::links;
use crate::connect6::net::weights::{CHANNELS, LANES, LINK_CEILING, ONE, SITE_CEILING};
use crate::connect6::position::Position;
use crate::inarow::rules::Cell;

/// How much the value's loss counts beside the policy's.
const VALUE_SHARE: f32 = 4.0;
const SITE_TOP: f32 = SITE_CEILING as f32 / ONE as f32;
const LINK_TOP: f32 = LINK_CEILING as f32 / ONE as f32;
const ZERO: Row = Row::ZERO;

type Half = [f32; LANES];

/// Sums over positions. Both losses are Kullback-Leibler divergences, so zero is a perfect fit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Loss {
    pub positions: f64,
    pub policy: f64,
    pub value: f64,
}

impl Loss {
    /// The policy's and the value's loss a position, if there was one.
    pub fn means(self) -> Option<[f64; 2]> {
        (self.positions > 0.0).then(|| [self.policy, self.value].map(|sum| sum / self.positions))
    }

    /// What the gradient descends.
    #[cfg(test)]
    pub fn objective(self) -> f64 {
        self.policy + f64::from(VALUE_SHARE) * self.value
    }
}

impl AddAssign for Loss {
    fn add_assign(&mut self, other: Self) {
        self.positions += other.positions;
        self.policy += other.policy;
        self.value += other.value;
    }
}

struct Link {
    rows: [u16; 6],
    size: usize,
    side: usize,
    kind: usize,
}

/// What one round leaves behind for the way back.
#[derive(Clone, Default)]
struct Trace {
    inputs: Vec<Row>,
    messages: Vec<Row>,
    link_sums: Vec<Half>,
}

/// Runs positions through a folded model, forwards and back.
pub struct Pass<'a> {
    model: &'a Model,
    transposed_mixes: Vec<[Matrix; 2]>,
    features: Features,
    row_of_cell: [Option<u16>; Cell::SLOTS],
    links: Vec<Link>,
    traces: Vec<Trace>,
    channels: Vec<Row>,
    pooled: Pooled,
    board: [f32; HIDDEN],
    logit_slopes: Vec<f32>,
    slopes: [Vec<Row>; 3],
}

impl<'a> Pass<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self {
            model,
            transposed_mixes: model
                .rounds
                .iter()
                .map(|round| round.mix.each_ref().map(transposed))
                .collect(),
            features: Features::default(),
            row_of_cell: [None; Cell::SLOTS],
            links: Vec::new(),
            traces: vec![Trace::default(); model.rounds.len()],
            channels: Vec::new(),
            pooled: [0.0; 2 * CHANNELS],
            board: [0.0; HIDDEN],
            logit_slopes: Vec::new(),
            slopes: Default::default(),
        }
    }

    /// The loss on one position. Its gradient is added to `gradient`, if there is one.
    #[inline(always)]
    pub fn learn<S: Simd>(
        &mut self,
        position: &Position,
        label: &Label,
        gradient: Option<&mut Model>,
    ) -> Loss {
        let outlook = self.forward::<S>(position);
        let policy = self.policy_loss(position, label, &outlook);
        let (target, score) = ((label.value + 1.0) / 2.0, 1.0 / (1.0 + math::exp(-outlook.value)));
        let value = divergence(target, score) + divergence(1.0 - target, 1.0 - score);
        if let Some(gradient) = gradient {
            self.back_through_head(&outlook, VALUE_SHARE * (score - target), gradient);
            for index in (0..self.traces.len()).rev() {
                self.back_through_round::<S>(index, &mut gradient.rounds[index]);
            }
            self.back_through_embedding(gradient);
        }
        Loss { positions: 1.0, policy: policy.into(), value: value.into() }
    }

    #[inline(always)]
    pub fn forward<S: Simd>(&mut self, position: &Position) -> Outlook {
        self.features.extract(position);
        self.number_rows();
        let (model, sites) = (self.model, self.features.sites.len());
        self.channels.clear();
        for site in &self.features.sites {
            let mut row = model.contexts[self.features.context];
            for (side, shapes) in site.shapes.iter().enumerate() {
                for &shape in shapes {
                    add_scaled(&mut row, 1.0, &model.shapes[usize::from(shape)][side]);
                }
            }
            self.channels.push(Row(clipped(row.0, SITE_TOP)));
        }
        // The dense layers take two rows at a time.
        self.channels.push(ZERO);

        for (round, trace) in model.rounds.iter().zip(&mut self.traces) {
            trace.inputs.clone_from(&self.channels);
            reset(&mut trace.messages, sites + 1);
            trace.link_sums.clear();
            for link in &self.links {
                let sum = link.gather(&trace.inputs);
                link.scatter(&mut trace.messages, &clipped(link.transform(round, &sum), LINK_TOP));
                trace.link_sums.push(sum);
            }
            let even = &mut self.channels[..sites.next_multiple_of(2)];
            add_product::<S>(even, &trace.inputs, &round.mix[0]);
            add_product::<S>(even, &trace.messages, &round.mix[1]);
            for row in &mut self.channels[..sites] {
                add_scaled(row, 1.0, &round.bias);
                row.0 = clipped(row.0, SITE_TOP);
            }
            self.channels[sites] = ZERO;
        }

        let (mut sums, mut peaks) = (ZERO, ZERO);
        for row in &self.channels[..sites] {
            add_scaled(&mut sums, SUM_SCALE, row);
            for (peak, &value) in peaks.iter_mut().zip(row.iter()) {
                *peak = if value > *peak { value } else { *peak };
            }
        }
        self.pooled = must_cast([sums, peaks]);
        self.board = model.head.board_layer(&self.pooled, self.features.context);
        model.head.outlook(&self.board)
    }

    /// The logit of a cell in the last position, if it was a site.
    #[inline(always)]
    pub fn logit(&self, outlook: &Outlook, cell: Cell) -> Option<f32> {
        let row = self.row_of_cell[cell.index()]?;
        Some(dot(&self.channels[usize::from(row)], &outlook.policy))
    }

    #[inline(always)]
    fn number_rows(&mut self) {
        self.row_of_cell.fill(None);
        for (row, site) in self.features.sites.iter().enumerate() {
            self.row_of_cell[site.cell.index()] = Some(row as u16);
        }
        self.links.clear();
        for (side, by_size) in self.features.links.by_size.iter().enumerate() {
            for (size, links) in by_size.iter().enumerate() {
                let resolved =
                    |link: &links::Link| Link { rows: link.sites, size, side, kind: link.kind() };
                self.links.extend(links.iter().map(resolved));
            }
        }
    }

    /// The softmax runs over the stones that the search would consider.
    #[inline(always)]
    fn policy_loss(&mut self, position: &Position, label: &Label, outlook: &Outlook) -> f32 {
        let allowed = holding_stones(position);
        let mut odds = std::mem::take(&mut self.logit_slopes);
        odds.clear();
        for site in &self.features.sites {
            let logit = self.logit(outlook, site.cell).filter(|_| allowed.contains(site.cell));
            odds.push(logit.unwrap_or(f32::MIN));
        }
        let top = odds.iter().copied().fold(f32::MIN, f32::max);
        for odd in &mut odds {
            *odd = if *odd > top - 30.0 { math::exp(*odd - top) } else { 0.0 };
        }
        let targets = label.policy.iter().filter(|(cell, _)| allowed.contains(*cell)).filter_map(
            |&(cell, weight)| {
                Some((usize::from(self.row_of_cell[cell.index()]?), f32::from(weight)))
            },
        );
        let weights: f32 = targets.clone().map(|(_, weight)| weight).sum();
        let mut loss = 0.0;
        if weights > 0.0 {
            let total: f32 = odds.iter().sum();
            odds.iter_mut().for_each(|odd| *odd /= total);
            for (row, weight) in targets {
                loss += divergence(weight / weights, odds[row]);
                odds[row] -= weight / weights;
            }
        } else {
            odds.fill(0.0);
        }
        self.logit_slopes = odds;
        loss
    }

    #[inline(always)]
    fn back_through_head(&mut self, outlook: &Outlook, value_slope: f32, gradient: &mut Model) {
        let (head, sums) = (&*self.model.head, &mut *gradient.head);
        let mut policy_slopes = ZERO;
        for (row, &slope) in self.channels.iter().zip(&self.logit_slopes) {
            add_scaled(&mut policy_slopes, slope, row);
        }
        let judge = head.judge_layer(&self.board);
        let judge_slopes = back_through(&head.value, &mut sums.value, &judge, &[value_slope]);
        let mut board_slopes =
            back_through(&head.judge, &mut sums.judge, &self.board, &judge_slopes);
        let via_policy = back_through(&head.policy, &mut sums.policy, &self.board, &policy_slopes);
        add_scaled(&mut board_slopes, 1.0, &via_policy);
        let pooled_slopes = back_through(&head.board, &mut sums.board, &self.pooled, &board_slopes);
        sums.value_bias[0] += value_slope;
        add_scaled(&mut sums.judge_bias, 1.0, &judge_slopes);
        add_scaled(&mut sums.policy_bias, 1.0, &policy_slopes);
        add_scaled(&mut sums.board_bias[self.features.context], 1.0, &board_slopes);

        let [sum_slopes, mut unclaimed]: [Row; 2] = must_cast(pooled_slopes);
        let [_, peaks]: [Row; 2] = must_cast(self.pooled);
        self.slopes[0].clear();
        for (row, &logit_slope) in self.channels.iter().zip(&self.logit_slopes) {
            let mut slopes = ZERO;
            // Of the sites that tie for a maximum, the first takes its slope.
            for channel in 0..CHANNELS {
                slopes[channel] =
                    if row[channel] == peaks[channel] { unclaimed[channel] } else { 0.0 };
                unclaimed[channel] -= slopes[channel];
            }
            add_scaled(&mut slopes, SUM_SCALE, &sum_slopes);
            add_scaled(&mut slopes, logit_slope, &outlook.policy);
            self.slopes[0].push(Row(unclipped(slopes.0, row, SITE_TOP)));
        }
        self.slopes[0].resize(self.channels.len(), ZERO);
    }

    #[inline(always)]
    fn back_through_round<S: Simd>(&mut self, index: usize, gradient: &mut Round) {
        let (round, trace) = (&self.model.rounds[index], &self.traces[index]);
        let [outputs, inputs, messages] = &mut self.slopes;
        let sites = self.features.sites.len();
        for slopes in &outputs[..sites] {
            add_scaled(&mut gradient.bias, 1.0, slopes);
        }
        add_outer_products::<S>(&mut gradient.mix[0], &trace.inputs, &outputs[..sites]);
        add_outer_products::<S>(&mut gradient.mix[1], &trace.messages, &outputs[..sites]);
        inputs.clone_from(outputs);
        reset(messages, outputs.len());
        let even = &outputs[..sites.next_multiple_of(2)];
        add_product::<S>(inputs, even, &self.transposed_mixes[index][0]);
        add_product::<S>(messages, even, &self.transposed_mixes[index][1]);
        for (link, sum) in self.links.iter().zip(&trace.link_sums) {
            let slopes = unclipped(link.gather(messages), &link.transform(round, sum), LINK_TOP);
            add_scaled(&mut gradient.biases[link.side][link.kind], 1.0, &slopes);
            add_scaled(&mut gradient.gains[link.side][link.kind], 1.0, &product(slopes, sum));
            link.scatter(inputs, &product(slopes, &round.gains[link.side][link.kind]));
        }
        for ((output, slopes), row) in outputs.iter_mut().zip(inputs.iter()).zip(&trace.inputs) {
            output.0 = unclipped(slopes.0, row, SITE_TOP);
        }
    }

    #[inline(always)]
    fn back_through_embedding(&self, gradient: &mut Model) {
        for (site, slopes) in self.features.sites.iter().zip(&self.slopes[0]) {
            add_scaled(&mut gradient.contexts[self.features.context], 1.0, slopes);
            for (side, shapes) in site.shapes.iter().enumerate() {
                for &shape in shapes {
                    add_scaled(&mut gradient.shapes[usize::from(shape)][side], 1.0, slopes);
                }
            }
        }
    }
}

impl Link {
    #[inline(always)]
    fn gather(&self, rows: &[Row]) -> Half {
        let mut sum = [0.0; LANES];
        for &row in &self.rows[..self.size] {
            let halves: &[Half; 2] = must_cast_ref(&rows[usize::from(row)]);
            add_scaled(&mut sum, 1.0, &halves[self.side]);
        }
        sum
    }

    #[inline(always)]
    fn scatter(&self, rows: &mut [Row], values: &Half) {
        for &row in &self.rows[..self.size] {
            let halves: &mut [Half; 2] = must_cast_mut(&mut rows[usize::from(row)]);
            add_scaled(&mut halves[self.side], 1.0, values);
        }
    }

    #[inline(always)]
    fn transform(&self, round: &Round, sum: &Half) -> Half {
        let mut result = product(*sum, &round.gains[self.side][self.kind]);
        add_scaled(&mut result, 1.0, &round.biases[self.side][self.kind]);
        result
    }
}

fn reset(rows: &mut Vec<Row>, length: usize) {
    rows.clear();
    rows.resize(length, ZERO);
}

#[inline(always)]
fn product(mut a: Half, b: &Half) -> Half {
    for (a, b) in a.iter_mut().zip(b) {
        *a *= b;
    }
    a
}

#[inline(always)]
fn clipped<const N: usize>(mut values: [f32; N], top: f32) -> [f32; N] {
    for value in &mut values {
        *value = value.clamp(0.0, top);
    }
    values
}

/// The slopes of those `values` that clipping leaves alone.
#[inline(always)]
fn unclipped<const N: usize>(mut slopes: [f32; N], values: &[f32; N], top: f32) -> [f32; N] {
    for (slope, &value) in slopes.iter_mut().zip(values) {
        *slope = if (value > 0.0) & (value < top) { *slope } else { 0.0 };
    }
    slopes
}

fn divergence(target: f32, probability: f32) -> f32 {
    if target > 0.0 { target * (math::ln(target) - math::ln(probability.max(1e-12))) } else { 0.0 }
}
