//! Numbers the shapes that one side can have along one line through an empty cell.
//!
//! A shape is the live windows through the cell and the stones in them, mirror images counted
//! once. Rules, blocks and edges only decide which windows are live, so one numbering serves all.

use std::sync::LazyLock;

use bytemuck::Zeroable;

use crate::connect6::patterns::line_weight;
use crate::connect6::windows::{self, LENGTH, Windows};
use crate::inarow::rules::line;

/// The cells that the windows through one cell span.
const REACH: usize = 2 * LENGTH - 1;

const VIEWS: usize = 1 << (LENGTH + REACH);

/// The live windows around a cell above the side's stones around it.
pub type View = u32;

/// One side's live windows and stones on a whole line, placed so that one shift finds any view.
#[derive(Clone, Copy, Default)]
pub struct Sight(u64);

impl Sight {
    #[inline(always)]
    pub fn new(live: u32, own: u32) -> Self {
        // Stones outside the live windows change no shape, and would only spread the look-ups.
        Self((u64::from(live) << 32 | u64::from(own & windows::union(live))) << (LENGTH - 1))
    }

    #[inline(always)]
    fn view(self, offset: u8) -> View {
        let around = self.0 >> offset & ((windows::span(0) as u64) << 32 | ((1 << REACH) - 1));
        // One product puts both parts side by side in the highest bits.
        const BELOW: u32 = u64::BITS - VIEWS.ilog2();
        (around.wrapping_mul(1 << BELOW | 1 << (BELOW + REACH as u32 - 32)) >> BELOW) as View
    }
}

/// A shape's hand-set weight above its number, so that one load reads both.
#[derive(Clone, Copy, Zeroable)]
pub struct Shape(u32);

impl Shape {
    #[inline(always)]
    pub fn number(self) -> u16 {
        self.0 as u16
    }

    /// The weights of at most sixteen shapes. A weight is zero only if no window is live.
    #[inline(always)]
    pub fn total_weight(shapes: &[Self]) -> u32 {
        shapes.iter().map(|shape| shape.0).sum::<u32>() >> 16
    }
}

/// Every shape, and the shape of each view.
pub struct Shapes {
    /// One view of each shape, by number.
    pub views: Vec<View>,
    by_view: Box<[Shape; VIEWS]>,
}

pub static SHAPES: LazyLock<Shapes> = LazyLock::new(Shapes::enumerate);

impl Shapes {
    /// Gives the shape at an offset of a line. A loop that holds this keeps the table in a register.
    #[inline(always)]
    pub fn finder(&self) -> impl Fn(Sight, u8) -> Shape {
        let by_view = &*self.by_view;
        move |sight, offset| by_view[sight.view(offset) as usize]
    }

    fn enumerate() -> Self {
        // Six cells each way, since the one beyond a window decides whether it is live.
        let centre = LENGTH;
        let mut views = Vec::new();
        for (before, after) in (0..=centre).flat_map(|a| (0..=a).map(move |b| (a, b))) {
            let first = centre - before;
            let open = ((1 << (before + 1 + after)) - 1) << first;
            for own in (0..1 << (before + 1 + after)).map(|stones: u32| stones << first) {
                if own >> centre & 1 == 0 {
                    let mut windows = Windows::of_empty_line(open);
                    views.push(canonical(Sight::new(windows.at_least(0), own).view(centre as u8)));
                    line::bits(own).for_each(|offset| windows.kill_flanked(offset as u8));
                    views.push(canonical(Sight::new(windows.at_least(0), own).view(centre as u8)));
                }
            }
        }
        views.sort_unstable();
        views.dedup();
        let mut by_view: Box<[Shape; VIEWS]> = bytemuck::zeroed_box();
        for (number, &view) in views.iter().enumerate() {
            let with =
                |least| windows_of(view).filter(|(stones, _)| stones.count_ones() >= least).count();
            let weight = line_weight([1, 2, 3].map(with)) + u16::from(with(0) > 0);
            by_view[view as usize] = Shape(u32::from(weight) << 16 | number as u32);
        }
        for view in 0..VIEWS {
            by_view[view] = by_view[canonical(view as View) as usize];
        }
        Self { views, by_view }
    }
}

/// The stones in each live window of `view`, six bits each, with the cell's place in that window.
pub fn windows_of(view: View) -> impl Iterator<Item = (u32, usize)> {
    line::bits(view >> REACH)
        .map(move |start| (view >> start & windows::span(0), LENGTH - 1 - start))
}

/// The lowest `length` bits in reverse order.
pub const fn mirrored(bits: u32, length: usize) -> u32 {
    bits.reverse_bits() >> (32 - length)
}

/// The least view of the same shape.
fn canonical(view: View) -> View {
    let live = view >> REACH;
    let stones = view & windows::union(live);
    (live << REACH | stones).min(mirrored(live, LENGTH) << REACH | mirrored(stones, REACH))
}
