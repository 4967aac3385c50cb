//! Where the hidden ships are, given the places of the others.
//!
//! Each hidden ship is weighed by its chance to stay clear of every other, as though those others
//! ignored each other. That is exact for two ships, and close for more unless they are crowded.

use super::clearance::Clearance;
use super::explanation::{Explanation, Explanations};
use crate::battleship::grid::Places;

/// Works on one explanation at a time, reusing its tables.
pub struct HiddenShips {
    /// For each class, where one of its ships would be if it were the only hidden one.
    alone: Vec<Places>,
    /// The same among the others.
    together: Vec<Places>,
    clearance: Clearance,
}

/// How well the hidden ships of an explanation fit in.
pub struct Room {
    /// The explanation's weight, summed over all places of its hidden ships.
    pub weight: f64,
    /// The chance that the hidden ships, each placed on its own, do not collide.
    pub apart: f64,
}

impl HiddenShips {
    pub fn new(explanations: &Explanations) -> Self {
        let tables = &explanations.hiding_places;
        Self {
            alone: tables.clone(),
            together: tables.clone(),
            clearance: Clearance::new(tables[0].board()),
        }
    }

    /// `None` if the hidden ships do not fit.
    pub fn solve(&mut self, within: &Explanations, explanation: &Explanation) -> Option<Room> {
        let gap = within.prior.gap;
        let classes = || (0..).zip(&explanation.left[..within.scales.len()]).filter(|c| *c.1 > 0);
        let mut weight = explanation.weight;
        for (class, &ships) in classes() {
            let alone: &mut Places = &mut self.alone[class];
            alone.merge(&within.hiding_places[class], |_, weight| weight);
            explanation.placed.iter().for_each(|&ship| alone.exclude(ship, gap));
            weight *= power(f64::from(alone.normalise()) / within.scales[class], ships);
            self.together[class].merge(alone, |_, chance| chance);
        }
        if weight == 0.0 {
            return None;
        }
        let apart = if explanation.ships_left() > 1 { self.keep_apart(classes, gap) } else { 1.0 };
        (apart > 0.0).then_some(Room { weight: weight * apart, apart })
    }

    /// Fills in `together`, and returns [`Room::apart`].
    fn keep_apart<'a, C>(&mut self, classes: impl Fn() -> C, gap: u8) -> f64
    where
        C: Iterator<Item = (usize, &'a u8)>,
    {
        let mut pairs_apart = 1.0;
        for (obstacle, &obstacles) in classes() {
            self.clearance.avoid(&self.alone[obstacle], gap);
            for (class, &ships) in classes() {
                let others = obstacles - u8::from(class == obstacle);
                if others == 0 {
                    continue;
                }
                let clear = self.clearance.chances(self.alone[class].length());
                for _ in 0..others {
                    self.together[class].merge(clear, |chance, clear| chance * clear);
                }
                if class <= obstacle {
                    let pairs = usize::from(ships) * usize::from(others);
                    let pairs = if class == obstacle { pairs / 2 } else { pairs };
                    pairs_apart *= power(f64::from(self.alone[class].dot(clear)), pairs);
                }
            }
        }
        // Each pair is counted from both of its ships, so once too often.
        let each_clear =
            classes().map(|(class, &ships)| power(self.together[class].normalise().into(), ships));
        let ships_clear: f64 = each_clear.product();
        if pairs_apart > 0.0 { ships_clear / pairs_apart } else { 0.0 }
    }

    /// After [`Self::solve`], the chance of each place for one hidden ship of `class`.
    pub fn chances(&self, class: usize) -> &Places {
        &self.together[class]
    }
}

/// Unlike `powi`, the same on every platform.
pub fn power(base: f64, exponent: impl Into<usize>) -> f64 {
    (0..exponent.into()).map(|_| base).product()
}
