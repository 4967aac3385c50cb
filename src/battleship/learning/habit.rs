//! One theory of how an opponent places ships: longest first, each drawn by weights of its own
//! among the places still free. The weights are fitted to the layouts seen, a game at a time.

use crate::battleship::grid::{Grid, Places};
use crate::battleship::inference::Prior;
use crate::battleship::rules::{Fleet, Heading, Ship, Variant};

/// How a theory treats its evidence.
#[derive(Clone, Copy, Debug)]
pub struct Smoothing {
    /// What is left of a game's weight after each later game.
    pub memory: f32,
    /// How often a ship must be seen in one place before that counts for more than the tally of
    /// all ships on its cells.
    pub doubt: f32,
    /// The water that the opponent is thought to keep between ships.
    pub gap: u8,
}

#[derive(Clone)]
pub struct Habit {
    variant: Variant,
    smoothing: Smoothing,
    /// For each class: how often each place was taken,
    taken: Vec<Places>,
    /// how often it would have been for each unit of its weight,
    offered: Vec<Places>,
    /// and its weight, which is about the ratio of the two.
    weights: Vec<Places>,
    /// How often each cell held a ship, and how often it would in one game without any habit.
    occupied: Grid,
    usual: Grid,
    /// How many ships lay each way.
    headings: [f32; 2],
    games: f32,
}

impl Habit {
    pub fn new(variant: &Variant, smoothing: Smoothing) -> Self {
        let board = variant.board();
        let weights = Prior::even_weights(variant);
        let mut usual = Grid::zeros(board);
        for ((_, ships), places) in variant.classes().into_iter().zip(&weights) {
            let share = f32::from(ships) / places.sum();
            usual.merge(&places.coverage(), |sum, places| sum + share * places);
        }
        let none: Vec<Places> = weights.iter().map(|w| Places::zeros(board, w.length())).collect();
        Self {
            variant: variant.clone(),
            smoothing,
            taken: none.clone(),
            offered: none,
            weights,
            occupied: Grid::zeros(board),
            usual,
            headings: [0.0; 2],
            games: 0.0,
        }
    }

    pub fn forget(&mut self) {
        *self = Self::new(&self.variant, self.smoothing);
    }

    pub fn prior(&self) -> Prior {
        Prior::longest_first(&self.variant, self.weights.clone(), self.smoothing.gap)
    }

    /// The chance that this theory gives `fleet`.
    pub fn chance(&self, fleet: &Fleet) -> f64 {
        let mut chance = 1.0;
        for (class, ship, peers, free) in self.draws(fleet) {
            let weight = free[ship] * self.weights[class][ship];
            if weight == 0.0 {
                return 0.0;
            }
            chance *= f64::from(f32::from(peers) * weight / free.dot(&self.weights[class]));
        }
        chance
    }

    /// Takes in a layout to which this theory gives some chance.
    pub fn learn(&mut self, fleet: &Fleet) {
        let fade = |value: f32| if value > 1e-20 { value * self.smoothing.memory } else { 0.0 };
        let draws = self.draws(fleet);
        self.taken.iter_mut().chain(&mut self.offered).for_each(|places| places.apply(fade));
        self.occupied.apply(fade);
        self.headings = self.headings.map(fade);
        self.games = fade(self.games) + 1.0;
        for (class, ship, _, free) in draws {
            let share = free.dot(&self.weights[class]).recip();
            self.offered[class].merge(&free, |sum, free| sum + share * free);
            self.taken[class][ship] += 1.0;
            ship.cells().for_each(|cell| self.occupied[cell] += 1.0);
            self.headings[ship.heading() as usize] += f32::from(ship.length() > 1);
        }
        self.refit();
    }

    /// The fleet as a series of draws: each ship with its class, the ships of that class that were
    /// still to come, and a one in each place that was free. Of two alike, the one in the likelier
    /// place is taken to have come first.
    fn draws(&self, fleet: &Fleet) -> Vec<(usize, Ship, u8, Places)> {
        let mut draws: Vec<(usize, Ship, u8, Places)> = Vec::new();
        for (class, weights) in self.weights.iter().enumerate().rev() {
            let mut ships = fleet.ships().to_vec();
            ships.retain(|ship| ship.length() == weights.length());
            ships.sort_by(|&a, &b| weights[b].total_cmp(&weights[a]));
            for (&ship, peers) in ships.iter().zip((1..=ships.len() as u8).rev()) {
                let mut free = weights.clone();
                free.apply(|weight| f32::from(weight > 0.0));
                draws.iter().for_each(|draw| free.exclude(draw.1, self.smoothing.gap));
                draws.push((class, ship, peers, free));
            }
        }
        draws
    }

    /// A place's weight starts from how often any ship took its cells and its heading, which shows
    /// within a few games. It moves from there as ships are seen in that very place.
    fn refit(&mut self) {
        const LIGHTEST: f32 = 1e-4;
        let doubt = self.smoothing.doubt;
        let (cell_doubt, heading_doubt) = (1.0 + 3.0 * doubt, 5.0 + 10.0 * doubt);
        let mut rarity = self.usual.clone();
        rarity.merge(&self.occupied, |usual, occupied| {
            (self.games * usual + cell_doubt) / (occupied + cell_doubt)
        });
        let even_heading = (self.headings[0] + self.headings[1]) / 2.0;
        for (class, weights) in self.weights.iter_mut().enumerate() {
            let length = weights.length();
            let mut shrunk = Places::zeros(weights.board(), length);
            shrunk.fold_cells(&rarity, |sum, rarity| sum + rarity);
            for heading in Heading::BOTH {
                let seen = self.headings[heading as usize];
                let rarity = (even_heading + heading_doubt) / (seen + heading_doubt);
                shrunk.heading_mut(heading).apply(|sum| sum * rarity * doubt / f32::from(length));
            }
            shrunk.merge(&self.offered[class], |doubted, offered| doubted + offered);
            shrunk.merge(&self.taken[class], |offered, taken| (taken + doubt) / offered);
            weights.merge(&shrunk, |old, new| if old > 0.0 { new.max(LIGHTEST) } else { 0.0 });
        }
    }
}
