//! What the network sees of a position. Play and training share this, so they cannot drift apart.

use bytemuck::Zeroable;

use super::links::{Links, MOST_SITES, SideLines};
use super::shapes::{SHAPES, Shape, Sight};
use crate::connect6::evaluator::relevant_cells;
use crate::connect6::position::Position;
use crate::inarow::rules::line::{self, Crossing, Line};
use crate::inarow::rules::{Cell, CellSet, Color, Overline};

/// Three overline rules, with one or two stones left.
pub const CONTEXTS: usize = 6;
/// One or two stones left, with or without a four on the board. Each case has layers of its own,
/// which makes the network larger and no slower.
pub const EXPERTS: usize = 4;

/// Only the cells of greatest hand-set weight become sites. This many hold 99% of a far larger
/// network's policy, at half the cost of all the relevant cells.
const ENOUGH_SITES: usize = 56;
/// With fewer live cells than this near the stones, the play has to move elsewhere.
const FEWEST_SITES: usize = 8;

/// A cell that the network rates.
#[derive(Clone, Copy, Default)]
pub struct Site {
    pub cell: Cell,
    /// The shape in each direction, for the mover and then for the other side.
    pub shapes: [[u16; 4]; 2],
}

/// The network's input: a graph of sites and links, from the mover's side.
pub struct Features {
    pub context: usize,
    pub expert: usize,
    pub links: Links,
    /// Row by row. Those past `count` are left over from choosing them.
    sites: Box<[Site; Cell::SLOTS]>,
    count: usize,
}

impl Features {
    pub fn new() -> Self {
        let sites = Box::new([Site::default(); Cell::SLOTS]);
        Self { context: 0, expert: 0, links: Links::new(), sites, count: 0 }
    }

    pub fn sites(&self) -> &[Site] {
        &self.sites[..self.count]
    }

    #[inline(always)]
    pub fn extract(&mut self, position: &Position) {
        let rule = match position.overline() {
            Overline::Wins => 0,
            Overline::CountsForNothing => 1,
            Overline::Loses => 2,
        };
        let is_whole_turn = usize::from(position.stones_left() == 2);
        let has_four = |color| position.lines_with(color, 4).next().is_some();
        self.context = 2 * rule + is_whole_turn;
        self.expert =
            2 * usize::from(has_four(Color::Black) | has_four(Color::White)) + is_whole_turn;

        let mut lines = [SideLines::EMPTY; 2];
        let mut sights = [[Sight::default(); line::SLOTS]; 2];
        for (side, color) in [position.mover(), !position.mover()].into_iter().enumerate() {
            let SideLines { live, own } = &mut lines[side];
            for (index, live) in live[..line::COUNT].iter_mut().enumerate() {
                *live = position.windows(color, Line::from_index(index)).at_least(0);
            }
            *own = *position.board().words(color);
            for index in 0..line::COUNT {
                sights[side][index] = Sight::new(live[index], own[index]);
            }
        }
        for cells in [relevant_cells(position), position.empty()] {
            self.choose_sites(cells, &sights);
            if self.count >= FEWEST_SITES {
                break;
            }
        }
        self.links.connect(&lines, self.sites[..self.count].iter().map(|site| site.cell));
    }

    #[inline(always)]
    fn choose_sites(&mut self, cells: CellSet, sights: &[[Sight; line::SLOTS]; 2]) {
        let (find, mut weights, mut listed) = (SHAPES.finder(), [0u8; Cell::SLOTS], 0);
        let sites = &mut *self.sites;
        for cell in cells {
            let mut shapes: [[Shape; 4]; 2] = Zeroable::zeroed();
            for (direction, &Crossing { line, offset }) in line::crossings(cell).iter().enumerate()
            {
                for (side, sights) in sights.iter().enumerate() {
                    shapes[side][direction] = find(sights[line.index()], offset);
                    sites[listed].shapes[side][direction] = shapes[side][direction].number();
                }
            }
            sites[listed].cell = cell;
            weights[listed] = Shape::total_weight(shapes.as_flattened()).min(255) as u8;
            listed += 1;
        }
        let lightest = lightest_kept(&weights);
        // Unlike `retain`, this has no branch to mispredict.
        let mut kept = 0;
        for (index, &weight) in weights[..listed].iter().enumerate() {
            sites[kept] = sites[index];
            kept += usize::from(weight >= lightest);
        }
        self.count = kept.min(MOST_SITES);
    }
}

/// The greatest weight that keeps enough sites. Equal weights stay or go together, for symmetry,
/// and a cell through which no six can pass always goes.
#[inline(always)]
fn lightest_kept(weights: &[u8; Cell::SLOTS]) -> u8 {
    let mut lightest = 0;
    for bit in (0..u8::BITS).rev() {
        let (trial, mut counts) = (lightest | 1 << bit, [0u8; 32]);
        for chunk in weights.as_chunks::<32>().0 {
            for (count, &weight) in counts.iter_mut().zip(chunk) {
                *count += u8::from(weight >= trial);
            }
        }
        let kept: u32 = counts.into_iter().map(u32::from).sum();
        lightest = std::hint::select_unpredictable(kept >= ENOUGH_SITES as u32, trial, lightest);
    }
    lightest.max(1)
}
