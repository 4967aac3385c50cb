//! Connect6 as the tree search walks it.

use super::evaluator::Evaluator;
use super::moves::{first_stones, holding_stones};
use super::position::Position;
use super::solver::{Effort, Failure, Solver};
use super::threats::{Threats, winning_turn};
use super::tuning::SolverTuning;
use crate::base::budget::Budget;
use crate::inarow::rules::{Cell, CellSet, Color, Overline};
use crate::inarow::search::{
    Defences, Evaluation, Explorer, Proof, ProofAttempt, Prospect, Proved, Rated,
};
use crate::inarow::symmetry;

/// Fewer solver nodes than this are not worth listing the attacks for.
const LEAST_SOLVER_NODES: f32 = 3.0;
/// Where the solver fails, the network is no surer than this of a short win.
const MOST_CONFIDENCE: f32 = 0.85;
/// The share of the nodes for a short win that a node gets at the most.
const MOST_TACTICS: f32 = 0.5;
/// The share of the later solver nodes that even a hopeless node gets.
const LEAST_PROMISE: f32 = 0.07;
/// Past this many stones a position is seldom its own mirror image.
const MOST_SYMMETRIC_STONES: usize = 5;
/// A zone allows for two stones with room to spare, not for the end of the board's cells.
const FEWEST_CELLS_FOR_A_ZONE: usize = 8;

/// One thread's position, solver and evaluator.
pub struct Connect6<E> {
    root: Position,
    position: Position,
    tuning: SolverTuning,
    solver: Solver,
    evaluator: E,
}

impl<E> Connect6<E> {
    pub fn new(root: &Position, evaluator: E, tuning: SolverTuning) -> Self {
        let (root, position) = (root.clone(), root.clone());
        Self { root, position, tuning, solver: Solver::new(), evaluator }
    }

    /// Prepares to search `root`.
    pub fn start(&mut self, root: &Position) {
        self.root.clone_from(root);
        self.position.clone_from(root);
    }

    pub fn solver(&mut self) -> &mut Solver {
        &mut self.solver
    }

    /// Most leaves are never visited again, so they get a glance at the most. Later tries earn nodes
    /// by the chance of a short win, and by a high value, which goes with long ones.
    fn solver_nodes(&self, Prospect { visits, value, tactics }: Prospect) -> f32 {
        let tuning = &self.tuning;
        if visits == 0 {
            let nodes = tuning.leaf_solver_nodes + tuning.likely_leaf_solver_nodes * tactics;
            return if tactics > tuning.least_tactics { nodes } else { 0.0 };
        }
        let promise = LEAST_PROMISE + tactics.sqrt() + value.max(0.0);
        let share =
            if self.position.stones_left() == 1 { tuning.mid_turn_solver_share } else { 1.0 };
        share
            * (tuning.retry_solver_nodes * tactics.min(MOST_TACTICS)
                + tuning.solver_nodes_per_visit * visits as f32 * promise)
    }

    /// The chance of a short win once the solver has failed to find it, by Bayes' rule.
    fn tactics_after(&self, failure: Failure, tactics: f32) -> f32 {
        let tactics = tactics.min(MOST_CONFIDENCE);
        let missed = tactics
            * match failure {
                Failure::Exhausted => 0.0,
                Failure::Stalled => self.tuning.stalled_odds,
                Failure::Promising => self.tuning.promising_odds,
            };
        missed / (missed + 1.0 - tactics)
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

    fn stones_left(&self) -> usize {
        self.position.stones_left()
    }

    fn is_mid_turn(&self) -> bool {
        self.position.stones_left() == 1
    }

    fn ending(&mut self) -> Option<Proved> {
        let (position, stones) = (&self.position, self.position.stones_left());
        if stones == 0 || is_dead(position) {
            return Some(Proved {
                proof: Proof::Draw,
                turn: position.empty().into_iter().take(stones).collect(),
            });
        }
        winning_turn(position, position.mover(), stones)
            .map(|turn| Proved { proof: Proof::Win(1), turn })
    }

    fn prove(&mut self, prospect: Prospect, policy: &[Rated], budget: Budget) -> ProofAttempt {
        let nodes = self.solver_nodes(prospect);
        if nodes < LEAST_SOLVER_NODES {
            return ProofAttempt::Open { tactics: prospect.tactics };
        }
        let (effort, weight) =
            (Effort { nodes: nodes as u64, budget }, self.tuning.solver_hint_weight);
        match self.solver.solve_guided(&mut self.position, effort, policy, weight) {
            Ok(win) => {
                ProofAttempt::Proved(Proved { proof: Proof::Win(win.turns), turn: win.turn })
            }
            Err(failure) => {
                ProofAttempt::Open { tactics: self.tactics_after(failure, prospect.tactics) }
            }
        }
    }

    fn moves(&mut self) -> CellSet {
        let position = &self.position;
        if may_be_symmetric(position) {
            return symmetry::distinct(position.board(), holding_stones(position));
        }
        first_stones(position)
    }

    fn evaluate(&mut self, moves: CellSet, rated: &mut Vec<Rated>) -> Evaluation {
        self.evaluator.evaluate(&self.position, moves, rated)
    }

    /// Passes with the rest of the turn. If the opponent then has a forced win, only a stone in that
    /// proof's zone can matter. This is what makes wins by single threats or quiet turns provable.
    fn defences(&mut self, lost: u32, budget: Budget) -> Option<Defences> {
        let position = &self.position;
        // A zone is not symmetric, so it cannot choose among first stones that stand for others.
        if self.tuning.zone_solver_nodes == 0.0
            || position.stones_left() == 2 && may_be_symmetric(position)
            || position.empty().len() < FEWEST_CELLS_FOR_A_ZONE
            || !Threats::possible(position, !position.mover()).is_empty()
        {
            return None;
        }
        let effort = Effort { nodes: (self.tuning.zone_solver_nodes * lost as f32) as u64, budget };
        let win = self.solver.solve_after_pass(position, effort)?;
        Some(Defences { cells: win.zone, turns: win.turns })
    }
}

/// Whether every turn draws: no side can make a six, and none can be forced into a losing overline.
fn is_dead(position: &Position) -> bool {
    let has_room = |color| position.lines_with(color, 0).next().is_some();
    !Color::ALL.into_iter().any(has_room) && position.overline() != Overline::Loses
}

fn may_be_symmetric(position: &Position) -> bool {
    let board = position.board();
    (board.stones(Color::Black) | board.stones(Color::White)).len() <= MOST_SYMMETRIC_STONES
}
