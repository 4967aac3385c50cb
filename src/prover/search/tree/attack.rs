//! The attacker's node: one turn must be proved, the cheapest.

use std::sync::Arc;

use super::{Edge, Inner, Node, Standing, State, Visitor};
use crate::connect6::solver::Effort;
use crate::inarow::rules::Turn;
use crate::inarow::search::Proof;
use crate::proof::Goal;
use crate::prover::lemmas::{self, Draft, Fact, Pair, Spot, Turns};
use crate::prover::search::guide::{EVALUATION, Guide, Opinion};
use crate::prover::search::listing::Listing;
use crate::prover::search::tuning;

/// The surprise of a turn that the book has proved, which keeps the search on it.
const KNOWN_WIN: f32 = -100.0;
/// The surprise of a turn that has won against another defence.
const SIMILAR_WIN: f32 = 1.0;
/// How many such turns are listed at a time.
const MOST_HINTS: usize = 2;
const MOST_SOLVER_NODES: u64 = 100_000;
/// With more empty cells than this, it is not worth asking whether the attacker can be shut out.
const MOST_CELLS_FOR_NO_HOPE: usize = 100;
/// A refuted attack keeps its edge, so that it is not tried again, if it is among the first
/// `LIKELIEST` or has taken `WORTH_REMEMBERING` work.
const LIKELIEST: usize = 32;
const WORTH_REMEMBERING: u64 = 100 * EVALUATION;
/// When all wins are wanted, one more turn is listed each time that this much work is done.
const WORK_PER_TURN: u64 = 16 * EVALUATION;

pub struct Attack {
    turns: Turns,
    listing: Listing,
    opinion: Opinion,
    /// The work at which the solver and the store are asked again.
    next_look: u64,
}

impl Node {
    /// Visits the attacker's node. With `wants_all` it goes on after a win, and lists turns freely.
    pub fn attack(&self, visitor: &mut Visitor, spot: &Spot, wants_all: bool) -> Standing {
        let (mut node, start) = (self.lock(), visitor.guide.work);
        let Inner { edges, state, work } = &mut *node;
        let attack = match state {
            State::Attack(attack) => attack,
            State::Over(standing) => return standing.clone(),
            _ => match Attack::new(visitor, spot, wants_all) {
                Ok(attack) => {
                    let standing = attack.standing(edges);
                    *state = State::Attack(Box::new(attack));
                    return standing;
                }
                Err(standing) => return node.end(visitor, spot, standing),
            },
        };
        if let Some(fact) = attack.look_again(visitor, spot, edges, *work).filter(|_| !wants_all) {
            return node.end(visitor, spot, Standing::Proved(fact));
        }
        // Unlikely turns must get their share too.
        let wants_new = wants_all && WORK_PER_TURN * (edges.len() as u64) < *work;
        let Some(index) = attack.choose(visitor, spot, edges, wants_new) else {
            return node.end(visitor, spot, Standing::Failed);
        };
        let ((turn, child), before) = (edges[index].enter(), visitor.guide.work);
        drop(node);
        let standing = child.defend(visitor, spot, &turn);

        // Another thread may have ended the node, or moved its edges, in the meantime.
        let mut node = self.lock();
        node.work += visitor.guide.work - start;
        let Inner { edges, state, .. } = &mut *node;
        let attack = match (&standing, state) {
            (_, State::Over(standing)) => return standing.clone(),
            (Standing::Open(_) | Standing::Failed, State::Attack(attack)) => Some(attack),
            _ => None,
        };
        if let Some(index) = edges.iter().position(|edge| edge.stones == turn) {
            let edge = &mut edges[index];
            edge.busy -= 1;
            match standing {
                _ if edge.cost == f32::INFINITY => {}
                Standing::Open(cost) => edge.note(cost, 1 + visitor.guide.work - before),
                Standing::Failed
                    if edge.work < WORTH_REMEMBERING && edge.busy == 0 && index > LIKELIEST =>
                {
                    drop(edges.remove(index))
                }
                _ => (edge.cost, edge.node, edge.work) = (f32::INFINITY, None, edge.work + 1),
            }
        }
        match attack {
            Some(attack) => attack.standing(edges),
            None if wants_all => standing,
            None => {
                *node = Inner { state: State::Over(standing.clone()), ..Inner::default() };
                standing
            }
        }
    }
}

