//! The quantised forward pass, written once for every [`Simd`] path.

use bytemuck::Zeroable;

use super::dense::{self, Dense, Inputs};
use super::features::Features;
use super::head::{self, Pooled, SUM_SCALE};
use super::links::{KINDS, Link, MOST_SITES};
use super::weights::{Half, LINK_CEILING, ONE, Round, Row, SITE_CEILING, Weights};
use super::{CHANNELS, LANES};
use crate::base::simd::{Kernel, Simd};
use crate::connect6::position::Position;
use crate::inarow::rules::CellSet;
use crate::inarow::search::{Evaluation, Rated};

/// Channels are divided by this before they are summed over the board, to stay within 16 bits.
const POOL_DIVISOR: i16 = 8;
/// The integer that stands for 1 in the policy's weights.
const POLICY_ONE: f32 = 1024.0;
/// Any byte is a valid index, which spares the bounds checks.
const SLOTS: usize = MOST_SITES + 1;

/// A [`Round`], ready to run.
pub struct Layers {
    /// By side and kind of link: the gain on the sum, the gain on a site's own part, and the bias.
    links: [[[Half; 3]; KINDS]; 2],
    bias: Row,
    site: Dense<2>,
    peaks: Dense<1>,
}

impl Layers {
    pub fn new(round: &Round) -> Self {
        let [channels, messages, peaks] = round.mix;
        // The file's gains have one more fractional bit than `Simd::scale` takes.
        let halved = |gains: Half| Half(gains.0.map(|gain| gain >> 1));
        let link = |side: usize, kind: usize| {
            let [gain, bias] = round.links[side][kind];
            [halved(gain), halved(round.own_gains[side][kind]), bias]
        };
        let links = [0, 1].map(|side| std::array::from_fn(|kind| link(side, kind)));
        Self {
            links,
            bias: round.bias,
            site: Dense::new([channels, messages]),
            peaks: Dense::new([peaks]),
        }
    }
}

/// Every site's numbers, for one thread's evaluations.
#[derive(Clone, Copy, Zeroable)]
#[repr(align(64))]
pub struct Activations {
    channels: [Row; SLOTS],
    messages: [Row; SLOTS],
    bytes: [[Inputs; 2]; SLOTS],
}

/// One evaluation: rates those of `moves` that are sites, and judges the position.
pub struct Forward<'a> {
    pub weights: &'a Weights,
    /// By expert and round.
    pub layers: &'a [Vec<Layers>],
    pub features: &'a mut Features,
    pub activations: &'a mut Activations,
    pub position: &'a Position,
    pub moves: CellSet,
    pub rated: &'a mut Vec<Rated>,
}

impl Kernel for Forward<'_> {
    type Output = Evaluation;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Evaluation {
        self.features.extract(self.position);
        let features = &*self.features;
        let expert = &self.weights.experts[features.expert];
        let mut pass = Pass { simd, activations: self.activations, sites: features.sites().len() };
        pass.embed(self.weights, features);
        for layers in &self.layers[features.expert] {
            for (side, links) in features.links.by_size.iter().enumerate() {
                pass.exchange::<2>(layers, side, &links[2]);
                pass.exchange::<3>(layers, side, &links[3]);
                pass.exchange::<4>(layers, side, &links[4]);
                pass.exchange::<5>(layers, side, &links[5]);
                pass.exchange::<6>(layers, side, &links[6]);
            }
            let bias = pass.collect(layers);
            match S::SUMS_HELD {
                4 => pass.mix::<4>(layers, bias),
                2 => pass.mix::<2>(layers, bias),
                _ => pass.mix::<1>(layers, bias),
            }
        }
        let outlook = expert.head.outlook(&expert.head.board_layer(&pass.pool(), features.context));
        pass.rate(features, &outlook.policy, self.moves, self.rated);
        head::evaluation(outlook.outputs)
    }
}

struct Pass<'a, S> {
    simd: S,
    activations: &'a mut Activations,
    sites: usize,
}

