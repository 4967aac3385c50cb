//! What the network sees of a position. Play and training share this, so they cannot drift apart.

use arrayvec::ArrayVec;

use super::shapes::{SHAPES, mirrored};
use crate::connect6::position::Position;
use crate::connect6::relevant_cells;
use crate::connect6::windows::{self, LENGTH};
use crate::rules::line::{self, Crossing, Line};
use crate::rules::{Cell, Overline};

/// Three overline rules, with one or two stones left.
pub const CONTEXTS: usize = 6;
/// The length of an array indexed by [`Link::kind`].
pub const KINDS: usize = 1 << LENGTH;

/// Only the cells of greatest hand-set weight become sites. This many hold 99% of a far larger
/// network's policy, at half the cost of all the relevant cells.
const ENOUGH_SITES: usize = 56;

/// A cell that the network rates.
#[derive(Clone, Copy)]
pub struct Site {
    pub cell: Cell,
    weight: u16,
    /// The shape in each direction, for the mover and then for the other side.
    pub shapes: [[u16; 4]; 2],
}

/// A live window. It links the sites that it holds.
#[derive(Clone, Copy)]
pub struct Link {
    first: u16,
    step: u8,
    kind: u8,
}

impl Link {
    /// The [`Cell::index`] of its six cells.
    #[inline(always)]
    pub fn cells(self) -> [usize; LENGTH] {
        std::array::from_fn(|place| usize::from(self.first) + place * usize::from(self.step))
    }

    /// Its stones, one bit each, the same for its mirror image.
    #[inline(always)]
    pub fn kind(self) -> usize {
        usize::from(self.kind) % KINDS
    }
}

/// The network's input: a graph of sites and links, from the mover's side.
#[derive(Clone, Default)]
pub struct Features {
    pub context: usize,
    pub sites: Vec<Site>,
    /// The mover's links, then the other side's.
    pub links: [Vec<Link>; 2],
}

static KIND_OF_STONES: [u8; KINDS] = {
    let mut kinds = [0; KINDS];
    let mut stones = 0;
    while stones < KINDS as u32 {
        let mirror = mirrored(stones, LENGTH);
        kinds[stones as usize] = if mirror < stones { mirror } else { stones } as u8;
        stones += 1;
    }
    kinds
};

impl Features {
    #[inline(always)]
    pub fn extract(&mut self, position: &Position) {
        let sides = [position.mover(), !position.mover()];
        let rule = match position.overline() {
            Overline::Wins => 0,
            Overline::CountsForNothing => 1,
            Overline::Loses => 2,
        };
        self.context = 2 * rule + usize::from(position.stones_left() == 2);

        let shapes = &*SHAPES;
        let mut with_weight = [0u16; 256];
        self.sites.clear();
        for cell in relevant_cells(position) {
            let mut site = Site { cell, weight: 0, shapes: [[0; 4]; 2] };
            for (direction, Crossing { line, offset }) in
                line::through(cell).into_iter().enumerate()
            {
                for (side, color) in sides.into_iter().enumerate() {
                    let own = position.board().word(color, line);
                    let shape = shapes.find(position.windows(color, line), own, offset);
                    site.shapes[side][direction] = shape.number;
                    site.weight += shape.weight;
                }
            }
            site.weight = site.weight.min(255);
            with_weight[usize::from(site.weight)] += 1;
            self.sites.push(site);
        }
        let lightest = self.lightest_kept(&with_weight);
        self.sites.retain(|site| site.weight >= lightest);
        let mut sites_on = [0u32; line::SLOTS];
        for site in &self.sites {
            for Crossing { line, offset } in line::through(site.cell) {
                sites_on[line.index()] |= 1 << offset;
            }
        }

        let mut lines = ArrayVec::<_, { line::COUNT }>::new();
        for (index, &sites) in sites_on[..line::COUNT].iter().enumerate() {
            if sites & sites.wrapping_sub(1) != 0 {
                lines.push((Line::from_index(index), sites, holding_two(sites)));
            }
        }
        for (links, color) in self.links.iter_mut().zip(sides) {
            links.clear();
            for &(line, sites, linking) in &lines {
                let (own, windows) =
                    (position.board().word(color, line), position.windows(color, line));
                let empty = windows.at_least(0) & !windows.at_least(1) & linking;
                for start in line::bits(windows.at_least(1) & linking | widest(empty, sites)) {
                    links.push(Link {
                        first: line.cell(start).index() as u16,
                        step: line.step() as u8,
                        kind: KIND_OF_STONES[(own >> start & windows::span(0)) as usize],
                    });
                }
            }
        }
    }

    /// The greatest weight that keeps enough sites. Equal weights stay or go together, for symmetry.
    #[inline(always)]
    fn lightest_kept(&self, with_weight: &[u16; 256]) -> u16 {
        let mut left = self.sites.len();
        let mut keeps_enough = |&&count: &&u16| {
            left -= usize::from(count);
            left >= ENOUGH_SITES
        };
        with_weight.iter().take_while(&mut keeps_enough).count() as u16
    }
}

/// The starts of the windows that hold two or more of `offsets`.
#[inline(always)]
fn holding_two(offsets: u32) -> u32 {
    let (mut one, mut two) = (0, 0);
    for place in 0..LENGTH {
        two |= one & offsets >> place;
        one |= offsets >> place;
    }
    two
}

/// Of the windows at `starts`, one for each set of `sites` that no other's includes.
#[inline(always)]
fn widest(starts: u32, sites: u32) -> u32 {
    let (mut kept, mut previous) = (0, 0);
    // These would lose a site, or stop being live, if they moved one cell on.
    for start in line::bits(starts & (sites | !starts >> 1)) {
        let held = sites & windows::span(start);
        kept |= u32::from(held & !previous != 0) << start;
        previous = held;
    }
    kept
}