impl Attack {
    /// An `Err` is the standing of a node that is settled at once. With `wants_all`, a win is not.
    fn new(visitor: &mut Visitor, spot: &Spot, wants_all: bool) -> Result<Self, Standing> {
        let (claim, view) = (visitor.claim, visitor.claim.view(spot));
        let won = |fact: Option<Arc<Fact>>| fact.map_or(Ok(()), |fact| Err(Standing::Proved(fact)));
        let winning = view.winning_turn(claim.attacker);
        let mut turns = view.blocking_turns(claim.attacker).0;
        if wants_all && winning.is_some() {
            turns = Turns::all(view.board.empty(), spot.stones);
        } else if let Some(turn) = winning {
            won(Draft::new(claim, spot, &turn).and_then(|it| it.finish(claim, 0)).map(Arc::new))?;
        }
        let is_hopeless = || {
            spot.left <= MOST_CELLS_FOR_NO_HOPE
                && !claim.is_root(spot)
                && view.is_harmless(claim.attacker)
        };
        if turns.is_empty() || claim.goal == Goal::Win && is_hopeless() {
            return Err(Standing::Failed);
        }
        // With `wants_all` the solver gets no nodes, since its win would end the node.
        let solve = |guide: &mut Guide, nodes: f32, is_guided| {
            let nodes = if wants_all { 0 } else { nodes as u64 };
            won(guide.forced_win(spot, Effort { nodes, budget: visitor.budget }, is_guided))
        };
        solve(visitor.guide, tuning::GLANCE_NODES, false)?;
        let opinion = visitor.guide.opinion(spot, claim.attacker, None);
        if opinion.tactics > tuning::LEAST_TACTICS {
            solve(visitor.guide, tuning::SOLVER_NODES * opinion.tactics, true)?;
        }
        let listing = Listing::new(turns.firsts(), &visitor.guide.rated);
        Ok(Self { turns, listing, opinion, next_look: 0 })
    }

    /// Each time that the work has grown threefold, lists the attacks that are known to win
    /// elsewhere, and gives the solver more nodes.
    fn look_again(
        &mut self,
        visitor: &mut Visitor,
        spot: &Spot,
        edges: &mut Vec<Edge>,
        work: u64,
    ) -> Option<Arc<Fact>> {
        if work < self.next_look {
            return None;
        }
        let is_first = std::mem::replace(&mut self.next_look, 3 * work.max(8 * EVALUATION)) == 0;
        let known =
            is_first.then(|| known_win(visitor, spot)).flatten().map(|turn| (turn, KNOWN_WIN));
        let similar = self.similar_wins(visitor, spot).into_iter().map(|turn| (turn, SIMILAR_WIN));
        let most = edges.len() + MOST_HINTS;
        for (turn, surprise) in known.into_iter().chain(similar) {
            if edges.len() < most && edges.iter().all(|edge| edge.stones != turn) {
                edges.push(Edge::new(turn, surprise));
            }
        }
        let share =
            tuning::RETRY_SHARE + tuning::RETRY_SHARE_BY_TACTICS * self.opinion.tactics.sqrt();
        let nodes = if is_first { 0 } else { MOST_SOLVER_NODES.min((share * work as f32) as u64) };
        visitor.guide.forced_win(spot, Effort { nodes, budget: visitor.budget }, false)
    }

