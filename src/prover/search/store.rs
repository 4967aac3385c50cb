//! Every fact that is kept, by the attacker's stones.
//!
//! Facts with the same attacking stones differ only in the defender's, so each may answer defences
//! wherever those stones come up: after another defence, or after another order of the attacks.

use std::collections::HashMap;
use std::sync::{Arc, RwLock};

use crate::inarow::rules::CellSet;
use crate::prover::lemmas::{Fact, Spot};

#[derive(Default)]
pub struct FactStore(RwLock<HashMap<CellSet, Shelf>>);

/// The facts for one set of attacking stones, the oldest first.
pub struct Shelf {
    /// Where the first fact was proved. A checkpoint needs it to prove the facts again.
    pub spot: Spot,
    pub facts: Vec<Arc<Fact>>,
}

impl FactStore {
    pub fn add(&self, spot: &Spot, fact: &Arc<Fact>) {
        let mut shelves = self.0.write().expect("a panic ends the search");
        let shelf =
            shelves.entry(spot.attackers).or_insert(Shelf { spot: *spot, facts: Vec::new() });
        shelf.facts.push(Arc::clone(fact));
    }

    pub fn read<T>(&self, attackers: CellSet, read: impl FnOnce(&[Arc<Fact>]) -> T) -> T {
        let shelves = self.0.read().expect("a panic ends the search");
        read(shelves.get(&attackers).map_or(&[], |shelf| &shelf.facts))
    }

    pub fn facts(&self, is_wanted: impl Fn(&Arc<Fact>) -> bool) -> Vec<(Spot, Arc<Fact>)> {
        let shelves = self.0.read().expect("a panic ends the search");
        let facts =
            shelves.values().flat_map(|shelf| shelf.facts.iter().map(|fact| (shelf.spot, fact)));
        facts.filter(|it| is_wanted(it.1)).map(|(spot, fact)| (spot, Arc::clone(fact))).collect()
    }

    pub fn shelves(&mut self) -> &mut HashMap<CellSet, Shelf> {
        self.0.get_mut().expect("a panic ends the search")
    }
}
