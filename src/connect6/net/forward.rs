//! The quantised forward pass, written once for every [`Simd`] path.

use bytemuck::{Zeroable, must_cast_ref};

use super::features::{Features, Site};
use super::head::{Pooled, SUM_SCALE};
use super::links::Link;
use super::weights::{
    CHANNELS, Half, LANES, LINK_CEILING, MIX_BITS, ONE, Round, Row, SITE_CEILING, Weights,
};
use crate::base::math;
use crate::base::simd::{Kernel, Simd};
use crate::connect6::position::Position;
use crate::inarow::rules::line::bits;
use crate::inarow::rules::{Cell, CellSet};
use crate::inarow::search::Rated;

/// Channels are divided by this before they are summed over the board, to stay within 16 bits.
const POOL_DIVISOR: i16 = 8;
/// The integer that stands for 1 in the policy's weights.
const POLICY_ONE: f32 = 1024.0;

/// A power of two, which spares the bounds checks.
const SLOTS: usize = Cell::SLOTS.next_power_of_two();

/// A site's channels, then the messages that it has received.
#[derive(Clone, Copy, Zeroable)]
#[repr(align(64))]
struct Slot([Half; 4]);

impl Slot {
    /// With an empty mailbox.
    #[inline(always)]
    fn new<S: Simd>(simd: S, [low, high]: [S::Shorts; 2]) -> Self {
        let low = Half(simd.store(clip(simd, low, SITE_CEILING)));
        let high = Half(simd.store(clip(simd, high, SITE_CEILING)));
        Self([low, high, Half::zeroed(), Half::zeroed()])
    }
}

#[inline(always)]
fn clip<S: Simd>(simd: S, lanes: S::Shorts, ceiling: i16) -> S::Shorts {
    simd.min(simd.max(lanes, simd.splat(0)), simd.splat(ceiling))
}

/// Room for one thread's evaluations.
pub struct Scratch {
    features: Features,
    slots: Box<[Slot; SLOTS]>,
}

impl Scratch {
    pub fn new() -> Self {
        Self { features: Features::default(), slots: bytemuck::zeroed_box() }
    }
}

/// One evaluation: rates those of `moves` that are sites, and gives the value.
pub struct Forward<'a> {
    pub weights: &'a Weights,
    pub scratch: &'a mut Scratch,
    pub position: &'a Position,
    pub moves: CellSet,
    pub rated: &'a mut Vec<Rated>,
}

impl Kernel for Forward<'_> {
    type Output = f32;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> f32 {
        let Scratch { features, slots } = self.scratch;
        features.extract(self.position);
        let mut grid = Grid { simd, slots, sites: features.sites.len() };
        grid.embed(self.weights, features);
        for round in &self.weights.rounds {
            for (side, links) in features.links.by_size.iter().enumerate() {
                grid.exchange::<2>(round, side, links);
                grid.exchange::<3>(round, side, links);
                grid.exchange::<4>(round, side, links);
                grid.exchange::<5>(round, side, links);
                grid.exchange::<6>(round, side, links);
            }
            if S::IS_256_BITS { grid.mix::<2>(round) } else { grid.mix::<1>(round) }
        }
        let head = &self.weights.head;
        let outlook = head.outlook(&head.board_layer(&grid.pool(), features.context));
        grid.rate(&features.sites, &outlook.policy, self.moves, self.rated);
        math::tanh(outlook.value / 2.0)
    }
}

struct Grid<'a, S> {
    simd: S,
    slots: &'a mut [Slot; SLOTS],
    sites: usize,
}

