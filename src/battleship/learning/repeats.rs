//! The layouts that an opponent has used, in case one comes back.

use std::collections::VecDeque;

use crate::battleship::rules::{Board, Cell, Chart, Fleet, MAX_SIDE};

const MOST_LAYOUTS: usize = 1000;
/// What is left of a sighting's weight after each later game.
const MEMORY: f64 = 0.8;
/// The weight that a layout keeps however long ago it was seen.
const LEAST_WEIGHT: f64 = 0.005;

/// Layouts count as the same if they take the same cells, since our own shots may not have shown
/// where one ship ended and the next began.
type Footprint = [u64; (MAX_SIDE + 1) * MAX_SIDE / 64 + 1];

#[derive(Clone)]
struct Seen {
    fleet: Fleet,
    footprint: Footprint,
    recent: f64,
}

#[derive(Clone)]
pub struct Repeats {
    board: Board,
    /// The longest unseen first.
    seen: VecDeque<Seen>,
}

impl Repeats {
    pub const fn new(board: Board) -> Self {
        Self { board, seen: VecDeque::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.seen.is_empty()
    }

    pub fn learn(&mut self, fleet: &Fleet) {
        let footprint = self.footprint(fleet.cells());
        let earlier = self.seen.iter().position(|seen| seen.footprint == footprint);
        let recent = earlier.and_then(|i| self.seen.remove(i)).map_or(0.0, |seen| seen.recent);
        self.seen.push_back(Seen { fleet: fleet.clone(), footprint, recent: recent + 1.0 });
        self.seen.iter_mut().for_each(|seen| seen.recent *= MEMORY);
        if self.seen.len() > MOST_LAYOUTS {
            self.seen.pop_front();
        }
    }

    /// The chance of `fleet`, given that the opponent repeats a layout.
    pub fn chance(&self, fleet: &Fleet) -> f64 {
        let footprint = self.footprint(fleet.cells());
        self.chances().find(|(seen, _)| seen.footprint == footprint).map_or(0.0, |found| found.1)
    }

    /// The layouts that agree with every hit and miss, each with its chance before any shot.
    pub fn fitting(&self, chart: &Chart) -> impl Iterator<Item = (&Fleet, f64)> {
        let fired = self.footprint(chart.shots().iter().map(|shot| shot.0));
        let hits = self.footprint(chart.hits());
        let fits = move |(seen, _): &(&Seen, f64)| {
            (0..hits.len()).all(|i| seen.footprint[i] & fired[i] == hits[i])
        };
        self.chances().filter(fits).map(|(seen, chance)| (&seen.fleet, chance))
    }

    fn chances(&self) -> impl Iterator<Item = (&Seen, f64)> {
        let weight = |seen: &Seen| seen.recent + LEAST_WEIGHT;
        let total: f64 = self.seen.iter().map(weight).sum();
        self.seen.iter().map(move |seen| (seen, weight(seen) / total))
    }

    fn footprint(&self, cells: impl Iterator<Item = Cell>) -> Footprint {
        let mut bits = Footprint::default();
        cells.map(|cell| self.board.index(cell)).for_each(|i| bits[i / 64] |= 1 << (i % 64));
        bits
    }
}
