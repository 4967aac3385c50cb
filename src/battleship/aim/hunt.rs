//! The hunt for the hidden ships of one length, and what it is likely to cost.

use crate::battleship::grid::{Grid, Places};
use crate::battleship::rules::{Cell, MAX_SIDE};

/// Ships less likely than this are not hunted.
const NO_SHIPS: f32 = 1e-12;

pub struct Hunt<'a> {
    pub places: &'a Places,
    /// For each cell, the chance of such a ship.
    pub chances: Grid,
    pub top_chance: f32,
    /// How many such ships there are, on average.
    pub ships: f32,
    /// The cost of each lattice of rising diagonals, then of falling ones.
    lattices: [[f32; MAX_SIDE]; 2],
    /// The cost of the cheapest lattice.
    pub cost: f32,
    /// What finding one of these ships would take off the cost of all the hunts together.
    pub gain: f32,
    /// Its share of the gains of all the hunts, each weighted by its number of ships.
    pub share: f32,
}

impl<'a> Hunt<'a> {
    /// Every L-th diagonal makes a lattice that meets each ship of length L exactly once. Its cost
    /// is its number of cells, with unlikely ones counting for less: the square of the sum of the
    /// chances' roots, which is what governs the number of guesses.
    pub fn new(places: &'a Places) -> Option<Self> {
        let ships = Some(places.sum()).filter(|&ships| ships > NO_SHIPS)?;
        let chances = places.coverage();
        let mut sums = [[0.0; MAX_SIDE]; 2];
        for cell in places.board().cells().filter(|&cell| chances[cell] > 0.0) {
            let ([rising, falling], root) =
                (diagonals(cell, places.length()), chances[cell].sqrt());
            sums[0][rising] += root;
            sums[1][falling] += root;
        }
        let lattices = sums.map(|sums| sums.map(|sum: f32| sum * sum / ships));
        let costs = lattices.iter().flat_map(|costs| &costs[..places.length().into()]);
        let (cost, top_chance) = (costs.copied().fold(f32::MAX, f32::min), chances.max());
        Some(Self { places, chances, top_chance, ships, lattices, cost, gain: 0.0, share: 0.0 })
    }

    /// Sets each hunt's gain and share, and returns the cost of them all. One shot serves every
    /// hunt at once, so the total is the root of the sum of their squares.
    pub fn share_out(hunts: &mut [Self]) -> f32 {
        let squares: f32 = hunts.iter().map(|hunt| hunt.ships * hunt.cost * hunt.cost).sum();
        for hunt in hunts.iter_mut() {
            let without = squares - hunt.ships.min(1.0) * hunt.cost * hunt.cost;
            hunt.gain = squares.sqrt() - without.max(0.0).sqrt();
        }
        let gains = hunts.iter().map(|hunt| hunt.ships * hunt.gain).sum::<f32>().max(NO_SHIPS);
        hunts.iter_mut().for_each(|hunt| hunt.share = hunt.ships * hunt.gain / gains);
        squares.sqrt()
    }

    pub const fn length(&self) -> u8 {
        self.places.length()
    }

    /// The chance of such a ship at `cell`, relative to the likeliest cell.
    pub fn promise(&self, cell: Cell) -> f32 {
        self.chances[cell] / self.top_chance
    }

    /// One on the cheapest lattice, and a half where the best one through `cell` costs `slack` more.
    pub fn on_lattice(&self, cell: Cell, slack: f32) -> f32 {
        let [rising, falling] = diagonals(cell, self.length());
        slack / (slack + self.lattices[0][rising].min(self.lattices[1][falling]) - self.cost)
    }
}

fn diagonals(cell: Cell, length: u8) -> [usize; 2] {
    [cell.x + cell.y, cell.x + MAX_SIDE as u8 - cell.y].map(|sum| usize::from(sum % length))
}
