//! The player's use of the threat solver: before the tree search, and to fill out an analysis.

use super::{Connect6Player, NODES_PER_PLAYOUT, line};
use crate::base::budget::Budget;
use crate::base::time::Instant;
use crate::connect6::Evaluator;
use crate::connect6::position::Position;
use crate::connect6::solver::Effort;
use crate::inarow::player::{Analysis, Candidate, Decision};
use crate::inarow::rules::{Game, Turn, Verdict};
use crate::inarow::search::Proof;
use crate::inarow::symmetry;

const LONGEST_OTHER_WIN: u8 = 16;
const LEAST_ROOT_NODES: u64 = 200;
/// The effort of each try at shortening a win or at following it to its end.
const FOLLOW_UP_NODES: u64 = 10_000;

impl<E: Evaluator> Connect6Player<E> {
    fn root_effort<'a>(&self, budget: Budget<'a>) -> Effort<'a> {
        let share = self.tuning.solver.root_solver_share;
        let time = |deadline: Instant| {
            let now = Instant::now();
            now + deadline.saturating_duration_since(now).mul_f32(share)
        };
        let nodes =
            |playouts| ((playouts as f32 * NODES_PER_PLAYOUT * share) as u64).max(LEAST_ROOT_NODES);
        let most = if budget.deadline.is_some() { u64::MAX } else { FOLLOW_UP_NODES };
        let deadline = budget.target.or(budget.deadline).map(time);
        Effort { nodes: budget.playouts.map_or(most, nodes), budget: Budget { deadline, ..budget } }
    }

    /// The solver's win, unless the tree holds a shorter one from an earlier turn.
    pub(super) fn forced_win(
        &mut self,
        game: &Game,
        position: &mut Position,
        budget: Budget,
    ) -> Option<Decision> {
        let (turn, turns) = match win_with_last_stone(game) {
            Some(turn) => (turn, 1),
            None => {
                let effort = self.root_effort(budget);
                let solver = self.explorers[0].solver();
                let win = solver.solve(position, effort)?;
                let win = solver.shorten(position, win, follow_up_effort(budget));
                if matches!(self.tree.proof(position.key()), Some(Proof::Win(turns)) if turns < win.turns)
                {
                    return None;
                }
                (win.turn, win.turns)
            }
        };
        let candidate = Candidate::unsearched(turn.clone(), Some(Proof::Win(turns)));
        Some(Decision {
            turn,
            analysis: Some(Analysis { candidates: vec![candidate], playouts: 0 }),
        })
    }

    /// Follows a proved win with the solver's other wins, up to `top` in all. A search stops at its
    /// first proof, so the tree knows of no others.
    pub(super) fn add_other_wins(
        &mut self,
        game: &Game,
        wins: &mut Vec<Candidate>,
        top: usize,
        budget: Budget,
    ) {
        if !matches!(wins.first().and_then(|best| best.forced), Some(Proof::Win(2..))) {
            return;
        }
        wins.truncate(1);
        let (solver, effort) = (self.explorers[0].solver(), follow_up_effort(budget));
        let (mut position, mut known) = (Position::new(game), vec![wins[0].line[0].clone()]);
        let mut seen = vec![symmetry::canonical(game.board(), &known[0])];
        let mut most_turns = 2;
        // The shortest wins come first.
        while wins.len() < top && most_turns <= LONGEST_OTHER_WIN {
            let Some(win) = solver.solve_otherwise(&mut position, effort, most_turns, &known)
            else {
                most_turns += 1 + most_turns / 4;
                continue;
            };
            known.push(win.turn.clone());
            let shape = symmetry::canonical(game.board(), &win.turn);
            if !seen.contains(&shape) {
                seen.push(shape);
                wins.push(Candidate::unsearched(win.turn, Some(Proof::Win(win.turns))));
            }
        }
    }

    /// Extends a line, if it is forced, to the winning six.
    pub(super) fn finish_line(&mut self, game: &Game, best: &mut Candidate, budget: Budget) {
        let (winner, turns) = match best.forced {
            Some(Proof::Win(turns)) => (game.mover(), turns),
            Some(Proof::Loss(turns)) => (!game.mover(), turns),
            _ => return,
        };
        let solver = self.explorers[0].solver();
        line::play_out(solver, game, &mut best.line, winner, turns, follow_up_effort(budget));
    }
}

/// Asks the referee, since a six made earlier in this turn is not among the position's windows.
fn win_with_last_stone(game: &Game) -> Option<Turn> {
    let mut cells = game.board().empty().into_iter().filter(|_| game.stones_left() == 1);
    cells
        .find(|&cell| game.judge(&[cell]) == Some(Verdict::Win))
        .map(|cell| Turn::from_iter([cell]))
}

fn follow_up_effort(budget: Budget) -> Effort {
    Effort { nodes: FOLLOW_UP_NODES, budget }
}
