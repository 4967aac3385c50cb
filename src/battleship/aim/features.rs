//! What speaks for and against a shot at each cell, in numbers that suit any board and fleet.
//!
//! Every ship cell has to be hit, so only misses lengthen a game, and most of them go on the hunt
//! for the ship that is hardest to find. A good shot is likely to hit, or else is one that this
//! hunt would have needed anyway.

use super::hunt::Hunt;
use crate::battleship::grid::Grid;
use crate::battleship::inference::Density;
use crate::battleship::rules::{Board, Cell};

pub const FEATURES: usize = 24;
pub type Features = [f32; FEATURES];

/// Keeps a ratio finite when there is nothing to compare.
const TINY: f32 = 1e-9;
/// The price that a cell must be worth to join a cover, as a share of the best cell's progress. The
/// lower price gives a thorough cover, and the higher a sparse one.
const PRICES: [f32; 2] = [0.08, 0.3];

/// The state of a game, as far as it bears on the next shot.
pub struct Prospects<'a> {
    board: Board,
    /// The hunt that has the most to gain comes first.
    pub hunts: Vec<Hunt<'a>>,
    /// The cost of all the hunts together. The costliest one makes up most of it.
    pub cost: f32,
    /// For each cell: the chance of a ship that has been hit before,
    pub found: &'a Grid,
    /// the chance of any ship,
    pub hit: Grid,
    /// and the cost that a shot there is expected to take off the hunts.
    pub progress: Grid,
}

/// A few cells that between them meet most places where a ship could hide. A cell may be partly in.
struct Cover {
    /// For each cell, 0 if it is wholly in the cover and 1 if it is out.
    spared: Grid,
    /// The progress that each cell adds to the rest of the set.
    adds: Grid,
}

impl<'a> Prospects<'a> {
    pub fn new(density: &'a Density, board: Board) -> Self {
        let mut hunts: Vec<Hunt> = density.hidden.iter().filter_map(Hunt::new).collect();
        let cost = Hunt::share_out(&mut hunts);
        hunts.sort_by(|a, b| b.share.total_cmp(&a.share));
        let (mut hit, mut progress) = (density.found.clone(), Grid::zeros(board));
        for hunt in &hunts {
            hit.merge(&hunt.chances, |sum, chance| (sum + chance).min(1.0));
            progress.merge(&hunt.chances, |sum, chance| sum + chance * hunt.gain);
        }
        Self { board, hunts, cost, found: &density.found, hit, progress }
    }

    /// The cells that are worth scoring, each with its features.
    pub fn candidates(&self) -> Vec<(Cell, Features)> {
        let mut hidden = self.hit.clone();
        hidden.merge(self.found, |hit, found| hit - found);
        let (top_hit, top_found, found_cells) =
            (self.hit.max(), self.found.max(), self.found.sum());
        let (top_progress, top_hidden) = (self.progress.max() + TINY, hidden.max() + TINY);
        let [thorough, thrifty] = PRICES.map(|price| self.cover(price * top_progress));
        let (main, second) = (self.hunts.first(), self.hunts.get(1));
        let of_main = |feature: &dyn Fn(&Hunt) -> f32| main.map_or(0.0, feature);

        let features = |cell: Cell| {
            let (hit, progress) = (self.hit[cell], self.progress[cell]);
            [
                // The chance to hit.
                hit / top_hit,
                hit,
                (1.02 - top_hit) / (1.02 - hit),
                self.found[cell],
                // The chance to end a hunt.
                progress / top_progress,
                progress / (1.0 + progress),
                hidden[cell] / top_hidden,
                of_main(&|hunt| hunt.promise(cell)),
                // Whether the hunts need this cell anyway.
                of_main(&|hunt| hunt.share * hunt.on_lattice(cell, 0.3)),
                of_main(&|hunt| hunt.share * hunt.on_lattice(cell, 2.0)),
                self.hunts.iter().skip(1).map(|hunt| hunt.share * hunt.on_lattice(cell, 1.0)).sum(),
                1.0 - thorough.spared[cell],
                thorough.adds[cell] / top_progress,
                1.0 - thrifty.spared[cell],
                thrifty.adds[cell] / top_progress,
                // The state of the game, which decides how much the rest counts.
                top_found,
                top_hit,
                of_main(&|hunt| hunt.share),
                self.cost / (self.cost + 20.0),
                of_main(&|hunt| 2.0 / f32::from(hunt.length().max(2))),
                of_main(&|hunt| hunt.ships.min(2.0) / 2.0),
                found_cells / (found_cells + 2.0),
                // What else the answer would show.
                second.map_or(0.0, |hunt| hunt.promise(cell)),
                self.board.neighbours(cell).map(|next| self.found[next]).fold(0.0, f32::max),
            ]
        };
        let least_hit = top_hit * if top_found > 0.0 { 0.02 } else { 0.2 };
        let is_worthy =
            |&cell: &Cell| self.hit[cell] > least_hit || self.progress[cell] > top_progress / 2.0;
        self.board.cells().filter(is_worthy).map(|cell| (cell, features(cell))).collect()
    }

    /// Lets each cell join or leave by what it adds for its `price`, a few times over. On an open
    /// sea a chequerboard grows out of the likeliest cells; among obstacles it bends to fit.
    fn cover(&self, price: f32) -> Cover {
        const ROUNDS: usize = 8;
        const LEAST_SHARE: f32 = 0.08;
        let mut cover = Cover { spared: Grid::zeros(self.board), adds: self.progress.clone() };
        cover.spared.apply(|_| 1.0);
        for _ in 0..ROUNDS {
            // The step is damped, or all cells would join and leave together. It never reaches zero.
            cover.spared.merge(&cover.adds, |spared, adds| {
                0.01 + 0.39 * spared + 0.6 / (1.0 + (adds / price) * (adds / price))
            });
            cover.adds.apply(|_| 0.0);
            for hunt in self.hunts.iter().filter(|hunt| hunt.share > LEAST_SHARE) {
                let mut missed = hunt.places.clone();
                missed.fold_cells(&cover.spared, |chance, spared| chance * spared);
                cover.adds.merge(&missed.coverage(), |sum, missed| sum + missed * hunt.gain);
            }
            cover.adds.merge(&cover.spared, |adds, spared| adds / spared);
        }
        cover
    }
}
