//! Tic-tac-toe as the tree search walks it.

use super::position::Position;
use super::solver;
use super::threats::Threats;
use crate::base::budget::Budget;
use crate::base::math;
use crate::inarow::rules::{Cell, CellSet, Color, Turn};
use crate::inarow::search::{Evaluation, Explorer, Proof, ProofAttempt, Prospect, Proved, Rated};
use crate::inarow::symmetry;

const LEAF_SOLVER_NODES: u32 = 16;
/// The solver reads no clock, so it never gets more than a few milliseconds' worth.
const MOST_SOLVER_NODES: u32 = 400;
/// A window's weight by the stones that it lacks.
const WEIGHTS: [f32; 7] = [0.0, 256.0, 64.0, 16.0, 4.0, 1.0, 0.25];
/// What the mover's windows are worth, beside the other side's.
const INITIATIVE: f32 = 1.5;
/// The lead in weight that makes the value about three quarters.
const DECISIVE_LEAD: f32 = 400.0;
/// A cell's prior goes with this power of its windows' weight.
const PRIOR_POWER: f32 = 4.0;

/// One thread's position.
#[derive(Clone)]
pub struct TicTacToe {
    root: Position,
    position: Position,
}

impl TicTacToe {
    pub fn new(root: Position) -> Self {
        Self { position: root.clone(), root }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The result, if the solver finds it with the effort that `visits` earn.
    pub fn solve(&mut self, visits: u32) -> Option<Proved> {
        let proved = |proof, cell| Some(Proved { proof, turn: Turn::from_iter([cell]) });
        if self.position.empty().is_empty() {
            return Some(Proved { proof: Proof::Draw, turn: Turn::new() });
        }
        let nodes = LEAF_SOLVER_NODES.saturating_add(visits).min(MOST_SOLVER_NODES);
        match solver::win_by_threats(&mut self.position, nodes) {
            Some((cell, turns)) => proved(Proof::Win(turns), cell),
            None => proved(Proof::Draw, solver::dead_draw(&self.position)?),
        }
    }

    /// The stones that do not lose to a threat or a fork, or where all do, those that resist.
    fn holding_moves(&self) -> CellSet {
        let (position, mover) = (&self.position, self.position.mover());
        let theirs = Threats::of(position, !mover);
        if !theirs.wins.is_empty() {
            return theirs.wins;
        }
        if let Some(spoilers) = theirs.forks().map(|(_, spoilers)| spoilers).reduce(|a, b| a & b) {
            let mut moves = spoilers;
            moves.extend(Threats::of(position, mover).attacks().iter().map(|&(cell, _)| cell));
            let forks = || theirs.forks().map(|(fork, _)| fork).collect();
            return if moves.is_empty() { forks() } else { moves };
        }
        // A stone never hurts its owner, so one in nobody's window is no better than any other.
        let windows = Color::ALL.into_iter().flat_map(|color| position.windows(color, usize::MAX));
        windows.flat_map(|window| window.gaps()).collect()
    }
}

impl Explorer for TicTacToe {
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
        1
    }

    fn ending(&mut self) -> Option<Proved> {
        self.solve(0)
    }

    fn prove(&mut self, Prospect { visits, .. }: Prospect, _: &[Rated], _: Budget) -> ProofAttempt {
        let proved = if visits == 0 { None } else { self.solve(visits) };
        proved.map_or(ProofAttempt::Open { tactics: 0.0 }, ProofAttempt::Proved)
    }

    fn moves(&mut self) -> CellSet {
        symmetry::distinct(self.position.board(), self.holding_moves())
    }

    fn evaluate(&mut self, moves: CellSet, rated: &mut Vec<Rated>) -> Evaluation {
        let (position, mover) = (&self.position, self.position.mover());
        let k = position.board().variant().winning_run();
        let (mut loads, mut lead) = ([0.0; Cell::SLOTS], 0.0);
        for (color, share) in [(mover, INITIATIVE), (!mover, -1.0f32)] {
            for window in position.windows(color, k) {
                let weight = WEIGHTS[window.missing];
                window.gaps().for_each(|cell| loads[cell.index()] += share.abs() * weight);
                // A window without a stone is nobody's lead.
                lead += share * (weight - WEIGHTS[k]);
            }
        }
        let logit = |cell: Cell| PRIOR_POWER * math::ln(WEIGHTS[k] + loads[cell.index()]);
        rated.extend(moves.into_iter().map(|cell| Rated { cell, logit: logit(cell) }));
        Evaluation::of(math::tanh(lead / DECISIVE_LEAD))
    }
}
