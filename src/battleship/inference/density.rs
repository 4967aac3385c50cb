//! The chance of a ship in each place and on each cell, over the layouts that fit a chart.

use super::Prior;
use super::explanation::{Explanation, Explanations};
use super::hidden::{HiddenShips, power};
use crate::base::budget::Budget;
use crate::base::random::Random;
use crate::battleship::grid::{Grid, Places};
use crate::battleship::rules::{Chart, Ship, Variant};

/// The explanations kept at first, then after each time that they all came to nothing.
const WIDTHS: [usize; 3] = [400, 1600, 6400];
/// [`HiddenShips`] is exact for this many ships.
const EXACT_SHIPS: usize = 2;
/// Hidden ships are crowded when their chance to stay apart is less than this for each ship.
const CROWDED: f64 = 0.62;
/// So few explanations cost next to nothing, and are worth having for exactness alone.
const FEW: usize = 32;
/// Up to this many cells, hidden ships are always listed, with this many times the explanations.
const SMALL_BOARD: usize = 36;
const SMALL_BOARD_EFFORT: usize = 16;

/// A weighted mean over layouts.
#[derive(Clone, Debug)]
pub struct Density {
    /// For each open cell, the chance that it belongs to a ship that has been hit.
    pub found: Grid,
    /// For each class, shortest first: the chance that a hidden ship lies in each place.
    pub hidden: Vec<Places>,
    /// The prior's weights, summed over the layouts that fit.
    pub weight: f64,
}

impl Density {
    pub fn empty(variant: &Variant) -> Self {
        let board = variant.board();
        let hidden = variant.classes().into_iter().map(|(length, _)| Places::zeros(board, length));
        Self { found: Grid::zeros(board), hidden: hidden.collect(), weight: 0.0 }
    }

    /// `None` if no layout turned up, which on a very crowded board does not prove that none fits.
    pub fn infer(
        chart: &Chart,
        prior: &Prior,
        budget: Budget,
        random: &mut Random,
    ) -> Option<Self> {
        let effort = if is_small(chart) { SMALL_BOARD_EFFORT } else { 1 };
        let mut widths =
            WIDTHS.into_iter().take_while(|&w| w == WIDTHS[0] || !budget.is_out_of_time());
        widths.find_map(|width| {
            let explanations = Explanations::new(chart, prior, width * effort, budget, random);
            Self::from_explanations(chart, explanations, budget, random)
        })
    }

    fn from_explanations(
        chart: &Chart,
        mut explanations: Explanations,
        budget: Budget,
        random: &mut Random,
    ) -> Option<Self> {
        let mut hidden = HiddenShips::new(&explanations);
        while should_place_more(chart, &explanations, &mut hidden) && !budget.is_out_of_time() {
            explanations.place_hidden(EXACT_SHIPS, random);
        }
        explanations.all.sort_by(|a, b| b.weight.total_cmp(&a.weight));

        let mut density = Self::empty(chart.variant());
        for (done, explanation) in explanations.all.iter().enumerate() {
            if done % 8 == 7 && budget.is_out_of_time() {
                break;
            }
            let Some(room) = hidden.solve(&explanations, explanation) else { continue };
            let share = density.make_room(room.weight);
            density.add_ships(chart, &explanation.placed, share);
            for (class, places) in density.hidden.iter_mut().enumerate() {
                let share = share * f32::from(explanation.left[class]);
                if share > 0.0 {
                    places.merge(hidden.chances(class), |sum, chance| sum + share * chance);
                }
            }
        }
        density.weight *= explanations.scale();
        (density.weight > 0.0).then_some(density)
    }

    /// Scales the chances so far down to let in more `weight`, and returns the newcomer's share.
    fn make_room(&mut self, weight: f64) -> f32 {
        let kept = (self.weight / (self.weight + weight)) as f32;
        self.weight += weight;
        self.found.apply(|chance| chance * kept);
        self.hidden.iter_mut().for_each(|places| places.apply(|chance| chance * kept));
        (weight / self.weight) as f32
    }

    fn add_ships(&mut self, chart: &Chart, ships: &[Ship], share: f32) {
        for &ship in ships {
            if ship.cells().any(|cell| !chart.is_open(cell)) {
                let open = ship.cells().filter(|&cell| chart.is_open(cell));
                open.for_each(|cell| self.found[cell] += share);
            } else if let Some(class) = self.hidden.iter_mut().find(|c| c.length() == ship.length())
            {
                class[ship] += share;
            }
        }
    }

    /// Mixes in one whole layout, with a positive `weight`.
    pub fn add_layout(&mut self, chart: &Chart, ships: &[Ship], weight: f64) {
        let share = self.make_room(weight);
        self.add_ships(chart, ships, share);
    }

    /// Mixes in the chances of `other`, with a positive `weight`.
    pub fn add(&mut self, other: &Self, weight: f64) {
        let share = self.make_room(weight);
        self.found.merge(&other.found, |sum, chance| sum + share * chance);
        for (ours, theirs) in self.hidden.iter_mut().zip(&other.hidden) {
            ours.merge(theirs, |sum, chance| sum + share * chance);
        }
    }

    /// For each cell, the chance that a shot there is a new hit.
    pub fn hit_chances(&self) -> Grid {
        let mut chances = self.found.clone();
        self.hidden.iter().for_each(|places| chances.add_shifted(&places.coverage(), 0));
        chances
    }
}

fn is_small(chart: &Chart) -> bool {
    chart.board().area() <= SMALL_BOARD
}

/// Whether listing the places of one more hidden ship is needed, or else cheap.
fn should_place_more(chart: &Chart, explanations: &Explanations, hidden: &mut HiddenShips) -> bool {
    let inexact = || explanations.all.iter().filter(|one| one.ships_left() > EXACT_SHIPS);
    let by_weight = |a: &&Explanation, b: &&Explanation| a.weight.total_cmp(&b.weight);
    let Some(heaviest) = inexact().max_by(by_weight) else { return false };
    let ships = heaviest.ships_left();
    let longest = heaviest.hidden_classes().next().unwrap_or(0);
    let is_cheap = ships == EXACT_SHIPS + 1
        && inexact().count() * explanations.hiding_places[longest].iter().count() <= FEW;
    let solved = hidden.solve(explanations, heaviest);
    is_small(chart) || is_cheap || solved.is_none_or(|room| room.apart < power(CROWDED, ships))
}
