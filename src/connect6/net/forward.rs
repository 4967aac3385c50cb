//! The quantised forward pass, written once for every [`Simd`] path.

use bytemuck::{Zeroable, must_cast_ref};

use super::features::{Features, Link, Site};
use super::head::{Pooled, SUM_SCALE};
use super::weights::{
    CHANNELS, Half, LANES, LINK_CEILING, MIX_BITS, ONE, Round, Row, SITE_CEILING, Weights,
};
use crate::connect6::position::Position;
use crate::math;
use crate::rules::line::bits;
use crate::rules::{Cell, CellSet};
use crate::search::Rated;
use crate::simd::{Kernel, Simd};

/// Channels are divided by this before they are summed over the board, to stay within 16 bits.
const POOL_DIVISOR: i16 = 8;
/// The integer that stands for 1 in the policy's weights.
const POLICY_ONE: f32 = 1024.0;

/// A cell's channels, then the messages that it has received. The channels are zero unless the
/// cell is a site, so a link can read all six of its cells without a test.
type Slot = [Half; 4];

/// Room for one thread's evaluations.
pub struct Scratch {
    features: Features,
    /// A power of two in length, which spares the bounds checks.
    slots: Box<[Slot; Cell::SLOTS.next_power_of_two()]>,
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
        let mut grid = Grid { simd, slots };
        grid.embed(self.weights, features);
        for round in &self.weights.rounds {
            grid.exchange::<0>(round, &features.links[0]);
            grid.exchange::<1>(round, &features.links[1]);
            for site in &features.sites {
                grid.mix(round, site);
            }
        }
        let head = &self.weights.head;
        let outlook =
            head.outlook(&head.board_layer(&grid.pool(&features.sites), features.context));
        grid.rate(&features.sites, &outlook.policy, self.moves, self.rated);
        math::tanh(outlook.value / 2.0)
    }
}

struct Grid<'a, S> {
    simd: S,
    slots: &'a mut [Slot; Cell::SLOTS.next_power_of_two()],
}

impl<S: Simd> Grid<'_, S> {
    #[inline(always)]
    fn slot(&mut self, index: usize) -> &mut Slot {
        &mut self.slots[index % Cell::SLOTS.next_power_of_two()]
    }

    #[inline(always)]
    fn clip(&self, lanes: S::Shorts, ceiling: i16) -> S::Shorts {
        self.simd.min(self.simd.max(lanes, self.simd.splat(0)), self.simd.splat(ceiling))
    }

    /// Sets a site's channels and empties its mailbox.
    #[inline(always)]
    fn set(&mut self, site: &Site, [low, high]: [S::Shorts; 2]) {
        let low = Half(self.simd.store(self.clip(low, SITE_CEILING)));
        let high = Half(self.simd.store(self.clip(high, SITE_CEILING)));
        *self.slot(site.cell.index()) = [low, high, Half::zeroed(), Half::zeroed()];
    }

    #[inline(always)]
    fn embed(&mut self, weights: &Weights, features: &Features) {
        let simd = self.simd;
        let context = &weights.contexts[features.context];
        for site in &features.sites {
            let mut sums = [simd.load(&context[0].0), simd.load(&context[1].0)];
            for (side, shapes) in site.shapes.iter().enumerate() {
                for &shape in shapes {
                    let row = &weights.shapes[usize::from(shape)][side];
                    sums[0] = simd.add(sums[0], simd.load(&row[0].0));
                    sums[1] = simd.add(sums[1], simd.load(&row[1].0));
                }
            }
            self.set(site, sums);
        }
    }

    /// Each link sums its sites' channels, transforms the sum, and sends it back to them.
    #[inline(always)]
    fn exchange<const SIDE: usize>(&mut self, round: &Round, links: &[Link]) {
        let simd = self.simd;
        for link in links {
            let cells = link.cells();
            let mut sum = simd.load(&self.slot(cells[0])[SIDE].0);
            for &cell in &cells[1..] {
                sum = simd.add(sum, simd.load(&self.slot(cell)[SIDE].0));
            }
            let [gain, bias] = &round.links[SIDE][link.kind()];
            let scaled = simd.multiply_high(sum, simd.load(&gain.0));
            let message = self.clip(simd.add(scaled, simd.load(&bias.0)), LINK_CEILING);
            for cell in cells {
                let mailbox = &mut self.slot(cell)[2 + SIDE].0;
                *mailbox = simd.store(simd.add(simd.load(mailbox), message));
            }
        }
    }

    /// The dense layer, added to the channels. Many of its inputs are zero, and are skipped.
    #[inline(always)]
    fn mix(&mut self, round: &Round, site: &Site) {
        let simd = self.simd;
        let slot = &*self.slot(site.cell.index());
        let mut active = 0;
        for (index, half) in slot.iter().enumerate() {
            active |= u32::from(simd.positive_pairs(simd.load(&half.0))) << (8 * index);
        }
        let pairs: &[i32; CHANNELS] = must_cast_ref(slot);
        let mut sums = [simd.splat_ints(1 << (MIX_BITS - 1)); 4];
        for pair in bits(active) {
            let (input, weights) = (simd.splat_pair(pairs[pair]), &round.mix[pair]);
            for (sum, weights) in sums.iter_mut().zip(weights) {
                *sum = simd.add_products(*sum, input, simd.load(&weights.0));
            }
        }
        let low = simd.add(simd.load(&slot[0].0), simd.load(&round.bias[0].0));
        let high = simd.add(simd.load(&slot[1].0), simd.load(&round.bias[1].0));
        let low = simd.add(low, simd.narrow::<MIX_BITS>(sums[0], sums[1]));
        let high = simd.add(high, simd.narrow::<MIX_BITS>(sums[2], sums[3]));
        self.set(site, [low, high]);
    }

    #[inline(always)]
    fn pool(&mut self, sites: &[Site]) -> Pooled {
        let simd = self.simd;
        let reciprocal = simd.splat(((1 << 16) / i32::from(POOL_DIVISOR)) as i16);
        let (mut sums, mut peaks) = ([simd.splat(0); 2], [simd.splat(0); 2]);
        for site in sites {
            for half in 0..2 {
                let channels = simd.load(&self.slot(site.cell.index())[half].0);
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

    /// Reads out the logits, and leaves every cell's channels zero for the next position.
    #[inline(always)]
    fn rate(
        &mut self,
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
        for site in sites {
            let slot = self.slot(site.cell.index());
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
            slot[..2].fill(Half::zeroed());
        }
    }
}