impl<S: Simd> Pass<'_, S> {
    #[inline(always)]
    fn load(&self, [low, high]: &Row) -> [S::Shorts; 2] {
        [self.simd.load(&low.0), self.simd.load(&high.0)]
    }

    #[inline(always)]
    fn add(&self, a: [S::Shorts; 2], b: [S::Shorts; 2]) -> [S::Shorts; 2] {
        [self.simd.add(a[0], b[0]), self.simd.add(a[1], b[1])]
    }

    #[inline(always)]
    fn clip(&self, lanes: S::Shorts, ceiling: i16) -> S::Shorts {
        self.simd.min(self.simd.max(lanes, self.simd.splat(0)), self.simd.splat(ceiling))
    }

    /// Gives a site new channels and an empty mailbox.
    #[inline(always)]
    fn set(&mut self, site: usize, [low, high]: [S::Shorts; 2]) {
        let low = Half(self.simd.store(self.clip(low, SITE_CEILING)));
        let high = Half(self.simd.store(self.clip(high, SITE_CEILING)));
        self.activations.channels[site % SLOTS] = [low, high];
        self.activations.messages[site % SLOTS] = Row::zeroed();
    }

    #[inline(always)]
    fn embed(&mut self, weights: &Weights, features: &Features) {
        let context = self.load(&weights.contexts[features.context]);
        for (number, site) in features.sites().iter().enumerate() {
            let mut sums = context;
            for (side, shapes) in site.shapes.iter().enumerate() {
                for &shape in shapes {
                    sums = self.add(sums, self.load(&weights.shapes[usize::from(shape)][side]));
                }
            }
            self.set(number, sums);
        }
    }

    /// Each link sums its sites' channels, and tells each site what it makes of that sum beside the
    /// site's own part in it. So a site can hear what the others offer.
    #[inline(always)]
    fn exchange<const SIZE: usize>(&mut self, layers: &Layers, side: usize, links: &[Link]) {
        let simd = self.simd;
        for link in links {
            let sites: [usize; SIZE] = std::array::from_fn(|place| link.sites[place].into());
            let mut parts = [simd.splat(0); SIZE];
            for (part, site) in parts.iter_mut().zip(sites) {
                *part = simd.load(&self.activations.channels[site][side].0);
            }
            let mut sum = parts[0];
            for &part in &parts[1..] {
                sum = simd.add(sum, part);
            }
            let [gain, own_gain, bias] = &layers.links[side][link.kind()];
            let (gain, own_gain, bias) =
                (simd.load(&gain.0), simd.load(&own_gain.0), simd.load(&bias.0));
            let common = simd.add(simd.scale(sum, gain), bias);
            for (site, part) in sites.into_iter().zip(parts) {
                let message = simd.add(common, simd.scale(part, own_gain));
                let message = self.clip(message, LINK_CEILING);
                let mailbox = &mut self.activations.messages[site][side].0;
                *mailbox = simd.store(simd.add(simd.load(mailbox), message));
            }
        }
    }

    /// Turns the dense layer's inputs into bytes. Returns its bias, through which every site hears
    /// of the channels' peaks.
    #[inline(always)]
    fn collect(&mut self, layers: &Layers) -> [S::Shorts; 2] {
        let simd = self.simd;
        let mut peaks = [simd.splat(0); 2];
        for site in 0..self.sites.min(SLOTS) {
            let channels = self.load(&self.activations.channels[site]);
            let messages = self.load(&self.activations.messages[site]);
            peaks = [simd.max(peaks[0], channels[0]), simd.max(peaks[1], channels[1])];
            self.activations.bytes[site] =
                [dense::inputs(simd, channels), dense::inputs(simd, messages)];
        }
        let [news] = dense::multiply(simd, &[[dense::inputs(simd, peaks)]], &layers.peaks);
        self.add(news, self.load(&layers.bias))
    }

    /// The dense layer, added to the channels, for as many sites at once as the registers hold.
    /// A last group may reach into spare slots, which nothing else reads.
    #[inline(always)]
    fn mix<const GROUP: usize>(&mut self, layers: &Layers, bias: [S::Shorts; 2]) {
        for group in 0..self.sites.div_ceil(GROUP).min(SLOTS / GROUP) {
            let rows = &self.activations.bytes.as_chunks::<GROUP>().0[group];
            for (place, sums) in
                dense::multiply(self.simd, rows, &layers.site).into_iter().enumerate()
            {
                let site = group * GROUP + place;
                self.set(
                    site,
                    self.add(self.add(sums, bias), self.load(&self.activations.channels[site])),
                );
            }
        }
    }

    #[inline(always)]
    fn pool(&self) -> Pooled {
        let simd = self.simd;
        let reciprocal = simd.splat(((1 << 15) / i32::from(POOL_DIVISOR)) as i16);
        let (mut sums, mut peaks) = ([simd.splat(0); 2], [simd.splat(0); 2]);
        for row in &self.activations.channels[..self.sites] {
            for (half, channels) in self.load(row).into_iter().enumerate() {
                sums[half] = simd.add(sums[half], simd.scale(channels, reciprocal));
                peaks[half] = simd.max(peaks[half], channels);
            }
        }
        let sum_unit = SUM_SCALE * f32::from(POOL_DIVISOR) / f32::from(ONE);
        let mut pooled = [0.0; 2 * CHANNELS];
        for half in 0..2 {
            let (sums, peaks) = (simd.store(sums[half]), simd.store(peaks[half]));
            for lane in 0..LANES {
                pooled[half * LANES + lane] = f32::from(sums[lane]) * sum_unit;
                pooled[CHANNELS + half * LANES + lane] = f32::from(peaks[lane]) / f32::from(ONE);
            }
        }
        pooled
    }

    /// Reads out the logits.
    #[inline(always)]
    fn rate(
        &self,
        features: &Features,
        policy: &[f32; CHANNELS],
        moves: CellSet,
        rated: &mut Vec<Rated>,
    ) {
        let simd = self.simd;
        let mut weights = Row::zeroed();
        for (channel, weight) in policy.iter().enumerate() {
            weights[channel / LANES].0[channel % LANES] = (weight * POLICY_ONE) as i16;
        }
        let weights = self.load(&weights);
        for (site, row) in features.sites().iter().zip(&self.activations.channels) {
            if moves.contains(site.cell) {
                let [low, high] = self.load(row);
                let sums = simd.add_products(simd.splat_ints(0), low, weights[0]);
                let total = simd.total(simd.add_products(sums, high, weights[1]));
                let logit = total as f32 / (POLICY_ONE * f32::from(ONE));
                rated.push(Rated { cell: site.cell, logit });
            }
        }
    }
}
