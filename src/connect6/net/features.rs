//! What the network sees of a position. Play and training share this, so they cannot drift apart.

use super::links::Links;
use super::shapes::{SHAPES, Sight};
use crate::connect6::position::Position;
use crate::connect6::relevant_cells;
use crate::inarow::rules::line::{self, Crossing, Line};
use crate::inarow::rules::{Cell, Overline};

/// Three overline rules, with one or two stones left.
pub const CONTEXTS: usize = 6;

/// Only the cells of greatest hand-set weight become sites. This many hold 99% of a far larger
/// network's policy, at half the cost of all the relevant cells.
const ENOUGH_SITES: usize = 56;

/// A cell that the network rates.
#[derive(Clone, Copy, Default)]
pub struct Site {
    pub cell: Cell,
    weight: u16,
    /// The shape in each direction, for the mover and then for the other side.
    pub shapes: [[u16; 4]; 2],
}

/// The network's input: a graph of sites and links, from the mover's side.
#[derive(Default)]
pub struct Features {
    pub context: usize,
    /// Row by row.
    pub sites: Vec<Site>,
    pub links: Links,
}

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

        let mut sights = [[Sight::default(); 2]; line::SLOTS];
        for (index, sights) in sights[..line::COUNT].iter_mut().enumerate() {
            let line = Line::from_index(index);
            for (sight, color) in sights.iter_mut().zip(sides) {
                *sight =
                    Sight::new(position.windows(color, line), position.board().word(color, line));
            }
        }
        let (shapes, cells) = (&*SHAPES, relevant_cells(position));
        let mut with_weight = [0u16; 256];
        self.sites.resize(cells.len(), Site::default());
        for (site, cell) in self.sites.iter_mut().zip(cells) {
            let mut weight = 0;
            for (direction, Crossing { line, offset }) in
                line::through(cell).into_iter().enumerate()
            {
                for (side, &sight) in sights[line.index()].iter().enumerate() {
                    let shape = shapes.find(sight, offset);
                    site.shapes[side][direction] = shape.number;
                    weight += shape.weight;
                }
            }
            (site.cell, site.weight) = (cell, weight.min(255));
            with_weight[usize::from(site.weight)] += 1;
        }
        self.drop_lighter_than(self.lightest_kept(&with_weight));
        self.links.connect(position, &self.sites);
    }

    /// Unlike `retain`, this has no branch to mispredict.
    #[inline(always)]
    fn drop_lighter_than(&mut self, lightest: u16) {
        let mut kept = 0;
        for index in 0..self.sites.len() {
            let site = self.sites[index];
            self.sites[kept] = site;
            kept += usize::from(site.weight >= lightest);
        }
        self.sites.truncate(kept);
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
