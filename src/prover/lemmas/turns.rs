//! A set of turns that starts with all of them and shrinks.

use crate::inarow::rules::{Cell, CellSet, Turn};

/// A turn's stones. A single one stands twice.
pub type Pair = [Cell; 2];

pub fn pair(turn: &[Cell]) -> Pair {
    [turn[0], turn[turn.len() - 1]]
}

/// With its stones in order, so that equal turns compare equal.
pub fn turn([a, b]: Pair) -> Turn {
    if a == b { Turn::from_iter([a]) } else { Turn::from([a.min(b), a.max(b)]) }
}

/// Whether two different cells lie near each other on one line.
fn share_a_line(a: Cell, b: Cell) -> bool {
    let (x, y) = (a.x().abs_diff(b.x()), a.y().abs_diff(b.y()));
    (x == 0 || y == 0 || x == y) && (1..6).contains(&x.max(y))
}

/// Every turn with a stone on a `wide` cell, and the `listed` turns, which have none there. So the
/// 60,000 turns of an open board need no list.
#[derive(Clone)]
pub struct Turns {
    empty: CellSet,
    pub stones: usize,
    pub wide: CellSet,
    pub listed: Vec<Pair>,
}

impl Turns {
    pub fn all(empty: CellSet, stones: usize) -> Self {
        Self { empty, stones, wide: empty, listed: Vec::new() }
    }

    pub fn none() -> Self {
        Self::all(CellSet::EMPTY, 1)
    }

    pub fn is_empty(&self) -> bool {
        self.listed.is_empty() && self.wide.is_empty()
    }

    pub fn len(&self) -> usize {
        let wide = self.wide.len();
        let twice_wide = wide * wide.saturating_sub(1) / 2;
        self.listed.len()
            + if self.stones == 1 { wide } else { wide * (self.empty.len() - wide) + twice_wide }
    }

    /// Whether they are as few as the defences to a double threat.
    pub fn is_forced(&self) -> bool {
        self.len() <= 4
    }

    pub fn contains(&self, [a, b]: Pair) -> bool {
        self.wide.contains(a)
            || self.wide.contains(b)
            || self.listed.iter().any(|&it| it == [a, b] || it == [b, a])
    }

    /// Every turn has a stone on one of these cells.
    pub fn firsts(&self) -> CellSet {
        self.wide | self.listed.iter().flatten().copied().collect()
    }

    /// The cells that make a turn with `first`.
    pub fn seconds(&self, first: Cell) -> CellSet {
        let mut cells = if self.wide.contains(first) { self.empty } else { self.wide };
        cells.extend(self.listed.iter().filter(|pair| pair.contains(&first)).flatten().copied());
        cells.remove(first);
        cells
    }

    /// Whether a turn has no stone in `zone`.
    pub fn has_one_outside(&self, zone: CellSet) -> bool {
        !(self.wide - zone).is_empty()
            || self.listed.iter().any(|&[a, b]| !zone.contains(a) && !zone.contains(b))
    }

    /// Keeps the turns with a stone in `zone`, and those whose stones are each other's `partners`.
    /// Returns the cells that are no longer wide, and the listed turns that went.
    pub fn keep(
        &mut self,
        zone: CellSet,
        partners: impl Fn(Cell) -> CellSet,
    ) -> (CellSet, Vec<Pair>) {
        let goes = |&mut [a, b]: &mut Pair| {
            !zone.contains(a)
                && !zone.contains(b)
                && (!share_a_line(a, b) || !partners(a).contains(b))
        };
        let gone = (self.wide - zone, self.listed.extract_if(.., goes).collect());
        self.list(gone.0, |cell| zone | partners(cell));
        gone
    }

    /// Keeps the turns with a stone in `gap`.
    pub fn must_block(&mut self, gap: CellSet) {
        self.listed.retain(|&[a, b]| gap.contains(a) || gap.contains(b));
        if (gap - self.wide).is_empty() {
            self.wide = gap;
        } else {
            self.list(self.wide - gap, |_| gap);
        }
    }

    /// The turns one by one.
    pub fn each(&mut self) -> &mut Vec<Pair> {
        if self.stones == 1 {
            self.listed.extend(self.wide.into_iter().map(|cell| [cell; 2]));
        }
        let empty = self.empty;
        self.list(self.wide, |_| empty);
        &mut self.listed
    }

    /// Takes `cells` out of `wide`, and lists their turns with one of their `seconds`.
    fn list(&mut self, cells: CellSet, seconds: impl Fn(Cell) -> CellSet) {
        self.wide = self.wide - cells;
        let mut others = self.empty - self.wide;
        for first in cells.into_iter().filter(|_| self.stones == 2) {
            others.remove(first);
            self.listed.extend((seconds(first) & others).into_iter().map(|second| [first, second]));
        }
    }
}
