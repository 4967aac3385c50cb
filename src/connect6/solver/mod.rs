//! Proves wins by continuous double threats.
//!
//! A double threat takes the defender's whole turn and leaves it at most four answers, so a
//! depth-first search reaches far. It deepens by an allowance instead of by turns: a promising
//! attack that builds on the last one costs little, and others cost more.

mod attacks;
mod line;
mod memory;
mod search;

use std::time::Instant;

use self::attacks::Attack;
pub use self::line::play_out;
use self::memory::Memory;
use super::position::Position;
use super::threats::winning_turn;
use crate::inarow::rules::{CellSet, Turn};

const LONGEST_WIN: u8 = 40;

/// A proven win.
#[derive(Clone, Debug)]
pub struct Win {
    /// The stones to play now.
    pub turn: Turn,
    /// The most turns that it takes, this one and the six included.
    pub turns: u8,
    /// One more defending stone anywhere outside these cells leaves the proof standing.
    pub zone: CellSet,
}

/// When to give up.
#[derive(Clone, Copy)]
pub struct Effort {
    pub nodes: u64,
    pub deadline: Option<Instant>,
}

/// One thread's solver.
pub struct Solver {
    memory: Memory,
    /// A stack of the attacks open at each depth.
    attacks: Vec<Attack>,
    nodes: u64,
}

impl Solver {
    pub fn new() -> Self {
        Self { memory: Memory::new(), attacks: Vec::new(), nodes: 0 }
    }

    /// Call when the rules or the blocks change, since keys cover the stones alone.
    pub fn forget(&mut self) {
        self.memory = Memory::new();
    }

    /// The attacks tried so far, in all searches.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// A win for the mover, not always the shortest. The position is left as it was.
    pub fn solve(&mut self, position: &mut Position, effort: Effort) -> Option<Win> {
        self.solve_within(position, effort, LONGEST_WIN)
    }

    /// The shortest win that turns up, spending `effort` at most on each try.
    pub fn shorten(&mut self, position: &mut Position, mut win: Win, effort: Effort) -> Win {
        while let Some(shorter) = self.solve_within(position, effort, win.turns - 1) {
            win = shorter;
        }
        win
    }

    /// A win of at most `turns` turns.
    pub fn solve_within(
        &mut self,
        position: &mut Position,
        effort: Effort,
        turns: u8,
    ) -> Option<Win> {
        let (attacker, stones) = (position.mover(), position.stones_left());
        if turns == 0 || stones == 0 {
            return None;
        }
        if let Some(turn) = winning_turn(position, attacker, stones) {
            return Some(Win { zone: turn.iter().copied().collect(), turn, turns: 1 });
        }
        search::deepen(self, position, effort, turns)
    }
}
