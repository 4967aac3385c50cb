//! The Connect6 player: the urgent rules, then the solver, then the tree search.

use std::cmp::Reverse;
use std::time::Instant;

use super::{Analysis, Candidate, Decision, Forced, Player, reading};
use crate::budget::Budget;
use crate::connect6::Evaluator;
use crate::connect6::explorer::Connect6;
use crate::connect6::moves::{last_resort, only_turn};
use crate::connect6::position::Position;
use crate::connect6::solver::{Effort, play_out};
use crate::rules::{Board, Game, RuleSet, Turn, Variant, Verdict};
use crate::search::Tree;
use crate::tuning::Tuning;

/// About how many solver nodes cost as much as a playout.
const NODES_A_PLAYOUT: f32 = 10.0;
const LEAST_ROOT_NODES: u64 = 200;
/// The effort of each try at shortening a win or at following it to its end.
const FOLLOW_UP_NODES: u64 = 10_000;
/// In a lost position, how many choices for each stone are measured, and with what effort.
const RESISTING_STONES: usize = 5;
const RESISTANCE_NODES: u64 = 2000;

/// Searches with evaluator `E`, one copy a thread.
pub struct Connect6Player<E> {
    tree: Tree,
    explorers: Vec<Connect6<E>>,
    tuning: Tuning,
    /// The board of the last search. The tree is kept only for boards that follow from it.
    searched: Board,
}

impl<E: Evaluator> Connect6Player<E> {
    pub fn new(evaluator: &E, threads: usize, memory_mb: usize, tuning: Tuning) -> Self {
        let game = Game::new(Variant::full_connect6(RuleSet::default()));
        let position = Position::new(&game);
        let explorer = |_| Connect6::new(&position, evaluator.clone(), tuning);
        Self {
            explorers: (0..threads.max(1)).map(explorer).collect(),
            tree: Tree::new(memory_mb, tuning),
            tuning,
            searched: game.board().clone(),
        }
    }

    /// Searches for one stone alone, and returns the choices, the best first.
    #[cfg(feature = "train")]
    pub fn weigh_stones(&mut self, game: &Game, budget: Budget) -> Vec<crate::search::Choice> {
        self.start(game, &Position::new(game), budget);
        self.tree.search(&mut self.explorers, &[], budget);
        reading::choices_after(&self.tree, &mut self.explorers[0], &[])
    }

    fn start(&mut self, game: &Game, position: &Position, budget: Budget) {
        if !game.board().follows(&self.searched) || self.tuning.tree_reuse == 0.0 {
            self.tree.clear();
            self.explorers.iter_mut().for_each(|explorer| explorer.solver().forget());
        }
        self.searched.clone_from(game.board());
        self.explorers.iter_mut().for_each(|explorer| explorer.start(position, budget.deadline()));
    }

    fn root_effort(&self, budget: Budget) -> Effort {
        let share = self.tuning.root_solver_share;
        match budget {
            Budget::Until(deadline) => {
                let now = Instant::now();
                let time = deadline.saturating_duration_since(now).mul_f32(share);
                Effort { nodes: u64::MAX, deadline: Some(now + time) }
            }
            Budget::Playouts(playouts) => {
                let nodes = (playouts as f32 * NODES_A_PLAYOUT * share) as u64;
                Effort { nodes: nodes.max(LEAST_ROOT_NODES), deadline: None }
            }
        }
    }

    fn forced_win(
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
                (win.turn, win.turns.into())
            }
        };
        let forced = Some(Forced::Win { turns });
        let candidate = Candidate { line: vec![turn.clone()], win_chance: 1.0, visits: 0, forced };
        Some(Decision {
            turn,
            analysis: Some(Analysis { candidates: vec![candidate], playouts: 0 }),
        })
    }

    fn search(&mut self, game: &Game, position: &Position, budget: Budget) -> Decision {
        // The only turn that holds needs no thought, but a glance gives it a value.
        const GLANCE: Budget = Budget::Playouts(16);
        let budget = if only_turn(position).is_some() { GLANCE } else { budget };
        let mut decision = reading::decide(&self.tree, &mut self.explorers, game, budget);
        if decision.turn.len() < game.stones_left() {
            decision.turn = last_resort(position, &decision.turn);
            let forced = Some(Forced::Loss { turns: 1 });
            let candidate =
                Candidate { line: vec![decision.turn.clone()], win_chance: 0.0, visits: 0, forced };
            decision.analysis.get_or_insert_default().candidates = vec![candidate];
        } else if let Some(best) =
            decision.analysis.as_mut().and_then(|it| it.candidates.first_mut())
            && matches!(best.forced, Some(Forced::Loss { .. }))
            && let Some((turn, turns)) = self.longest_resistance(position, budget)
        {
            if turn.iter().any(|cell| !decision.turn.contains(cell)) {
                best.line = vec![turn.clone()];
                decision.turn = turn;
            }
            best.forced = turns.map(|turns| Forced::Loss { turns: turns.into() }).or(best.forced);
        }
        decision
    }

    /// The tree's proofs are not the shortest, so the solver measures the turns that took longest
    /// to refute. Gives the best with its length, or with none if double threats do not beat it.
    fn longest_resistance(
        &mut self,
        position: &Position,
        budget: Budget,
    ) -> Option<(Turn, Option<u8>)> {
        let explorer = &mut self.explorers[0];
        let mut turns = vec![Turn::new()];
        for _ in 0..position.stones_left() {
            let extended = |begun: Turn| {
                let mut choices = reading::choices_after(&self.tree, explorer, &begun);
                choices.sort_by_key(|choice| Reverse(choice.visits));
                let toughest = choices.into_iter().take(RESISTING_STONES);
                toughest.map(move |choice| begun.iter().copied().chain([choice.cell]).collect())
            };
            turns = turns.into_iter().flat_map(extended).collect();
        }
        let (solver, mut longest) = (explorer.solver(), None::<(Turn, Option<u8>)>);
        let effort = Effort { nodes: RESISTANCE_NODES, deadline: budget.deadline() };
        for turn in turns {
            let mut after = position.clone();
            turn.iter().for_each(|&cell| after.play(cell));
            let length = solver
                .solve(&mut after, effort)
                .map(|win| solver.shorten(&mut after, win, effort).turns);
            if budget.is_spent(0) {
                break;
            }
            if length.is_none() {
                return Some((turn, None));
            }
            if longest.as_ref().is_none_or(|(_, most)| length > *most) {
                longest = Some((turn, length));
            }
        }
        longest
    }

    /// Extends the best line, if it is forced, to the winning six.
    fn finish_line(&mut self, game: &Game, best: &mut Candidate, budget: Budget) {
        let (winner, turns) = match best.forced {
            Some(Forced::Win { turns }) => (game.mover(), turns),
            Some(Forced::Loss { turns }) => (!game.mover(), turns),
            _ => return,
        };
        let solver = self.explorers[0].solver();
        play_out(solver, game, &mut best.line, winner, turns as u8, follow_up_effort(budget));
    }
}

impl<E: Evaluator> Player for Connect6Player<E> {
    fn choose(&mut self, game: &Game, budget: Budget) -> Decision {
        let mut position = Position::new(game);
        self.start(game, &position, budget);
        let mut decision = self
            .forced_win(game, &mut position, budget)
            .unwrap_or_else(|| self.search(game, &position, budget));
        if let Some(best) = decision.analysis.as_mut().and_then(|it| it.candidates.first_mut()) {
            self.finish_line(game, best, budget);
        }
        decision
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
    Effort { nodes: FOLLOW_UP_NODES, deadline: budget.deadline() }
}
