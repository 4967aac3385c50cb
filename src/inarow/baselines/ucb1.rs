//! The textbook tree search, UCB1 with random rollouts, as a baseline to measure against.

use std::iter;

use rand::Rng;
use rand::seq::IteratorRandom;

use crate::base::budget::Budget;
use crate::base::math;
use crate::base::random::{self, Random};
use crate::inarow::player::{Decision, Player};
use crate::inarow::rules::{Board, Cell, CellSet, Color, Game, Kind, Outcome, Turn, Verdict};

/// The effort in tic-tac-toe when the settings give none. Connect6 uses the whole clock.
const TICTACTOE_ITERATIONS: u64 = 1000;
/// The root is nobody's child or sibling, so its index also means "none".
const ROOT: usize = 0;

/// Searches one stone a ply on one thread, and starts afresh each turn.
pub struct Ucb1Player {
    random: Random,
    /// Allocated once. When it is full, rollouts go on from the leaves that it has.
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, Default)]
struct Node {
    cell: Cell,
    first_child: u32,
    next_sibling: u32,
    visits: u32,
    /// Two a win and one a draw, for the side that played `cell`.
    points: u64,
}

impl Ucb1Player {
    pub fn new(seed: u64, memory_mb: usize) -> Self {
        let mut nodes = Vec::new();
        let mut count = (memory_mb.saturating_mul(1 << 20) / size_of::<Node>()).min(1 << 30);
        while nodes.try_reserve_exact(count).is_err() {
            count /= 2;
        }
        Self { random: random::seeded(seed, 0), nodes }
    }

    fn children(&self, parent: usize) -> impl Iterator<Item = usize> {
        let link = |index: u32| Some(index as usize).filter(|&index| index != ROOT);
        let first = link(self.nodes[parent].first_child);
        iter::successors(first, move |&child| link(self.nodes[child].next_sibling))
    }

    fn iterate(&mut self, mut position: Position) {
        let mut path = vec![(ROOT, !position.mover)];
        let mut node = ROOT;
        while position.outcome.is_none() {
            let Some(child) = self.descend(node, position.board.empty()) else { break };
            path.push((child, position.mover));
            position.play(self.nodes[child].cell);
            if self.nodes[child].visits == 0 {
                break;
            }
            node = child;
        }
        let outcome = position.roll_out(&mut self.random);
        for (node, color) in path {
            self.nodes[node].visits += 1;
            self.nodes[node].points += match outcome {
                Outcome::Won(winner) => 2 * u64::from(winner == color),
                Outcome::Draw => 1,
            };
        }
    }

    /// A new child for a random untried cell, or else the child with the highest upper bound.
    fn descend(&mut self, parent: usize, empty: CellSet) -> Option<usize> {
        let untried = empty - self.children(parent).map(|child| self.nodes[child].cell).collect();
        if !untried.is_empty() && self.nodes.len() < self.nodes.capacity() {
            let cell = untried.into_iter().nth(self.random.random_range(0..untried.len()))?;
            let (child, next_sibling) = (self.nodes.len(), self.nodes[parent].first_child);
            self.nodes.push(Node { cell, next_sibling, ..Node::default() });
            self.nodes[parent].first_child = child as u32;
            return Some(child);
        }
        let log_visits = f64::from(math::ln(self.nodes[parent].visits.max(1) as f32)).max(0.0);
        let bounds = self.children(parent).map(|child| {
            let Node { visits, points, .. } = self.nodes[child];
            let visits = f64::from(visits);
            (points as f64 / 2.0 / visits + (2.0 * log_visits / visits).sqrt(), child)
        });
        bounds.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, child)| child)
    }

    /// The most visited path, completed at random where the tree is too shallow for a turn.
    fn best_turn(&mut self, game: &Game) -> Turn {
        let most_visited = |&parent: &usize| {
            let rank = |&child: &usize| (self.nodes[child].visits, self.nodes[child].points);
            self.children(parent).max_by_key(rank)
        };
        let path = iter::successors(Some(ROOT), most_visited).skip(1).take(game.stones_left());
        let mut turn: Turn = path.map(|node| self.nodes[node].cell).collect();
        let spare = game.board().empty() - turn.iter().copied().collect();
        let missing = game.stones_left() - turn.len();
        turn.extend(spare.into_iter().choose_multiple(&mut self.random, missing));
        turn
    }
}