impl<S: Simd> Grid<'_, S> {
    #[inline(always)]
    fn slot(&mut self, site: usize) -> &mut [Half; 4] {
        &mut self.slots[site % SLOTS].0
    }

    #[inline(always)]
    fn embed(&mut self, weights: &Weights, features: &Features) {
        let simd = self.simd;
        let context = &weights.contexts[features.context];
        for (number, site) in features.sites.iter().enumerate() {
            let mut sums = [simd.load(&context[0].0), simd.load(&context[1].0)];
            for (side, shapes) in site.shapes.iter().enumerate() {
                for &shape in shapes {
                    let row = &weights.shapes[usize::from(shape)][side];
                    sums[0] = simd.add(sums[0], simd.load(&row[0].0));
                    sums[1] = simd.add(sums[1], simd.load(&row[1].0));
                }
            }
            self.slots[number] = Slot::new(simd, sums);
        }
    }

    /// Each link sums its sites' channels, transforms the sum, and sends it back to them.
    #[inline(always)]
    fn exchange<const SIZE: usize>(&mut self, round: &Round, side: usize, links: &[Vec<Link>]) {
        let simd = self.simd;
        for link in &links[SIZE] {
            let sites: [usize; SIZE] = std::array::from_fn(|place| link.sites[place].into());
            let mut sum = simd.load(&self.slot(sites[0])[side].0);
            for &site in &sites[1..] {
                sum = simd.add(sum, simd.load(&self.slot(site)[side].0));
            }
            let [gain, bias] = &round.links[side][link.kind()];
            let scaled = simd.multiply_high(sum, simd.load(&gain.0));
            let message = clip(simd, simd.add(scaled, simd.load(&bias.0)), LINK_CEILING);
            for site in sites {
                let mailbox = &mut self.slot(site)[2 + side].0;
                *mailbox = simd.store(simd.add(simd.load(mailbox), message));
            }
        }
    }

    /// The dense layer, added to the channels, for as many sites at once as the registers hold.
    /// A last group may reach into a spare slot, which nothing else reads.
    #[inline(always)]
    fn mix<const GROUP: usize>(&mut self, round: &Round) {
        let simd = self.simd;
        let groups = &mut self.slots.as_chunks_mut::<GROUP>().0[..self.sites.div_ceil(GROUP)];
        // Many inputs are zero. Finding the others first lets the loop over them end without a stall.
        let mut actives = [0; Cell::SLOTS];
        for (group, active) in groups.iter().zip(&mut actives) {
            for index in 0..4 {
                let halves = group.iter().map(|Slot(slot)| simd.load(&slot[index].0));
                let any = halves.fold(simd.splat(0), |a, b| simd.max(a, b));
                *active |= u32::from(simd.positive_pairs(any)) << (8 * index);
            }
        }
        for (group, &active) in groups.iter_mut().zip(&actives) {
            let mut sums = [[simd.splat_ints(1 << (MIX_BITS - 1)); 4]; GROUP];
            for pair in bits(active) {
                for (Slot(slot), sums) in group.iter().zip(&mut sums) {
                    let input = simd.splat_pair(must_cast_ref::<_, [i32; CHANNELS]>(slot)[pair]);
                    for (sum, weights) in sums.iter_mut().zip(&round.mix[pair]) {
                        *sum = simd.add_products(*sum, input, simd.load(&weights.0));
                    }
                }
            }
            for (slot, sums) in group.iter_mut().zip(sums) {
                let low = simd.add(simd.load(&slot.0[0].0), simd.load(&round.bias[0].0));
                let high = simd.add(simd.load(&slot.0[1].0), simd.load(&round.bias[1].0));
                let low = simd.add(low, simd.narrow::<MIX_BITS>(sums[0], sums[1]));
                let high = simd.add(high, simd.narrow::<MIX_BITS>(sums[2], sums[3]));
                *slot = Slot::new(simd, [low, high]);
            }
        }
    }

    #[inline(always)]
    fn pool(&self) -> Pooled {
        let simd = self.simd;
        let reciprocal = simd.splat(((1 << 16) / i32::from(POOL_DIVISOR)) as i16);
        let (mut sums, mut peaks) = ([simd.splat(0); 2], [simd.splat(0); 2]);
        for Slot(slot) in &self.slots[..self.sites] {
            for half in 0..2 {
                let channels = simd.load(&slot[half].0);
                let rounded = simd.add(channels, simd.splat(POOL_DIVISOR / 2));
                sums[half] = simd.add(sums[half], simd.multiply_high(rounded, reciprocal));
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
        sites: &[Site],
        policy: &[f32; CHANNELS],
        moves: CellSet,
        rated: &mut Vec<Rated>,
    ) {
        let simd = self.simd;
        let mut weights = Row::zeroed();
        for (channel, weight) in policy.iter().enumerate() {
            weights[channel / LANES].0[channel % LANES] = (weight * POLICY_ONE) as i16;
        }
        for (site, Slot(slot)) in sites.iter().zip(self.slots.iter()) {
            if moves.contains(site.cell) {
                let mut sums = simd.splat_ints(0);
                for half in 0..2 {
                    sums = simd.add_products(
                        sums,
                        simd.load(&slot[half].0),
                        simd.load(&weights[half].0),
                    );
                }
                let logit = simd.total(sums) as f32 / (POLICY_ONE * f32::from(ONE));
                rated.push(Rated { cell: site.cell, logit });
            }
        }
    }
}
