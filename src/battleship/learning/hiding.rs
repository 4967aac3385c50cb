//! Where our own ships would have lasted against this opponent.
//!
//! Each place gains weight whenever the opponent would have found it late, and loses weight when
//! early. Against a fixed shooter the fleet drifts to its blind spots. A learner comes looking
//! there, which pushes the weights back.

use crate::base::math::exp;
use crate::battleship::grid::{Grid, Places};
use crate::battleship::inference::Prior;
use crate::battleship::rules::{Cell, Ship, Target, Variant};

/// How strongly the middle of the board is shunned before any game.
const FIRST_SHYNESS: f32 = 3.0;
/// How far one game moves the merit of a place found a whole board's shots later than the mean.
/// Any faster, and a learner profits from the swings.
const RATE: f32 = 0.2;
/// What is left of a merit after each game.
const MEMORY: f32 = 0.995;
/// However good or bad a place seems, it is never certain and never ruled out.
const MOST_MERIT: f32 = 6.0;
/// A cell that was never fired at counts as found after this share of the remaining cells.
const UNFIRED_DELAY: f32 = 0.25;

pub struct Hiding {
    /// For each class, the logarithm of each place's weight.
    merits: Vec<Places>,
    /// A one in each place.
    places: Vec<Places>,
}

impl Hiding {
    /// Before any game, the opponent is expected to fire first where most ships fit.
    pub fn new(variant: &Variant) -> Self {
        let places = Prior::even_weights(variant);
        let merits = |places: &Places| {
            let crowd = places.coverage();
            let scale = FIRST_SHYNESS / (crowd.max() * f32::from(places.length()));
            let mut merits = Places::zeros(places.board(), places.length());
            merits.fold_cells(&crowd, |merit, crowd| merit - scale * crowd);
            centre(&mut merits, places);
            merits
        };
        Self { merits: places.iter().map(merits).collect(), places }
    }

    /// The weights to draw our next layout by.
    pub fn weights(&self) -> Vec<Places> {
        let mut weights = self.places.clone();
        for (weights, merits) in weights.iter_mut().zip(&self.merits) {
            weights.merge(merits, |place, merit| place * exp(merit.clamp(-MOST_MERIT, MOST_MERIT)));
        }
        weights
    }

    pub fn learn(&mut self, defence: &Target) {
        let (chart, area) = (defence.chart(), defence.chart().board().area() as f32);
        let fired = chart.shots().len() as f32;
        let never = fired + UNFIRED_DELAY * (area - fired);
        // Hits after a ship's first only show where our ship lay, not where the opponent looks.
        let is_search = |cell: Cell| {
            let first_hit = |ship: Ship| ship.cells().filter_map(|part| chart.turn(part)).min();
            defence.fleet().ship_at(cell).is_none_or(|ship| first_hit(ship) == chart.turn(cell))
        };
        let times = Grid::from_fn(chart.board(), |cell| {
            chart.turn(cell).filter(|_| is_search(cell)).map_or(never, |turn| turn as f32) / area
        });
        for (merits, places) in self.merits.iter_mut().zip(&self.places) {
            let mut found = places.clone();
            found.fold_cells(&times, f32::min);
            centre(&mut found, places);
            merits.merge(&found, |merit, lateness| MEMORY * merit + RATE * lateness);
        }
    }
}

/// Shifts the `values` of the `places` to a mean of zero.
fn centre(values: &mut Places, places: &Places) {
    let mean = values.dot(places) / places.sum();
    values.merge(places, |value, place| place * (value - mean));
}
