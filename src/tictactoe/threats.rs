//! What one side is one or two stones away from.

use smallvec::SmallVec;

use super::position::Position;
use crate::inarow::rules::{Cell, CellSet, Color};

pub struct Threats {
    /// The cells that win at once.
    pub wins: CellSet,
    /// A cell, and the one that would win next after it. Sorted, without repeats.
    follow_ups: SmallVec<[(Cell, Cell); 32]>,
}

impl Threats {
    pub fn of(position: &Position, color: Color) -> Self {
        let mut threats = Self { wins: CellSet::EMPTY, follow_ups: SmallVec::new() };
        for window in position.windows(color, 2) {
            let mut gaps = window.gaps();
            match (gaps.next(), gaps.next()) {
                (Some(one), Some(other)) => threats.follow_ups.extend([(one, other), (other, one)]),
                (only, _) => threats.wins.extend(only),
            }
        }
        threats.follow_ups.sort_unstable();
        threats.follow_ups.dedup();
        threats
    }

    /// Each cell that threatens to win, with a cell that the other side then has to take.
    pub fn attacks(&self) -> &[(Cell, Cell)] {
        &self.follow_ups
    }

    /// Each cell that threatens to win in two places, with the cells that would spoil that.
    pub fn forks(&self) -> impl Iterator<Item = (Cell, CellSet)> {
        self.follow_ups.chunk_by(|a, b| a.0 == b.0).filter_map(|threats| match *threats {
            [(fork, one), (_, other)] => Some((fork, CellSet::from_iter([fork, one, other]))),
            [(fork, _), _, _, ..] => Some((fork, CellSet::from_iter([fork]))),
            _ => None,
        })
    }
}
