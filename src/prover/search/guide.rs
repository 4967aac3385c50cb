//! What steers the search. Nothing that a guide says is trusted: its wins are rebuilt as lemmas.

use std::sync::Arc;

use super::listing::Ranking;
use crate::base::budget::Budget;
use crate::base::math;
use crate::connect6::Evaluator;
use crate::connect6::moves::holding_stones;
use crate::connect6::net::Network;
use crate::connect6::position::Position;
use crate::connect6::solver::{Effort, Solver, Win};
use crate::inarow::rules::{Cell, CellSet, Color, Kind, Turn};
use crate::inarow::search::{Rated, stone_key};
use crate::proof::Goal;
use crate::prover::lemmas::{self, Claim, Draft, Fact, Spot};

/// Work is counted in nodes of the threat solver. An evaluation takes about this many.
pub const EVALUATION: u64 = 16;
/// How much the policy counts in the order of the solver's first attacks.
const HINT_WEIGHT: f32 = 100.0;
/// The nodes for finding again a part of a win that the solver has not listed.
const RETRY_NODES: u64 = 2000;
/// The nodes for each try at a shorter win.
const SHORTENING_NODES: u64 = 10_000;

/// A guess at a position.
#[derive(Clone, Copy)]
pub struct Opinion {
    /// The log-odds against the attacker.
    pub doubt: f32,
    /// The chance that the threat solver finds the mover a win.
    pub tactics: f32,
}

/// One thread's guide to one claim.
pub struct Guide {
    claim: Arc<Claim>,
    /// Only for a claim of a win at Connect6, since they know of nothing else.
    advisers: Option<Advisers>,
    /// The policy of the last opinion.
    pub rated: Vec<Rated>,
    /// The work that this guide has done, in nodes of the threat solver.
    pub work: u64,
}

/// The playing engine's network and threat solver.
struct Advisers {
    network: Network,
    solver: Solver,
    root: Position,
}

impl Guide {
    pub fn new(claim: &Arc<Claim>, network: &Network) -> Self {
        let is_known = claim.game.variant().kind() == Kind::Connect6 && claim.goal == Goal::Win;
        let advisers = is_known.then(|| {
            let (network, root) = (network.clone(), Position::new(&claim.game));
            Advisers { network, solver: Solver::new(), root }
        });
        Self { claim: Arc::clone(claim), advisers, rated: Vec::new(), work: 0 }
    }

    /// Judges the position in which `mover` has played the stone `first`, if any, of its turn.
    pub fn opinion(&mut self, spot: &Spot, mover: Color, first: Option<Cell>) -> Opinion {
        self.work += EVALUATION;
        self.rated.clear();
        let Some(advisers) = &mut self.advisers else {
            return self.weigh_windows(spot, mover, first);
        };
        let mut position = advisers.position(&self.claim, spot, mover);
        first.into_iter().for_each(|cell| position.play(cell));
        let judged =
            advisers.network.evaluate(&position, holding_stones(&position), &mut self.rated);
        let odds = math::ln((1.0 - judged.value + 1e-5) / (1.0 + judged.value + 1e-5));
        Opinion {
            doubt: if mover == self.claim.attacker { odds } else { -odds },
            tactics: judged.tactics,
        }
    }

    /// Ranks `cells` as the second stone of `mover`'s turn, after `first`.
    pub fn rank_seconds(
        &mut self,
        spot: &Spot,
        mover: Color,
        first: Cell,
        cells: CellSet,
    ) -> Ranking {
        self.opinion(spot, mover, Some(first));
        Ranking::new(cells, &self.rated)
    }

    /// Stands in for the network. A cell is rated by the windows through it, and each stone in a
    /// window makes that weigh four times as much.
    fn weigh_windows(&mut self, spot: &Spot, mover: Color, first: Option<Cell>) -> Opinion {
        let (claim, mut view) = (&*self.claim, self.claim.view(spot));
        first.into_iter().for_each(|cell| view.board.place(mover, cell));
        let (mut weights, mut sums) = ([1.0_f32; Cell::SLOTS], [1.0_f32; 2]);
        for color in Color::ALL {
            let is_beside_the_point = claim.goal == Goal::Hold && color == claim.attacker;
            view.windows(color, |line, gaps| {
                let weight = (1 << (12 - 2 * gaps.count_ones())) as f32;
                let weight = if is_beside_the_point { weight / 4.0 } else { weight };
                sums[usize::from(color == claim.attacker)] += weight;
                line.cells(gaps).for_each(|cell| weights[cell.index()] += weight);
            });
        }
        let rate = |cell: Cell| Rated { cell, logit: 3.0 * math::ln(weights[cell.index()]) };
        self.rated.extend(view.board.empty().into_iter().map(rate));
        let doubt = match claim.goal {
            Goal::Win => math::ln(sums[0] / sums[1]).clamp(-2.0, 2.0) - 3.0,
            Goal::Hold => math::ln(1.0 + view.potential(!claim.attacker) as f32) - 5.0,
        };
        Opinion { doubt, tactics: 0.0 }
    }

    /// The attacker's win by double threats. With `is_guided`, the policy of the last opinion
    /// orders the attacks, so that opinion must be of this spot.
    pub fn forced_win(
        &mut self,
        spot: &Spot,
        effort: Effort,
        is_guided: bool,
    ) -> Option<Arc<Fact>> {
        let advisers = self.advisers.as_mut().filter(|_| effort.nodes > 0)?;
        let mut position = advisers.position(&self.claim, spot, self.claim.attacker);
        let (before, policy) =
            (advisers.solver.nodes(), if is_guided { &self.rated[..] } else { &[] });
        advisers.solver.take_wins();
        let mut win = advisers.solver.solve_guided(&mut position, effort, policy, HINT_WEIGHT).ok();
        // People ask for the shortest win.
        if self.claim.is_root(spot) {
            let effort = Effort { nodes: SHORTENING_NODES, ..effort };
            win = win.map(|win| advisers.solver.shorten(&mut position, win, effort));
        }
        self.rebuild(spot, win, before, effort.budget)
    }

