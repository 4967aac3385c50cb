//! Ranks the best turns of a position, for any game.
//!
//! A search for one turn to play hardly looks at the others, so they get searches of their own.

use std::collections::{BinaryHeap, HashSet};

use super::analysis::{Analysis, Candidate};
use super::decide::{choices_after, line_from};
use crate::base::budget::Budget;
use crate::base::math;
use crate::inarow::rules::{Cell, Game, Outcome, Turn};
use crate::inarow::search::{Explorer, Proof, Tree};
use crate::inarow::symmetry;

/// The weights, beside a visit, of a stone that is not rated and of one that loses.
const UNRATED: f32 = 1e-6;
const LOSING: f32 = 1e-12;
/// Once the best turn is proved, the others are of little interest.
const PLAYOUTS_BESIDE_A_PROOF: u64 = 1000;
/// A proof ends the search before it has ranked the other turns, so more are weighed than wanted.
const TRIES_BESIDE_A_PROOF: usize = 4;
const PLAYOUTS_TO_CATCH_UP: u64 = 16;

/// The part of `budget` for finding the best turn, when `top` are wanted.
pub fn for_the_best(budget: Budget, top: usize) -> Budget {
    Budget { target: None, ..if top > 1 { budget.share(2) } else { budget } }
}

/// Searches on behind the first of `chosen`, which was forced and so got no more than a glance.
pub fn deepen<E: Explorer>(
    tree: &Tree,
    explorers: &mut [E],
    game: &Game,
    budget: Budget,
    mut chosen: Analysis,
) -> Analysis {
    if let Some(best) = chosen.candidates.first_mut().filter(|best| is_open(best)) {
        let spent;
        (*best, spent) = weigh(tree, explorers, game, &best.line[0], budget.less(chosen.playouts));
        chosen.playouts += spent;
    }
    chosen
}

/// Adds the next best turns to the first of `chosen` and to its other proved wins, with what is left of the budget.
pub fn rank<E: Explorer>(
    tree: &Tree,
    explorers: &mut [E],
    game: &Game,
    budget: Budget,
    top: usize,
    chosen: Analysis,
) -> Analysis {
    let Analysis { mut candidates, mut playouts } = chosen;
    let is_won = |it: &&Candidate| matches!(it.forced, Some(Proof::Win(_)));
    candidates.truncate(candidates.iter().take_while(is_won).count().max(1).min(top));
    let Some(best) = candidates.first().cloned() else { return Analysis { candidates, playouts } };
    let tries = if best.forced.is_some() { TRIES_BESIDE_A_PROOF } else { 1 };
    let count = (top - candidates.len()).saturating_mul(tries);
    let turns = next_best_turns(tree, &mut explorers[0], game, &candidates, count);
    for (done, turn) in turns.iter().enumerate() {
        let mut share = budget.less(playouts).share((turns.len() - done) as u32);
        if best.forced.is_some() {
            share.playouts = Some(share.playouts.unwrap_or(u64::MAX).min(PLAYOUTS_BESIDE_A_PROOF));
        }
        let (candidate, spent) = weigh(tree, explorers, game, turn, share);
        candidates.push(candidate);
        playouts += spent;
    }
    candidates.sort_by(|a, b| merit(b).partial_cmp(&merit(a)).unwrap_or(std::cmp::Ordering::Equal));
    candidates.truncate(top);
    // A turn that no search reached is taken to be no better than those that one did.
    let least = candidates.iter().filter(|it| is_open(it) && it.visits > 0).map(|it| it.win_chance);
    let least = least.fold(best.win_chance, f32::min);
    candidates
        .iter_mut()
        .filter(|it| is_open(it) && it.visits == 0)
        .for_each(|it| it.win_chance = least);
    // The first turn's result is read as the position's, which is lost only once every turn is.
    if matches!(candidates[0].forced, Some(Proof::Loss(_))) && !is_proved(tree, &mut explorers[..1])
    {
        candidates[0].forced = None;
    }
    Analysis { candidates, playouts }
}

/// Whether the root is proved, once a few playouts have carried up what was proved below it.
fn is_proved<E: Explorer>(tree: &Tree, explorers: &mut [E]) -> bool {
    tree.search(explorers, &[], Budget::playouts(PLAYOUTS_TO_CATCH_UP));
    explorers[0].rewind();
    tree.proof(explorers[0].key()).is_some()
}

fn is_open(candidate: &Candidate) -> bool {
    candidate.forced.is_none()
}

