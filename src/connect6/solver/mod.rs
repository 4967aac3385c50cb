//! Proves wins by continuous double threats.
//!
//! A double threat takes the defender's whole turn and leaves it at most four answers, so a
//! depth-first search reaches far. It deepens by an allowance instead of by turns: a promising
//! attack that builds on the last one costs little, and others cost more. Learned [`weights`] set the
//! promises and the costs.

mod attack;
mod generator;
mod scatter;
mod search;
mod tables;
pub mod weights;

pub use self::search::{Effort, Failure, Win};
use self::search::{Workspace, deepen};
use self::tables::TranspositionTable;
use self::weights::{SHIPPED, Weights};
use super::position::Position;
use super::threats::winning_turn;
use crate::inarow::rules::Turn;
use crate::inarow::search::Rated;

const LONGEST_WIN: u8 = 40;
/// A cell this far below the policy's best logit gets no help.
const HINT_RANGE: f32 = 7.0;

/// One thread's solver.
pub struct Solver {
    workspace: Workspace,
}

impl Solver {
    pub fn new() -> Self {
        Self::with_weights(SHIPPED)
    }

    pub fn with_weights(weights: Weights) -> Self {
        Self { workspace: Workspace::new(weights) }
    }

    /// Call when the rules or the blocks change, since keys cover the stones alone.
    pub fn forget(&mut self) {
        (self.workspace.failures, self.workspace.history) =
            (TranspositionTable::new(), bytemuck::zeroed_box());
    }

    /// The attacks tried so far, in all searches.
    pub fn nodes(&self) -> u64 {
        self.workspace.nodes
    }

    /// Every attack that has won since the last call, by the key of the stones before it. They hold
    /// the whole of a proof. None is kept before the first call.
    pub fn take_wins(&mut self) -> Vec<(u64, Turn)> {
        self.workspace.wins.replace(Vec::new()).unwrap_or_default()
    }

    /// A win for the mover, not always the shortest. The position is left as it was.
    pub fn solve(&mut self, position: &mut Position, effort: Effort) -> Option<Win> {
        self.solve_within(position, effort, LONGEST_WIN)
    }

    /// Like [`Self::solve`], but tries first the attacks whose cells a policy rates highly.
    pub fn solve_guided(
        &mut self,
        position: &mut Position,
        effort: Effort,
        policy: &[Rated],
        weight: f32,
    ) -> Result<Win, Failure> {
        let top = policy.iter().map(|it| it.logit).fold(f32::MIN, f32::max);
        for Rated { cell, logit } in policy {
            self.workspace.hints[cell.index()] =
                (weight * (logit - top + HINT_RANGE).max(0.0)) as i16;
        }
        let win = self.attempt(position, effort, LONGEST_WIN);
        self.workspace.hints.fill(0);
        win
    }

    /// The opponent's win if the mover gives up the rest of its turn. Its zone allows for those stones.
    pub fn solve_after_pass(&mut self, position: &Position, effort: Effort) -> Option<Win> {
        let mut passed = position.clone();
        passed.end_turn();
        self.workspace.further_stones = position.stones_left();
        let win = self.solve(&mut passed, effort);
        self.workspace.further_stones = 0;
        win
    }

    /// Like [`Self::solve_within`], for a win that begins with none of the `known` turns. The mover
    /// must not be able to win at once.
    pub fn solve_otherwise(
        &mut self,
        position: &mut Position,
        effort: Effort,
        turns: u8,
        known: &[Turn],
    ) -> Option<Win> {
        self.workspace.barred = known.to_vec();
        let win = deepen(&mut self.workspace, position, effort, turns).ok();
        self.workspace.barred.clear();
        win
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
        self.attempt(position, effort, turns).ok()
    }

    fn attempt(
        &mut self,
        position: &mut Position,
        effort: Effort,
        turns: u8,
    ) -> Result<Win, Failure> {
        let (attacker, stones) = (position.mover(), position.stones_left());
        if turns == 0 || stones == 0 {
            return Err(Failure::Exhausted);
        }
        if let Some(turn) = winning_turn(position, attacker, stones) {
            return Ok(Win { zone: turn.iter().copied().collect(), turn, turns: 1 });
        }
        deepen(&mut self.workspace, position, effort, turns)
    }
}