    /// The attacks that have lately won against other defences, the most alike first. Their cases
    /// are in the store, so only those that the difference spoils must be found anew.
    fn similar_wins(&self, visitor: &Visitor, spot: &Spot) -> Vec<Turn> {
        const LATELY: usize = 64;
        let is_open = |turn: &Turn| {
            turn.iter().all(|&cell| !spot.defenders.contains(cell))
                && self.turns.contains(lemmas::pair(turn))
        };
        visitor.store.read(spot.attackers, |facts| {
            let open = facts.iter().rev().filter(|fact| is_open(&fact.lemma.attack));
            let mut facts: Vec<_> = open.take(LATELY).collect();
            facts.sort_by_cached_key(|fact| {
                let extra = spot.defenders - fact.lemma.defenders;
                2 * (extra & fact.zone.cells).len() + extra.len()
            });
            facts.iter().map(|fact| fact.lemma.attack.clone()).collect()
        })
    }

    /// The edge to work on: the cheapest, or a new one if that promises more or `wants_new`.
    fn choose(
        &mut self,
        visitor: &mut Visitor,
        spot: &Spot,
        edges: &mut Vec<Edge>,
        wants_new: bool,
    ) -> Option<usize> {
        let best = self.best(edges);
        if let Some((index, price)) = best
            && !wants_new
            && (edges[index].work == 0 || price <= self.price_of_new(edges))
        {
            return Some(index);
        }
        let attacker = visitor.claim.attacker;
        let mut rank = |first, cells| visitor.guide.rank_seconds(spot, attacker, first, cells);
        while let Some((turn, surprise)) = self.listing.next(&self.turns, &mut rank) {
            if edges.iter().all(|edge| edge.stones != turn) {
                edges.push(Edge::new(turn, surprise));
                return Some(edges.len() - 1);
            }
        }
        best.map(|it| it.0)
    }

    fn standing(&self, edges: &[Edge]) -> Standing {
        let tried = edges
            .iter()
            .map(|edge| if edge.work == 0 { self.guess() } else { price(edge).max(edge.cost) });
        match tried.fold(self.price_of_new(edges), f32::min) {
            f32::INFINITY => Standing::Failed,
            cost => Standing::Open(cost),
        }
    }

    pub fn bytes(&self) -> usize {
        self.listing.bytes() + size_of::<Pair>() * self.turns.listed.capacity()
    }

    /// The cheapest edge with its price. One that was never tried comes first.
    fn best(&self, edges: &[Edge]) -> Option<(usize, f32)> {
        let price = |edge: &Edge| match (edge.work, edge.busy) {
            (0, 0) => f32::MIN,
            (0, _) => f32::MAX,
            (_, busy) => price(edge) + tuning::CROWDING * f32::from(busy),
        };
        let prices = edges.iter().map(price).enumerate().filter(|it| it.1.is_finite());
        prices.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The cost that the network leads us to expect, before any turn is tried.
    fn guess(&self) -> f32 {
        let cost = tuning::ATTACK_COST + tuning::ATTACK_COST_PER_DOUBT * self.opinion.doubt;
        cost.max(tuning::LEAST_ATTACK_COST)
    }

    /// What the turns that are not listed yet are likely to cost.
    fn price_of_new(&self, edges: &[Edge]) -> f32 {
        let Some(surprise) = self.listing.surprise() else { return f32::INFINITY };
        let tried = edges.iter().filter(|edge| edge.work > 0 && edge.cost.is_finite());
        let (guess, penalty) = (self.guess(), tuning::NEW_SURPRISE * surprise);
        match tried.map(|edge| edge.cost).reduce(f32::min) {
            None if edges.is_empty() => guess,
            None => guess + penalty,
            Some(best) => {
                guess + tuning::NEW_FOLLOWS_BEST * (best - guess) + penalty - tuning::NEW_BONUS
            }
        }
    }
}

/// What edges are compared by: the cost, with a little of the surprise.
fn price(edge: &Edge) -> f32 {
    edge.cost + tuning::TRIED_SURPRISE * edge.surprise
}

fn known_win(visitor: &Visitor, spot: &Spot) -> Option<Turn> {
    let claim = visitor.claim;
    let entries = visitor.book?.turns_on(&claim.view(spot).board, claim.attacker, spot.stones);
    let best = entries.first().filter(|entry| matches!(entry.proof, Some(Proof::Win(_))))?;
    Some(lemmas::turn(lemmas::pair(&best.turn)))
}