fn merit(candidate: &Candidate) -> (i32, f32) {
    match candidate.forced {
        Some(proof) => (2 * proof.merit(), candidate.win_chance),
        None if candidate.visits == 0 => (-1, 0.0),
        None => (0, candidate.win_chance),
    }
}

/// Searches the position after `turn`. Also returns the playouts made.
pub fn weigh<E: Explorer>(
    tree: &Tree,
    explorers: &mut [E],
    game: &Game,
    turn: &Turn,
    budget: Budget,
) -> (Candidate, u64) {
    let mut after = game.clone();
    if let Some(outcome) = after.play_turn(turn).ok().and(after.outcome()) {
        let proof = match outcome {
            Outcome::Won(winner) if winner == game.mover() => Proof::Win(1),
            Outcome::Won(_) => Proof::Loss(0),
            Outcome::Draw => Proof::Draw,
        };
        return (Candidate::unsearched(turn.clone(), Some(proof)), 0);
    }
    // A search stops at once where the reply is forced, so it is asked again.
    explorers[0].go_to(turn);
    let (key, mut playouts) = (explorers[0].key(), 0);
    while !budget.is_spent(playouts) && tree.proof(key).is_none() {
        playouts += tree.search(explorers, turn, budget.less(playouts));
    }
    let Some(reply) = tree.summary(key) else {
        return (Candidate::unsearched(turn.clone(), None), playouts);
    };
    let candidate = Candidate {
        line: line_from(tree, &mut explorers[0], game, turn.clone()),
        win_chance: (1.0 - reply.value) / 2.0,
        draw_chance: reply.draw,
        visits: reply.visits + 1,
        forced: reply.proof.map(Proof::for_previous_mover),
    };
    (candidate, playouts)
}

/// The `count` likeliest turns besides the `listed` ones, by the visits and then by the policy.
fn next_best_turns(
    tree: &Tree,
    explorer: &mut impl Explorer,
    game: &Game,
    listed: &[Candidate],
    count: usize,
) -> Vec<Turn> {
    let mut seen: HashSet<_> =
        listed.iter().map(|it| symmetry::canonical(game.board(), &it.line[0])).collect();
    // Positive floats sort as their bits do. A turn is never likelier than its first stone.
    let (mut open, mut turns) = (BinaryHeap::from([(1f64.to_bits(), Turn::new())]), Vec::new());
    while let Some((chance, turn)) = open.pop().filter(|_| turns.len() < count) {
        if turn.len() < game.stones_left() {
            open.extend(chances(tree, explorer, game, &turn).into_iter().map(|(cell, share)| {
                let longer = turn.iter().copied().chain([cell]).collect();
                ((f64::from_bits(chance) * f64::from(share)).to_bits(), longer)
            }));
        } else if seen.insert(symmetry::canonical(game.board(), &turn)) {
            turns.push(turn);
        }
    }
    turns
}

/// Every cell that can follow `begun`, with its share of the search's favour.
fn chances(
    tree: &Tree,
    explorer: &mut impl Explorer,
    game: &Game,
    begun: &[Cell],
) -> Vec<(Cell, f32)> {
    let choices = choices_after(tree, explorer, begun);
    let (moves, mut rated) = (explorer.moves(), Vec::new());
    explorer.evaluate(moves, &mut rated);
    let mut weights = [LOSING; Cell::SLOTS];
    moves.into_iter().for_each(|cell| weights[cell.index()] = UNRATED);
    let top = rated.iter().map(|it| it.logit).fold(f32::MIN, f32::max);
    rated.iter().for_each(|it| weights[it.cell.index()] += math::exp(it.logit - top));
    for choice in &choices {
        let is_lost = matches!(choice.proof, Some(Proof::Loss(_)));
        let weight = &mut weights[choice.cell.index()];
        *weight = (*weight + choice.visits as f32) * if is_lost { LOSING / UNRATED } else { 1.0 };
    }
    let cells = game.board().empty() - begun.iter().copied().collect();
    let weight = |cell: Cell| {
        let wins = game
            .judge(&[begun, &[cell]].concat())
            .is_some_and(|it| it.winner(game.mover()) == game.mover());
        (cell, if wins { 1.0 / LOSING } else { weights[cell.index()] })
    };
    let weighted: Vec<_> = cells.into_iter().map(weight).collect();
    let total: f32 = weighted.iter().map(|(_, weight)| weight).sum();
    weighted.into_iter().map(|(cell, weight)| (cell, weight / total)).collect()
}