impl Player for Ucb1Player {
    fn choose(&mut self, game: &Game, budget: Budget) -> Decision {
        let most = match (budget.playouts, game.variant().kind()) {
            (None, Kind::TicTacToe) => TICTACTOE_ITERATIONS,
            _ => u32::MAX.into(),
        };
        self.nodes.clear();
        self.nodes.push(Node::default());
        let root = Position::of(game);
        (0..most)
            .take_while(|&done| !budget.is_spent(done))
            .for_each(|_| self.iterate(root.clone()));
        Decision { turn: self.best_turn(game), analysis: None }
    }
}

/// A game without the history and the checks, which rollouts cannot afford.
#[derive(Clone)]
struct Position {
    board: Board,
    mover: Color,
    turn: Turn,
    stones_left: usize,
    outcome: Option<Outcome>,
}

impl Position {
    fn of(game: &Game) -> Self {
        Self {
            board: game.board().clone(),
            mover: game.mover(),
            turn: game.pending().iter().copied().collect(),
            stones_left: game.stones_left(),
            outcome: game.outcome(),
        }
    }

    fn play(&mut self, cell: Cell) {
        self.board.place(self.mover, cell);
        self.turn.push(cell);
        self.stones_left -= 1;
        let full = self.board.empty().is_empty();
        if self.stones_left > 0 && !full {
            return;
        }
        self.outcome = match self.board.judge(self.mover, &self.turn.take()) {
            Some(Verdict::Win) => Some(Outcome::Won(self.mover)),
            Some(Verdict::Loss) => Some(Outcome::Won(!self.mover)),
            None => full.then_some(Outcome::Draw),
        };
        self.mover = !self.mover;
        self.stones_left = self.board.variant().stones_per_turn();
    }

    fn roll_out(mut self, random: &mut Random) -> Outcome {
        let mut empty: Vec<Cell> = self.board.empty().into_iter().collect();
        loop {
            if let Some(outcome) = self.outcome {
                return outcome;
            }
            self.play(empty.swap_remove(random.random_range(0..empty.len())));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, Instant};

    use super::*;
    use crate::inarow::rules::{RuleSet, Variant};

    fn noughts_and_crosses(stones: &[(usize, usize)]) -> Game {
        let stones: Vec<Cell> = stones.iter().map(|&(x, y)| Cell::new(x, y)).collect();
        Game::from_cells(Variant::tictactoe(3, 3, 3).unwrap(), &[], &stones).unwrap()
    }

    #[test]
    fn finds_the_only_draw_in_its_default_iterations() {
        let mut player = Ucb1Player::new(1, 16);
        let budget = Budget::until(Instant::now() + Duration::from_secs(3600));
        let decision = player.choose(&noughts_and_crosses(&[(0, 0), (2, 0), (1, 1)]), budget);
        assert_eq!(decision.turn[..], [Cell::new(2, 2)]);
        assert_eq!(player.nodes[ROOT].visits, 1000);
    }

    #[test]
    fn searches_on_in_a_full_tree() {
        let mut player = Ucb1Player { random: random::seeded(1, 0), nodes: Vec::with_capacity(50) };
        player.choose(&noughts_and_crosses(&[]), Budget::playouts(3000));
        assert_eq!((player.nodes.capacity(), player.nodes[ROOT].visits), (50, 3000));
    }

    #[test]
    fn plays_legal_turns_with_no_time_and_its_rollouts_follow_the_rules() {
        for (seed, rules) in (0..40).zip(RuleSet::ALL.into_iter().cycle()) {
            let variant = Variant::connect6(8, rules).unwrap();
            let mut game = Game::from_cells(variant, &[Cell::new(3, 3)], &[]).unwrap();
            let mut position = Position::of(&game);
            let mut player = Ucb1Player::new(seed, 1);
            while game.outcome().is_none() {
                let turn = player.choose(&game, Budget::playouts(seed % 3)).turn;
                assert_eq!(turn.len(), game.stones_left());
                game.play_turn(&turn).unwrap();
                turn.iter().for_each(|&cell| position.play(cell));
                assert_eq!(position.outcome, game.outcome());
            }
        }
    }
}
