//! The tic-tac-toe player: the tree search, and among proven draws the move that sets most traps.

use std::collections::HashMap;
use std::slice;

use super::explorer::TicTacToe;
use super::position::Position;
use crate::base::budget::Budget;
use crate::inarow::player::{Analysis, Candidate, Decision, Player, decide, ranking};
use crate::inarow::rules::{Cell, Game, Turn};
use crate::inarow::search::{Explorer, Proof, Tree, TreeTuning};

/// Playouts on one thread before the others start. They settle a small board, and give a value to
/// a forced move, on which the search itself spends nothing.
const GLANCE: u64 = 300;
/// How many of the opponent's turns ahead its mistakes are counted.
const TRAP_TURNS: u32 = 2;
/// The effort for choosing among draws, which is never worth a long wait.
const TRAP_PLAYOUTS: u64 = 30_000;

pub struct TicTacToePlayer {
    tree: Tree,
    threads: usize,
}

impl TicTacToePlayer {
    pub fn new(threads: usize, memory_mb: usize, tuning: TreeTuning) -> Self {
        Self { tree: Tree::new(memory_mb, tuning), threads: threads.max(1) }
    }
}

impl Player for TicTacToePlayer {
    fn choose(&mut self, game: &Game, budget: Budget) -> Decision {
        self.tree.turn_to(game.board());
        let explorer = TicTacToe::new(Position::new(game));
        let mut explorers = vec![explorer.clone(); self.threads];
        let mut finder = TrapFinder::new(&self.tree, explorer, budget);
        finder.prove(&[], GLANCE);
        let Decision { mut turn, analysis } =
            decide::decide(&self.tree, &mut explorers, game, budget.less(finder.playouts), None);
        let mut analysis = analysis.unwrap_or_default();
        finder.playouts += analysis.playouts;
        if let Some(trap) = finder.best_trap() {
            turn = Turn::from_iter([trap]);
            promote(&mut analysis, &turn);
        }
        if let Some(best) = analysis.candidates.first_mut() {
            finish_line(game, best, &mut explorers[0], budget);
        }
        analysis.playouts = finder.playouts;
        Decision { turn, analysis: Some(analysis) }
    }

    fn ponder(&mut self, game: &Game, budget: Budget) {
        self.choose(game, budget);
    }

    fn analyze(&mut self, game: &Game, budget: Budget, top: usize) -> Analysis {
        self.tree.step_back_to(game.board());
        let chosen = self.choose(game, ranking::for_the_best(budget, top)).analysis;
        let mut explorers = vec![TicTacToe::new(Position::new(game)); self.threads];
        let chosen = chosen.unwrap_or_default();
        let mut analysis = ranking::rank(&self.tree, &mut explorers, game, budget, top, chosen);
        for candidate in &mut analysis.candidates {
            finish_line(game, candidate, &mut explorers[0], budget);
        }
        analysis
    }
}

/// Extends a forced win past the tree, where the solver proved it, to the winning stone.
fn finish_line(game: &Game, best: &mut Candidate, explorer: &mut TicTacToe, budget: Budget) {
    let winner = match best.forced {
        Some(Proof::Win(_)) => game.mover(),
        Some(Proof::Loss(_)) => !game.mover(),
        _ => return,
    };
    let mut end = game.clone();
    explorer.rewind();
    let mut known = std::mem::take(&mut best.line).into_iter().flatten();
    while end.outcome().is_none() {
        let next = known.next().or_else(|| match end.mover() == winner {
            _ if budget.is_spent(0) => None,
            true => explorer.solve(u32::MAX)?.turn.first().copied(),
            false => explorer.moves().into_iter().next(),
        });
        let Some(cell) = next.filter(|&cell| end.play_stone(cell).is_ok()) else { return };
        explorer.play(cell);
        best.line.push(Turn::from_iter([cell]));
    }
}

/// Puts the drawing move `turn` first.
fn promote(analysis: &mut Analysis, turn: &Turn) {
    let candidates = &mut analysis.candidates;
    let chosen = match candidates.iter().position(|it| it.line.first() == Some(turn)) {
        Some(index) => candidates.remove(index),
        None => Candidate::unsearched(turn.clone(), Some(Proof::Draw)),
    };
    candidates.insert(0, chosen);
}

/// Finds the drawing move that sets most traps, by asking the tree search for the results of
/// positions a few stones on.
struct TrapFinder<'a> {
    tree: &'a Tree,
    explorer: TicTacToe,
    budget: Budget<'a>,
    playouts: u64,
    /// By a position's key and the turns counted from it.
    trap_chances: HashMap<(u64, u32), f64>,
}

impl<'a> TrapFinder<'a> {
    fn new(tree: &'a Tree, explorer: TicTacToe, budget: Budget<'a>) -> Self {
        Self { tree, explorer, budget, playouts: 0, trap_chances: HashMap::new() }
    }

    /// In a proven draw, the safe move after which an opponent playing at random most often goes
    /// wrong. It looks as many turns ahead as the budget allows.
    fn best_trap(&mut self) -> Option<Cell> {
        self.tree.proof(self.go_to(&[]).key()).filter(|&proof| proof == Proof::Draw)?;
        let limit = self.playouts + TRAP_PLAYOUTS;
        let traps = (1..=TRAP_TURNS).map_while(|turns| self.trap(&mut Vec::new(), turns, limit));
        traps.last()?.map(|(cell, _)| cell)
    }

    /// Our best safe move after `stones`, with its chance. `None` once the effort is spent.
    fn trap(
        &mut self,
        stones: &mut Vec<Cell>,
        turns: u32,
        limit: u64,
    ) -> Option<Option<(Cell, f64)>> {
        self.go_to(stones);
        let mut best: Option<(Cell, f64)> = None;
        for cell in self.explorer.moves() {
            stones.push(cell);
            if self.prove(stones, limit)? == Proof::Draw {
                let chance = self.chance_of_mistake(stones, turns, limit)?;
                best = best.filter(|best| best.1 >= chance).or(Some((cell, chance)));
            }
            stones.pop();
        }
        Some(best)
    }

    /// How likely the opponent, to move in a drawn position, is to lose it within `turns` turns.
    fn chance_of_mistake(&mut self, stones: &mut Vec<Cell>, turns: u32, limit: u64) -> Option<f64> {
        let position = self.go_to(stones);
        let (key, replies) = ((position.key(), turns), position.empty());
        if let Some(&known) = self.trap_chances.get(&key) {
            return Some(known);
        }
        let mut chance = 0.0;
        for reply in replies {
            stones.push(reply);
            let mistake = match self.prove(stones, limit)? {
                Proof::Win(_) => 1.0,
                _ if turns > 1 => self.trap(stones, turns - 1, limit)?.map_or(0.0, |best| best.1),
                _ => 0.0,
            };
            chance += mistake / replies.len() as f64;
            stones.pop();
        }
        self.trap_chances.insert(key, chance);
        Some(chance)
    }

    /// The result for whoever moves after `stones`, unless the playouts reach `limit` first.
    fn prove(&mut self, stones: &[Cell], limit: u64) -> Option<Proof> {
        let key = self.go_to(stones).key();
        loop {
            if self.playouts >= limit || self.budget.is_spent(self.playouts) {
                return None;
            }
            if let Some(proof) = self.tree.proof(key) {
                return Some(proof);
            }
            let explorers = slice::from_mut(&mut self.explorer);
            self.playouts += self.tree.search(explorers, stones, Budget::playouts(1));
        }
    }

    fn go_to(&mut self, stones: &[Cell]) -> &Position {
        self.explorer.go_to(stones);
        self.explorer.position()
    }
}
