//! A fleet under fire.

use super::{Answer, Cell, Chart, Fleet, Variant};

/// A fleet with the shots that it has taken.
#[derive(Clone, Debug)]
pub struct Target {
    fleet: Fleet,
    chart: Chart,
}

impl Target {
    pub fn new(variant: &Variant, fleet: Fleet) -> Self {
        Self { fleet, chart: Chart::new(variant) }
    }

    pub const fn fleet(&self) -> &Fleet {
        &self.fleet
    }

    /// What the other side has been told.
    pub const fn chart(&self) -> &Chart {
        &self.chart
    }

    /// The lengths of the ships that have not sunk.
    pub fn afloat(&self) -> impl Iterator<Item = u8> {
        let ships = self.fleet.ships().iter();
        ships.filter(|ship| ship.cells().any(|cell| self.chart.is_open(cell))).map(|it| it.length())
    }

    /// Answers a shot at a cell of the board. A cell fired at again gets the same answer.
    pub fn fire(&mut self, cell: Cell) -> Answer {
        if let Some(answer) = self.chart.answer(cell) {
            return answer;
        }
        let answer = self.fleet.answer(cell, |part| !self.chart.is_open(part));
        self.chart.record(cell, answer);
        answer
    }

    /// Takes back the last shot at a new cell.
    pub fn undo(&mut self) {
        self.chart.undo();
    }
}
