//! What one side knows of the other's board.

use anyhow::{Result, ensure};

use super::{Answer, Board, Cell, Fleet, Ship, Variant};

/// The shots at one board with their answers. Their order counts: a ship sinks at its last hit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chart {
    variant: Variant,
    shots: Vec<(Cell, Answer)>,
    /// For each cell, its place in `shots`.
    turns: Vec<Option<u16>>,
}

impl Chart {
    pub fn new(variant: &Variant) -> Self {
        let turns = vec![None; variant.board().slots()];
        Self { variant: variant.clone(), shots: Vec::new(), turns }
    }

    pub const fn variant(&self) -> &Variant {
        &self.variant
    }

    pub const fn board(&self) -> Board {
        self.variant.board()
    }

    pub fn shots(&self) -> &[(Cell, Answer)] {
        &self.shots
    }

    /// Notes a shot at an open cell.
    pub fn record(&mut self, cell: Cell, answer: Answer) {
        debug_assert!(self.is_open(cell));
        self.turns[self.variant.board().index(cell)] = Some(self.shots.len() as u16);
        self.shots.push((cell, answer));
    }

    /// Takes back the last shot.
    pub fn undo(&mut self) {
        if let Some((cell, _)) = self.shots.pop() {
            self.turns[self.variant.board().index(cell)] = None;
        }
    }

    /// How many shots came before the one at `cell`.
    pub fn turn(&self, cell: Cell) -> Option<usize> {
        self.turns[self.board().index(cell)].map(usize::from)
    }

    pub fn answer(&self, cell: Cell) -> Option<Answer> {
        self.turn(cell).map(|turn| self.shots[turn].1)
    }

    /// Whether `cell` has not been fired at.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.turn(cell).is_none()
    }

    pub fn open_cells(&self) -> impl Iterator<Item = Cell> {
        self.board().cells().filter(|&cell| self.is_open(cell))
    }

    /// Whether a shot at `cell` has struck a ship.
    pub fn is_hit(&self, cell: Cell) -> bool {
        self.answer(cell).is_some_and(|answer| answer != Answer::Miss)
    }

    /// The cells where a ship was struck, in order.
    pub fn hits(&self) -> impl Iterator<Item = Cell> {
        self.shots.iter().filter(|shot| shot.1 != Answer::Miss).map(|shot| shot.0)
    }

    /// Whether the whole fleet has sunk.
    pub fn is_cleared(&self) -> bool {
        let sunk = self.shots.iter().filter(|shot| shot.1.is_sinking()).count();
        sunk >= self.variant.lengths().len()
    }

    /// Whether every cell of the fleet but one is hit. A fleet of one cell never counts.
    pub fn lacks_one_hit(&self) -> bool {
        let cells: usize = self.variant.lengths().iter().map(|&length| usize::from(length)).sum();
        cells > 1 && self.hits().count() == cells - 1
    }

    /// Whether `ship`, with `gap` cells of water around it, agrees with every answer on or next
    /// to it. A layout fits the chart just if it is made of such ships and covers every hit.
    pub fn admits(&self, ship: Ship, gap: u8) -> bool {
        let (mut holes, mut latest, mut sinking) = (0, None, None);
        for turn in ship.cells().filter_map(|cell| self.turn(cell)) {
            match self.shots[turn].1 {
                Answer::Miss => return false,
                Answer::Hit => {}
                Answer::Sunk(told) => {
                    let differs = told.is_some_and(|length| length != ship.length());
                    if differs || sinking.replace(turn).is_some() {
                        return false;
                    }
                }
            }
            holes += 1;
            latest = latest.max(Some(turn));
        }
        let is_foreign_hit = |cell: Cell| self.is_hit(cell) && !ship.covers(cell);
        sinking == latest.filter(|_| holes == ship.length())
            && (gap == 0 || !self.board().around(ship, gap).any(is_foreign_hit))
    }

    /// Names the first shot that `fleet` would have answered otherwise.
    pub fn check(&self, fleet: &Fleet) -> Result<()> {
        for (turn, &(cell, told)) in self.shots.iter().enumerate() {
            let truth = fleet.answer(cell, |part| self.turn(part).is_some_and(|it| it < turn));
            ensure!(told.agrees_with(truth), "{cell} was {told}, but this fleet makes it {truth}");
        }
        Ok(())
    }

    /// Whether `fleet` would have given every answer.
    pub fn fits(&self, fleet: &Fleet) -> bool {
        fleet.ships().iter().all(|&ship| self.admits(ship, 0))
            && self.hits().all(|hit| fleet.ship_at(hit).is_some())
    }
}
