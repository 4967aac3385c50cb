//! Connect6 as the tree search walks it.

use std::time::Instant;

use super::Evaluator;
use super::moves::holding_stones;
use super::position::Position;
use super::solver::{Effort, Solver};
use super::threats::Threats;
use crate::inarow::rules::{Cell, CellSet, Color, Turn};
use crate::inarow::search::Tuning;
use crate::inarow::search::{Defences, Explorer, Proof, Proved, Rated};

/// A zone allows for one stone with room to spare, not for the end of the board's cells.
const FEWEST_CELLS_FOR_A_ZONE: usize = 8;

/// One thread's position, solver and evaluator.
pub struct Connect6<E> {
    root: Position,
    position: Position,
    deadline: Option<Instant>,
    tuning: Tuning,
    solver: Solver,
    evaluator: E,
}

impl<E> Connect6<E> {
    pub fn new(root: &Position, evaluator: E, tuning: Tuning) -> Self {
        let (root, position) = (root.clone(), root.clone());
        Self { root, position, deadline: None, tuning, solver: Solver::new(), evaluator }
    }

    /// Prepares to search `root`.
    pub fn start(&mut self, root: &Position, deadline: Option<Instant>) {
        self.root.clone_from(root);
        self.position.clone_from(root);
        self.deadline = deadline;
    }

    pub fn solver(&mut self) -> &mut Solver {
        &mut self.solver
    }

    fn effort(&self, nodes: f32) -> Effort {
        Effort { nodes: nodes as u64, deadline: self.deadline }
    }
}

impl<E: Evaluator> Explorer for Connect6<E> {
    fn rewind(&mut self) {
        self.position.clone_from(&self.root);
    }

    fn play(&mut self, cell: Cell) {
        self.position.play(cell);
    }

    fn key(&self) -> u64 {
        self.position.key()
    }

    fn mover(&self) -> Color {
        self.position.mover()
    }

    fn prove(&mut self, visits: u32) -> Option<Proved> {
        if self.position.stones_left() == 0 {
            return Some(Proved { proof: Proof::Draw, turn: Turn::new() });
        }
        let earned = self.tuning.solver_nodes_a_visit * visits as f32;
        let share =
            if self.position.stones_left() == 1 { self.tuning.mid_turn_solver_share } else { 1.0 };
        let effort = self.effort(share * (self.tuning.leaf_solver_nodes + earned));
        let win = self.solver.solve(&mut self.position, effort)?;
        Some(Proved { proof: Proof::Win(win.turns), turn: win.turn })
    }

    fn moves(&mut self) -> CellSet {
        holding_stones(&self.position)
    }

    fn evaluate(&mut self, moves: CellSet, rated: &mut Vec<Rated>) -> f32 {
        self.evaluator.evaluate(&self.position, moves, rated)
    }

    /// Passes with the turn's last stone. If the opponent then has a forced win, only a stone in
    /// that proof's zone can matter. This is what makes wins by single threats provable.
    fn defences(&mut self) -> Option<Defences> {
        let position = &self.position;
        if self.tuning.zone_solver_nodes == 0.0
            || position.stones_left() != 1
            || position.empty().len() < FEWEST_CELLS_FOR_A_ZONE
            || !Threats::possible(position, !position.mover()).is_empty()
        {
            return None;
        }
        let mut passed = position.clone();
        passed.end_turn();
        let effort = self.effort(self.tuning.zone_solver_nodes);
        let win = self.solver.solve(&mut passed, effort)?;
        Some(Defences { cells: win.zone, turns: win.turns })
    }
}
