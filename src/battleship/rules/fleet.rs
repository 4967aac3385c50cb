//! A whole fleet in its places.

use std::fmt;

use anyhow::{Context, Result, ensure};
use arrayvec::ArrayVec;

use super::{Answer, Cell, MAX_SHIPS, Ship, Variant, parse_ships};

/// A legal layout, its ships in fleet order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fleet(ArrayVec<Ship, MAX_SHIPS>);

impl Fleet {
    /// Checks untrusted ships, which may come in any order.
    pub fn new(variant: &Variant, ships: &[Ship]) -> Result<Self> {
        let wanted = variant.lengths().len();
        ensure!(ships.len() == wanted, "the fleet has {wanted} ships, not {}", ships.len());
        for (i, &ship) in ships.iter().enumerate() {
            variant.board().checked(ship.last())?;
            for &other in &ships[..i] {
                ensure!(!ship.collides(other, 0), "the ships {other} and {ship} overlap");
                ensure!(!ship.collides(other, variant.gap()), "the ships {other} and {ship} touch");
            }
        }
        let mut left: ArrayVec<Ship, MAX_SHIPS> = ships.iter().copied().collect();
        let in_order = variant.lengths().iter().map(|&length| {
            let found = left.iter().position(|ship| ship.length() == length);
            found.map(|i| left.remove(i)).with_context(|| {
                format!("a ship of {length} is missing from the fleet {}", variant.fleet_text())
            })
        });
        Ok(Self(in_order.collect::<Result<_>>()?))
    }

    /// Reads ships as [`fmt::Display`] writes them.
    pub fn parse(variant: &Variant, text: &str) -> Result<Self> {
        Self::new(variant, &parse_ships(text)?)
    }

    pub fn ships(&self) -> &[Ship] {
        &self.0
    }

    pub fn ship_at(&self, cell: Cell) -> Option<Ship> {
        self.0.iter().copied().find(|ship| ship.covers(cell))
    }

    /// What a shot at `cell` does, when the cells that `was_shot` are holed already.
    pub fn answer(&self, cell: Cell, was_shot: impl Fn(Cell) -> bool) -> Answer {
        match self.ship_at(cell) {
            None => Answer::Miss,
            Some(ship) if ship.cells().all(|part| part == cell || was_shot(part)) => {
                Answer::Sunk(Some(ship.length()))
            }
            Some(_) => Answer::Hit,
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.0.iter().flat_map(|ship| ship.cells())
    }
}

impl fmt::Display for Fleet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Ship::to_string).collect::<Vec<_>>().join(" "))
    }
}
