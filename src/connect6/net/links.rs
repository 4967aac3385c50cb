//! The edges of the network's graph: the live windows that hold two or more sites.

use arrayvec::ArrayVec;

use super::features::Site;
use super::shapes::mirrored;
use crate::connect6::position::Position;
use crate::connect6::windows::{self, LENGTH};
use crate::inarow::rules::Cell;
use crate::inarow::rules::line::{self, Crossing, Line};

/// The length of an array indexed by [`Link::kind`].
pub const KINDS: usize = 1 << LENGTH;

/// A live window.
#[derive(Clone, Copy)]
pub struct Link {
    /// The numbers of its sites. Those past its size mean nothing.
    pub sites: [u16; LENGTH],
    kind: u32,
}

impl Link {
    /// Its stones, one bit each, the same for its mirror image.
    #[inline(always)]
    pub fn kind(&self) -> usize {
        self.kind as usize % KINDS
    }
}

/// A position's links.
pub struct Links {
    /// The mover's, then the other side's, by their number of sites. Sorting them so lets the
    /// loops over a link's sites be unrolled.
    pub by_size: [[Vec<Link>; LENGTH + 1]; 2],
    /// The numbers of each line's sites, with room to read a whole link's worth from any of them.
    along: Box<[[u16; Cell::MAX_SIDE + LENGTH]; line::SLOTS]>,
}

impl Default for Links {
    fn default() -> Self {
        Self { by_size: Default::default(), along: bytemuck::zeroed_box() }
    }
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

impl Links {
    /// Finds the links between `sites`, which come row by row and so in order along every line.
    #[inline(always)]
    pub fn connect(&mut self, position: &Position, sites: &[Site]) {
        let (mut sites_on, mut counts) = ([0u32; line::SLOTS], [0u8; line::SLOTS]);
        for (number, site) in sites.iter().enumerate() {
            for Crossing { line, offset } in line::through(site.cell) {
                sites_on[line.index()] |= 1 << offset;
                self.along[line.index()][usize::from(counts[line.index()])] = number as u16;
                counts[line.index()] += 1;
            }
        }
        let mut lines = ArrayVec::<_, { line::COUNT }>::new();
        for (index, &count) in counts[..line::COUNT].iter().enumerate() {
            if count > 1 {
                lines.push((
                    Line::from_index(index),
                    sites_on[index],
                    holding_two(sites_on[index]),
                ));
            }
        }
        for (by_size, color) in self.by_size.iter_mut().zip([position.mover(), !position.mover()]) {
            by_size.iter_mut().for_each(Vec::clear);
            for &(line, sites, linking) in &lines {
                let (own, windows) =
                    (position.board().word(color, line), position.windows(color, line));
                let empty = windows.at_least(0) & !windows.at_least(1) & linking;
                for start in line::bits(windows.at_least(1) & linking | widest(empty, sites)) {
                    let first = (sites & !(!0 << start)).count_ones() as usize;
                    let along = &self.along[line.index()][first..first + LENGTH];
                    by_size[(sites & windows::span(start)).count_ones() as usize].push(Link {
                        sites: std::array::from_fn(|place| along[place]),
                        kind: KIND_OF_STONES[(own >> start & windows::span(0)) as usize].into(),
                    });
                }
            }
        }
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
