//! The attacker's node: one turn must be proved, the cheapest.

use std::sync::Arc;

use super::guide::{EVALUATION, Guide, Opinion};
use super::listing::{Listing, Ranking};
use super::node::{Edge, Standing, Visitor};
use super::tuning;
use crate::connect6::solver::Effort;
use crate::inarow::rules::Turn;
use crate::inarow::search::Proof;
use crate::proof::Goal;
use crate::prover::lemmas::{self, Draft, Fact, Pair, Spot, Turns};

/// The surprise of a turn that the book has proved, which keeps the search on it.
const KNOWN_WIN: f32 = -100.0;
/// That of a turn that has won against another defence.
const SIMILAR_WIN: f32 = 1.0;
/// How many such turns are listed at a time.
const MOST_HINTS: usize = 2;
const MOST_SOLVER_NODES: u64 = 100_000;
/// With more empty cells than this, the attacker always has windows enough.
const MOST_CELLS_FOR_NO_HOPE: usize = 100;

pub struct Attack {
    turns: Turns,
    listing: Listing,
    opinion: Opinion,
    /// The work at which the solver and the table are asked again.
    next_look: u64,
}

impl Attack {
    /// Fails with the node's standing, if that is plain. With `wants_all` no win ends it.
    pub fn new(visitor: &mut Visitor, spot: &Spot, wants_all: bool) -> Result<Self, Standing> {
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
        // The solver's win would end the node.
        let solve = |guide: &mut Guide, nodes: f32, is_guided| {
            let nodes = if wants_all { 0 } else { nodes as u64 };
            won(guide.forced_win(spot, Effort { nodes, budget: visitor.budget }, is_guided))
        };
        solve(visitor.guide, tuning::GLANCE_NODES, false)?;
        let opinion = visitor.guide.opinion(spot, claim.attacker, None);
        if opinion.tactics > tuning::LEAST_TACTICS {
            solve(visitor.guide, tuning::SOLVER_NODES * opinion.tactics, true)?;
        }
        let listing = Listing::new(Ranking::new(turns.firsts(), &visitor.guide.rated));
        Ok(Self { turns, listing, opinion, next_look: 0 })
    }

    /// Each time that the work has grown threefold, lists the attacks that are known to win
    /// elsewhere, and gives the solver more nodes.
    pub fn look_again<N: Default>(
        &mut self,
        visitor: &mut Visitor,
        spot: &Spot,
        edges: &mut Vec<Edge<N>>,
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
    /// are in the table, so only those that the difference spoils must be found anew.
    fn similar_wins(&self, visitor: &Visitor, spot: &Spot) -> Vec<Turn> {
        const LATELY: usize = 64;
        let is_open = |turn: &Turn| {
            turn.iter().all(|&cell| !spot.defenders.contains(cell))
                && self.turns.contains(lemmas::pair(turn))
        };
        visitor.table.read(spot.attackers, |facts| {
            let open = facts.iter().rev().filter(|fact| is_open(&fact.lemma.attack));
            let mut facts: Vec<_> = open.take(LATELY).collect();
            facts.sort_by_cached_key(|fact| {
                let extra = spot.defenders - fact.lemma.defenders;
                2 * (extra & fact.zone.cells).len() + extra.len()
            });
            facts.iter().map(|fact| fact.lemma.attack.clone()).collect()
        })
    }

    /// The edge to work on, which is a new one if that promises most or is wanted.
    pub fn choose<N: Default>(
        &mut self,
        visitor: &mut Visitor,
        spot: &Spot,
        edges: &mut Vec<Edge<N>>,
        wants_new: bool,
    ) -> Option<usize> {
        let best = self.best(edges);
        if let Some((index, price)) = best
            && !wants_new
            && (edges[index].work == 0 || price <= self.price_of_new(edges))
        {
            return Some(index);
        }
        let guide = &mut *visitor.guide;
        let mut rank = |first, cells| {
            guide.opinion(spot, visitor.claim.attacker, Some(first));
            Ranking::new(cells, &guide.rated)
        };
        while let Some((turn, surprise)) = self.listing.next(&self.turns, &mut rank) {
            if edges.iter().all(|edge| edge.stones != turn) {
                edges.push(Edge::new(turn, surprise));
                return Some(edges.len() - 1);
            }
        }
        best.map(|it| it.0)
    }

    pub fn standing<N>(&self, edges: &[Edge<N>]) -> Standing {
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
    fn best<N>(&self, edges: &[Edge<N>]) -> Option<(usize, f32)> {
        let price = |edge: &Edge<N>| match (edge.work, edge.busy) {
            (0, 0) => f32::MIN,
            (0, _) => f32::MAX,
            (_, busy) => price(edge) + tuning::CROWDING * f32::from(busy),
        };
        let prices = edges.iter().map(price).enumerate().filter(|it| it.1.is_finite());
        prices.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn guess(&self) -> f32 {
        let cost = tuning::ATTACK_COST + tuning::ATTACK_COST_A_DOUBT * self.opinion.doubt;
        cost.max(tuning::LEAST_ATTACK_COST)
    }

    /// What the turns that are not listed yet are likely to cost.
    fn price_of_new<N>(&self, edges: &[Edge<N>]) -> f32 {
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

fn price<N>(edge: &Edge<N>) -> f32 {
    edge.cost + tuning::TRIED_SURPRISE * edge.surprise
}

fn known_win(visitor: &Visitor, spot: &Spot) -> Option<Turn> {
    let claim = visitor.claim;
    let entries = visitor.book?.turns_on(&claim.view(spot).board, claim.attacker, spot.stones);
    let best = entries.first().filter(|entry| matches!(entry.proof, Some(Proof::Win(_))))?;
    Some(lemmas::turn(lemmas::pair(&best.turn)))
}
