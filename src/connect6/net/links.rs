//! The edges of the network's graph: the live windows that hold two or more sites.

use arrayvec::ArrayVec;

use super::shapes::mirrored;
use crate::connect6::windows::{self, LENGTH};
use crate::inarow::rules::Cell;
use crate::inarow::rules::line::{self, Crossing};

/// The length of an array indexed by [`Link::kind`].
pub const KINDS: usize = 1 << LENGTH;
/// A site's number is a byte, with one to spare.
pub const MOST_SITES: usize = u8::MAX as usize;
/// The windows of the largest board.
const MOST_LINKS: usize = 924;

/// One side's live windows and stones, line by line.
#[derive(Clone, Copy)]
pub struct SideLines {
    pub live: [u32; line::SLOTS],
    pub own: [u32; line::SLOTS],
}

impl SideLines {
    pub const EMPTY: Self = Self { live: [0; line::SLOTS], own: [0; line::SLOTS] };
}

/// A live window.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub struct Link {
    /// The numbers of its sites. Those past its size mean nothing.
    pub sites: [u8; LENGTH],
    kind: u16,
}

impl Link {
    /// Its stones, one bit each, the same for its mirror image.
    #[inline(always)]
    pub fn kind(&self) -> usize {
        usize::from(self.kind) % KINDS
    }
}

/// A position's links.
pub struct Links {
    /// The mover's, then the other side's, by their number of sites. Sorting them so lets the
    /// loops over a link's sites be unrolled.
    pub by_size: Box<[[ArrayVec<Link, MOST_LINKS>; LENGTH + 1]; 2]>,
    /// The numbers of each line's sites, with room to read a whole link's worth from any of them.
    along: Box<[[u8; 32]; line::SLOTS]>,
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
    pub fn new() -> Self {
        Self { by_size: Box::default(), along: bytemuck::zeroed_box() }
    }

    /// Finds the links between `sites`, which come row by row and so in order along every line.
    #[inline(always)]
    pub fn connect(&mut self, sides: &[SideLines; 2], sites: impl Iterator<Item = Cell>) {
        let mut sites_on = [0u32; line::SLOTS];
        for (number, cell) in sites.enumerate() {
            for &Crossing { line, offset } in line::crossings(cell) {
                let on_line = &mut sites_on[line.index()];
                self.along[line.index()][on_line.count_ones() as usize % 32] = number as u8;
                *on_line |= 1 << offset;
            }
        }
        for (by_size, SideLines { live, own }) in self.by_size.iter_mut().zip(sides) {
            by_size.iter_mut().for_each(ArrayVec::clear);
            let mut starts = [0u16; line::COUNT];
            for (index, starts) in starts.iter_mut().enumerate() {
                *starts = linking(live[index], own[index], sites_on[index]) as u16;
            }
            // Four lines at a time, since the end of each loop is mispredicted.
            for (group, starts) in starts.as_chunks::<4>().0.iter().enumerate() {
                let mut word = starts.iter().rfold(0, |word, &it| word << 16 | u64::from(it));
                while word != 0 {
                    let bit = word.trailing_zeros() as usize;
                    let (index, start) = (4 * group + bit / 16, bit % 16);
                    let sites = sites_on[index];
                    let first = (sites & !(!0 << start)).count_ones() as usize % 16;
                    let along = &self.along[index][first..first + LENGTH];
                    by_size[(sites >> start & windows::span(0)).count_ones() as usize].push(Link {
                        sites: std::array::from_fn(|place| along[place]),
                        kind: KIND_OF_STONES[(own[index] >> start) as usize % KINDS].into(),
                    });
                    word &= word - 1;
                }
            }
        }
    }
}

/// The starts of a line's links: each live window with two sites and a stone, and of the empty ones,
/// one for each set of sites that no other's includes.
#[inline(always)]
fn linking(live: u32, own: u32, sites: u32) -> u32 {
    let (mut one, mut two, mut started) = (0, 0, 0);
    for place in 0..LENGTH {
        two |= one & sites >> place;
        one |= sites >> place;
        started |= own >> place;
    }
    let empty = live & two & !started;
    let gains = empty & (sites >> (LENGTH - 1) | !(empty << 1));
    let about_to_lose = empty & (sites | !(empty >> 1));
    // The carry runs from each window that gains a site to the next that is about to lose one.
    let widest = about_to_lose & (gains | (!about_to_lose).wrapping_add(gains & !about_to_lose));
    live & two & started | widest
}