    /// A win by double threats at the root, in `turns` at most, with none of the `known` first turns.
    pub fn other_win(&mut self, known: &[Turn], turns: u8, budget: Budget) -> Option<Arc<Fact>> {
        let advisers = self.advisers.as_mut().filter(|_| turns > 1)?;
        let (before, effort) =
            (advisers.solver.nodes(), Effort { nodes: SHORTENING_NODES, budget });
        let win = advisers.solver.solve_otherwise(&mut advisers.root.clone(), effort, turns, known);
        self.rebuild(&self.claim.root(), win, before, budget)
    }

    /// Makes the solver's `win` a fact, and counts the work since it had searched `before` nodes.
    fn rebuild(
        &mut self,
        spot: &Spot,
        win: Option<Win>,
        before: u64,
        budget: Budget,
    ) -> Option<Arc<Fact>> {
        let advisers = self.advisers.as_mut()?;
        let wins = advisers.solver.take_wins();
        let mut rebuilder = Rebuilder { claim: &self.claim, advisers, wins, budget, lemmas: 0 };
        let fact = win.and_then(|win| rebuilder.after(spot, &win.turn));
        let work = 2 + 2 * rebuilder.lemmas + rebuilder.advisers.solver.nodes() - before;
        self.work += work;
        fact.map(|fact| Arc::new(Fact { work, ..Arc::unwrap_or_clone(fact) }))
    }

    /// Whether the defender, who is to move, wins by double threats.
    pub fn defender_wins(&mut self, spot: &Spot, effort: Effort) -> bool {
        let Some(advisers) = self.advisers.as_mut().filter(|_| effort.nodes > 0) else {
            return false;
        };
        let mut position = advisers.position(&self.claim, spot, !self.claim.attacker);
        let before = advisers.solver.nodes();
        let win = advisers.solver.solve_guided(&mut position, effort, &self.rated, HINT_WEIGHT);
        self.work += 2 + advisers.solver.nodes() - before;
        win.is_ok()
    }
}

impl Advisers {
    fn position(&self, claim: &Claim, spot: &Spot, mover: Color) -> Position {
        let mut position = self.root.clone();
        for (color, stones) in [(claim.attacker, spot.attackers), (!claim.attacker, spot.defenders)]
        {
            for cell in stones & self.root.empty() {
                let _ = position.place(color, cell);
            }
        }
        if !claim.is_root(spot) {
            position.end_turn();
        }
        if position.mover() != mover {
            position.end_turn();
        }
        position
    }
}

/// Turns the attacks that won in the solver's search into lemmas.
struct Rebuilder<'a> {
    claim: &'a Claim,
    advisers: &'a mut Advisers,
    wins: Vec<(u64, Turn)>,
    budget: Budget<'a>,
    lemmas: u64,
}

impl Rebuilder<'_> {
    fn after(&mut self, spot: &Spot, attack: &Turn) -> Option<Arc<Fact>> {
        self.lemmas += 1;
        let (claim, attack) = (self.claim, lemmas::turn(lemmas::pair(attack)));
        let mut draft = Draft::new(claim, spot, &attack)?;
        if !draft.open.is_forced()
            || self.lemmas.is_multiple_of(256) && self.budget.is_out_of_time()
        {
            return None;
        }
        let spot = draft.spot;
        let after = |stones: &[Cell]| claim.after(&spot, !claim.attacker, stones);
        // The solver often gives the defender every blocking stone at once. If the attack still
        // wins then, one case answers all the defences.
        if draft.open.len() > 1 {
            let all = after(&Vec::from_iter(draft.open.firsts()));
            if let Some(fact) = self.listed(&all).and_then(|attack| self.after(&all, &attack)) {
                draft.add(&fact);
            }
        }
        for pair in draft.open.each().clone() {
            if draft.open.contains(pair) && !draft.excuse(claim, pair) {
                let next = after(&pair);
                let attack = self.listed(&next).or_else(|| self.found(&next))?;
                draft.add(&self.after(&next, &attack)?);
            }
        }
        draft.finish(claim, 0).map(Arc::new)
    }

    /// The attack that has already won here in the solver's search.
    fn listed(&self, spot: &Spot) -> Option<Turn> {
        let (root, attacker) = (&self.advisers.root, self.claim.attacker);
        let added = [(attacker, spot.attackers), (!attacker, spot.defenders)].into_iter();
        let keys = added.flat_map(|(color, cells)| {
            (cells & root.empty()).into_iter().map(move |it| stone_key(color, it))
        });
        let key = keys.fold(root.stones_key(), |key, stone| key ^ stone);
        self.wins.iter().rfind(|win| win.0 == key).map(|win| win.1.clone())
    }

    /// The attack that a new, short search finds here.
    fn found(&mut self, spot: &Spot) -> Option<Turn> {
        let mut position = self.advisers.position(self.claim, spot, self.claim.attacker);
        let effort = Effort { nodes: RETRY_NODES, budget: self.budget };
        let win = self.advisers.solver.solve(&mut position, effort);
        self.wins.append(&mut self.advisers.solver.take_wins());
        win.map(|win| win.turn)
    }
}
