//! Draws legal layouts at random, however tight the fit.

use std::time::Duration;

use anyhow::{Result, bail};
use rand::Rng;

use super::grid::Places;
use super::inference::{Found, Prior, find_layout};
use super::rules::{Chart, Fleet, Ship, Variant};
use crate::base::budget::Budget;
use crate::base::random::{self, Random};

const SEARCH_TIME: Duration = Duration::from_secs(1);
const TRIES: usize = 20;
const SHUFFLES: usize = 10;

/// A variant whose fleet is known to fit its board.
#[derive(Clone, Debug)]
pub struct Placer {
    variant: Variant,
    packed: Fleet,
}

impl Placer {
    /// Fails if the fleet cannot fit, or if no layout is found within a second.
    pub fn new(variant: &Variant) -> Result<Self> {
        let budget = Budget::UNLIMITED.within(SEARCH_TIME);
        match find_layout(&Chart::new(variant), budget, &mut random::seeded(0, 0)) {
            Found::Layout(packed) => Ok(Self { variant: variant.clone(), packed }),
            Found::Impossible => bail!("the fleet does not fit: {variant}"),
            Found::OutOfTime => bail!("no layout was found within a second: {variant}"),
        }
    }

    pub const fn variant(&self) -> &Variant {
        &self.variant
    }

    /// The usual random layout: longest ship first, each anywhere that is still free.
    pub fn random(&self, random: &mut Random) -> Fleet {
        self.weighted(&Prior::even_weights(&self.variant), random)
    }

    /// The same, with each ship drawn by the positive weights of its class, shortest class first.
    pub fn weighted(&self, weights: &[Places], random: &mut Random) -> Fleet {
        let drawn = (0..TRIES).find_map(|_| self.longest_first(weights, random));
        let ships = drawn.unwrap_or_else(|| self.shuffled(weights, random));
        Fleet::new(&self.variant, &ships).expect("only free places are drawn")
    }

    fn longest_first(&self, weights: &[Places], random: &mut Random) -> Option<Vec<Ship>> {
        let mut ships = Vec::new();
        for (&(_, count), weights) in self.variant.classes().iter().zip(weights).rev() {
            for _ in 0..count {
                ships.push(self.draw(weights, &ships, random)?);
            }
        }
        Some(ships)
    }

    /// For a fleet so tight that drawing ship by ship gets stuck: a packing, mirrored, with each ship
    /// lifted and put down again several times.
    fn shuffled(&self, weights: &[Places], random: &mut Random) -> Vec<Ship> {
        let mut ships = self.packed.ships().to_vec();
        let board = self.variant.board();
        let (mirror_x, mirror_y) = random.random();
        ships.iter_mut().for_each(|ship| *ship = board.mirrored(*ship, mirror_x, mirror_y));
        for _ in 0..SHUFFLES * ships.len() {
            let lifted = ships.swap_remove(random.random_range(0..ships.len() as u32) as usize);
            let class = weights.iter().find(|class| class.length() == lifted.length());
            ships.push(class.and_then(|class| self.draw(class, &ships, random)).unwrap_or(lifted));
        }
        ships
    }

    fn draw(&self, weights: &Places, placed: &[Ship], random: &mut Random) -> Option<Ship> {
        let mut free = weights.clone();
        placed.iter().for_each(|&ship| free.exclude(ship, self.variant.gap()));
        let mut rest = free.sum() * random.random::<f32>();
        let passed = free.iter().take_while(|&(_, weight)| {
            let before = rest;
            rest -= weight;
            before >= 0.0
        });
        passed.last().map(|(ship, _)| ship)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, HashSet};

    use super::*;

    fn placer(side: usize, lengths: &[usize], touch: bool) -> Result<Placer> {
        Placer::new(&Variant::known(side, side, lengths, touch))
    }

    #[test]
    fn the_longest_ship_takes_every_place_equally_often() {
        let (placer, random) = (placer(4, &[2, 3], true).unwrap(), &mut random::seeded(1, 0));
        let mut counts: HashMap<Ship, u32> = HashMap::new();
        (0..16_000).for_each(|_| *counts.entry(placer.random(random).ships()[1]).or_default() += 1);
        assert_eq!(counts.len(), 16);
        assert!(counts.values().all(|count| (880..1120).contains(count)), "{counts:?}");
    }

    #[test]
    fn tight_fleets_are_placed_in_more_than_one_way() {
        let tight: [(usize, &[usize], bool); 3] = [
            (10, &[5; 20], true),
            (7, &[4, 3, 3, 2, 2, 2, 1, 1, 1, 1], false),
            (26, &[26; 13], false),
        ];
        for (side, lengths, touch) in tight {
            let (placer, random) =
                (placer(side, lengths, touch).unwrap(), &mut random::seeded(1, 0));
            assert!((0..10).map(|_| placer.random(random)).collect::<HashSet<_>>().len() > 1);
        }
    }

    #[test]
    fn a_fleet_that_cannot_fit_is_refused() {
        assert!(placer(4, &[4, 4, 4, 4, 1], true).is_err());
        assert!(placer(7, &[1; 17], false).is_err());
        // Nine ships of four have the area of this board, but colouring shows that they cannot tile it.
        assert!(placer(6, &[4; 9], true).is_err());
    }
}
