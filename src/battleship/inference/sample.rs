//! Whole layouts drawn from those that fit a chart.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::Prior;
use super::explanation::Explanations;
use crate::base::budget::Budget;
use crate::base::random::Random;
use crate::battleship::rules::{Chart, Fleet, Ship};

const WIDTH: usize = 400;
const TRIES_PER_LAYOUT: usize = 100;

/// Calls `keep` with up to `wanted` independent draws among the layouts that fit, all of them
/// equally likely if `uniform` is [`Prior::uniform`]. A crowded board may yield fewer, or none.
pub fn sample_layouts(
    chart: &Chart,
    uniform: &Prior,
    wanted: usize,
    budget: Budget,
    random: &mut Random,
    mut keep: impl FnMut(&[Ship]),
) {
    let explanations = Explanations::new(chart, uniform, WIDTH, budget, random);
    let tables = &explanations.hiding_places;
    let places: Vec<Vec<Ship>> = tables.iter().map(|t| t.iter().map(|p| p.0).collect()).collect();
    let rooms = tables.iter().zip(&explanations.scales).map(|(t, s)| f64::from(t.sum()) / s);
    let rooms: Vec<f64> = rooms.collect();
    let odds = explanations.all.iter().map(|explanation| {
        explanation.weight * explanation.hidden_classes().map(|class| rooms[class]).product::<f64>()
    });
    let Ok(odds) = rand::distr::weighted::WeightedIndex::new(odds) else { return };

    let mut draw = || {
        let explanation = &explanations.all[random.sample(&odds)];
        let mut ships = explanation.placed.clone();
        for class in explanation.hidden_classes() {
            let ship = *places[class].choose(random)?;
            if ship.collides_with_any(&ships, uniform.gap) {
                return None;
            }
            ships.push(ship);
        }
        Some(ships)
    };
    let tries =
        (1..=wanted * TRIES_PER_LAYOUT).take_while(|i| i % 256 != 0 || !budget.is_out_of_time());
    tries.filter_map(|_| draw()).take(wanted).for_each(|ships| keep(&ships));
}

/// One layout that fits, drawn with the chance that `prior` gives it.
pub fn likely_layout(chart: &Chart, prior: &Prior, random: &mut Random) -> Option<Fleet> {
    const WIDTH: usize = 64;
    let mut explanations = Explanations::new(chart, prior, WIDTH, Budget::UNLIMITED, random);
    while explanations.all.iter().any(|explanation| explanation.ships_left() > 0) {
        explanations.place_hidden(0, random);
    }
    let drawn = explanations.all.choose_weighted(random, |explanation| explanation.weight).ok()?;
    Fleet::new(chart.variant(), &drawn.placed).ok()
}
