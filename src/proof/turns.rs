//! The defender's turns that the checker has not yet seen answered.

use crate::inarow::rules::{Cell, CellSet};

/// Every turn with a stone among `wide`, and those in `listed`.
pub struct Unanswered {
    empty: CellSet,
    stones: usize,
    wide: CellSet,
    listed: Vec<CellSet>,
}

/// The turns that one case has answered: some with a stone among `wide`, and those in `listed`.
pub struct Answered {
    pub wide: CellSet,
    pub listed: Vec<CellSet>,
}

impl Unanswered {
    /// Every turn of `stones` stones.
    pub fn all(empty: CellSet, stones: usize) -> Self {
        Self { empty, stones, wide: empty, listed: Vec::new() }
    }

    /// Keeps the turns with a stone in `zone`, and those whose stones are each other's `partners`.
    pub fn keep(&mut self, zone: CellSet, partners: impl Fn(Cell) -> CellSet) -> Answered {
        let is_answered = |turn: &mut CellSet| {
            (*turn & zone).is_empty()
                && turn.into_iter().take(1).all(|cell| (partners(cell) & *turn).is_empty())
        };
        let listed = self.listed.extract_if(.., is_answered).collect();
        let wide = self.wide - zone;
        self.list(wide, |cell| zone | partners(cell));
        Answered { wide, listed }
    }

    /// The turns one by one.
    pub fn each(&mut self) -> &mut Vec<CellSet> {
        if self.stones == 1 {
            self.listed.extend(self.wide.into_iter().map(|cell| CellSet::from_iter([cell])));
        }
        let empty = self.empty;
        self.list(self.wide, |_| empty);
        &mut self.listed
    }

    /// Takes `cells` out of `wide`, and lists their turns with one of their `seconds`.
    fn list(&mut self, cells: CellSet, seconds: impl Fn(Cell) -> CellSet) {
        let mut others = self.empty - (self.wide - cells);
        for first in cells.into_iter().filter(|_| self.stones == 2) {
            others.remove(first);
            let seconds = (seconds(first) & others).into_iter();
            self.listed.extend(seconds.map(|second| CellSet::from_iter([first, second])));
        }
        self.wide = self.wide - cells;
    }
}
