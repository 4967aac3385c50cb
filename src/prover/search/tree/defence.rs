//! The defender's node: every turn must be answered, the hardest first.

use std::sync::Arc;

use super::{Edge, Inner, Node, Standing, State, Visitor};
use crate::base::math;
use crate::connect6::solver::Effort;
use crate::inarow::rules::{Cell, CellSet, Turn};
use crate::prover::lemmas::{self, Draft, Spot};
use crate::prover::search::listing::{Listing, Ranking};
use crate::prover::search::tuning;

/// With fewer cells than this, a pass would change who has the last stones.
const FEWEST_CELLS_FOR_A_PASS: usize = 12;
/// A pass of the whole turn is tried while this many cells are unanswered with every second stone.
const CELLS_FOR_A_WHOLE_PASS: usize = 100;
/// The solver looks for a win of the defender's with this many nodes, times the network's chance
/// of one, if that chance is above `LEAST_COUNTER_TACTICS`.
const COUNTER_NODES: f32 = 100.0;
const LEAST_COUNTER_TACTICS: f32 = 0.2;

pub struct Defence {
    draft: Draft,
    listing: Listing,
    doubt: f32,
    /// How many of the store's facts the draft has been offered.
    pub seen: usize,
    /// The stones that have been tried with a pass for the other.
    passed: CellSet,
    has_passed_both: bool,
}

impl Node {
    /// Visits the defender's node after `attack`, and goes on while each defence is beaten at once.
    pub fn defend(&self, visitor: &mut Visitor, before: &Spot, attack: &Turn) -> Standing {
        let (mut node, claim) = (self.lock(), visitor.claim);
        if matches!(node.state, State::New) {
            let defence = match Defence::new(visitor, before, attack, &mut node.edges) {
                Ok(defence) => defence,
                Err(standing) => return node.end(visitor, before, standing),
            };
            let guess = defence.cost(&node.edges).unwrap_or(defence.guess());
            let is_answered = defence.draft.open.is_empty();
            node.state = State::Defence(Box::new(defence));
            if !is_answered {
                return Standing::Open(guess);
            }
        }
        let mut is_first = true;
        loop {
            let start = visitor.guide.work;
            let Inner { edges, state, work } = &mut *node;
            let defence = match state {
                State::Defence(defence) => defence,
                State::Over(standing) => return standing.clone(),
                _ => unreachable!("the sides take turns"),
            };
            defence.catch_up(visitor, edges);
            let is_spent = visitor.guide.work >= visitor.until || visitor.budget.is_out_of_time();
            match defence.cost(edges) {
                Some(cost) if !is_first => return Standing::Open(cost),
                None if !is_first && is_spent => return Standing::Open(defence.guess()),
                _ => is_first = false,
            }
            let Some(index) = defence.choose(visitor, edges) else {
                let fact = defence.draft.finish(claim, *work).expect("every defence is answered");
                return node.end(visitor, before, Standing::Proved(Arc::new(fact)));
            };
            let (stones, child) = edges[index].enter();
            let spot = claim.after(&defence.draft.spot, !claim.attacker, &stones);
            let (is_pass, entered) = (defence.is_pass(&stones), visitor.guide.work);
            drop(node);
            let standing = child.attack(visitor, &spot, false);

            node = self.lock();
            node.work += visitor.guide.work - start;
            if matches!(standing, Standing::Failed)
                && !is_pass
                && !matches!(node.state, State::Over(_))
            {
                return node.end(visitor, before, Standing::Failed);
            }
            let Some(index) = node.edges.iter().position(|edge| edge.stones == stones) else {
                continue;
            };
            node.edges[index].busy -= 1;
            match standing {
                Standing::Open(cost) => {
                    node.edges[index].note(cost, 1 + visitor.guide.work - entered)
                }
                _ => drop(node.edges.remove(index)),
            }
        }
    }
}

impl Defence {
    /// An `Err` is the standing of a node that is settled at once.
    fn new(
        visitor: &mut Visitor,
        before: &Spot,
        attack: &Turn,
        edges: &mut Vec<Edge>,
    ) -> Result<Self, Standing> {
        visitor.guide.work += 2;
        let draft = Draft::new(visitor.claim, before, attack).ok_or(Standing::Failed)?;
        if draft.spot.left == draft.spot.stones {
            // The board fills up, so only the defender's own overline can answer a defence.
            let fact = draft.finish(visitor.claim, 0).ok_or(Standing::Failed)?;
            return Err(Standing::Proved(Arc::new(fact)));
        }
        let (listing, doubt, seen, passed, has_passed_both) = Default::default();
        let mut defence = Self { draft, listing, doubt, seen, passed, has_passed_both };
        defence.catch_up(visitor, edges);
        let (spot, firsts) = (defence.draft.spot, defence.draft.open.firsts());
        if !defence.draft.open.is_empty() {
            let opinion = visitor.guide.opinion(&spot, !visitor.claim.attacker, None);
            let effort =
                Effort { nodes: (COUNTER_NODES * opinion.tactics) as u64, budget: visitor.budget };
            if opinion.tactics > LEAST_COUNTER_TACTICS && visitor.guide.defender_wins(&spot, effort)
            {
                return Err(Standing::Failed);
            }
            defence.doubt = opinion.doubt;
            defence.listing = Listing::new(firsts, &visitor.guide.rated);
        }
        Ok(defence)
    }

    /// Takes in the facts that were found since the last time, wherever that was.
    fn catch_up(&mut self, visitor: &Visitor, edges: &mut Vec<Edge>) {
        let draft = &mut self.draft;
        let (seen, has_changed) = visitor.store.read(draft.spot.attackers, |facts| {
            let added = facts[self.seen..].iter().filter(|fact| draft.add(fact));
            (facts.len(), added.count() > 0)
        });
        self.seen = seen;
        if has_changed {
            edges.retain(|edge| self.is_wanted(&edge.stones));
        }
    }

    /// Whether these stones leave out a part of the turn.
    fn is_pass(&self, stones: &[Cell]) -> bool {
        stones.len() < self.draft.spot.stones
    }

    /// A pass is worth proving while it stands for many open turns.
    fn is_wanted(&self, stones: &[Cell]) -> bool {
        let open = &self.draft.open;
        match *stones {
            _ if !self.is_pass(stones) => open.contains(lemmas::pair(stones)),
            [first] => open.seconds(first).len() >= tuning::TURNS_FOR_A_PASS,
            _ => open.wide.len() >= CELLS_FOR_A_WHOLE_PASS,
        }
    }

    /// The edge to work on: an untried one, passes first, or else the hardest. Each thread gets a
    /// defence of its own. `None` once every defence is answered.
    fn choose(&mut self, visitor: &mut Visitor, edges: &mut Vec<Edge>) -> Option<usize> {
        let is_waiting =
            |edge: &Edge| edge.busy == 0 && (edge.work == 0 || !self.is_pass(&edge.stones));
        if !edges.iter().any(is_waiting) {
            self.list(visitor, edges);
        }
        let urgency = |edge: &Edge| match edge.work {
            0 if edge.busy == 0 => 1000.0 - edge.stones.len() as f32,
            _ => edge.cost - 100.0 * f32::from(edge.busy),
        };
        let chosen = edges.iter().map(urgency).enumerate().max_by(|a, b| a.1.total_cmp(&b.1))?;
        (!self.draft.open.is_empty()).then_some(chosen.0)
    }

    /// Lists the likeliest open defence, and the passes that would stand for it and many more.
    fn list(&mut self, visitor: &mut Visitor, edges: &mut Vec<Edge>) {
        let (claim, spot, guide) = (visitor.claim, self.draft.spot, &mut *visitor.guide);
        let mut rank = |first, cells: CellSet| match cells.len() {
            // So few are not worth an evaluation.
            ..=2 => Ranking::new(cells, &[]),
            _ => guide.rank_seconds(&spot, !claim.attacker, first, cells),
        };
        while let Some((turn, surprise)) = self.listing.next(&self.draft.open, &mut rank) {
            if self.draft.excuse(claim, lemmas::pair(&turn))
                || edges.iter().any(|it| it.stones == turn)
            {
                continue;
            }
            let singles = turn.iter().filter(|&&cell| !self.passed.contains(cell));
            let singles = singles.map(|&cell| Turn::from_iter([cell]));
            for pass in singles.chain((!self.has_passed_both).then(Turn::new)) {
                let is_possible = self.is_pass(&pass) && spot.left >= FEWEST_CELLS_FOR_A_PASS;
                if is_possible && self.is_wanted(&pass) && edges.iter().all(|it| it.stones != pass)
                {
                    edges.push(Edge::new(pass, 0.0));
                }
            }
            self.passed.extend(turn.iter().copied());
            self.has_passed_both = true;
            return edges.push(Edge::new(turn, surprise));
        }
    }

    /// The cost of the hardest defence so far, raised for the number that are open. `None` until
    /// one has been tried.
    fn cost(&self, edges: &[Edge]) -> Option<f32> {
        let tried = edges.iter().filter(|edge| edge.work > 0 && !self.is_pass(&edge.stones));
        Some(tried.map(|edge| edge.cost).reduce(f32::max)? + tuning::BREADTH * self.breadth())
    }

    fn guess(&self) -> f32 {
        let hardest = tuning::DEFENCE_COST + tuning::DEFENCE_COST_PER_DOUBT * self.doubt;
        hardest.max(0.0) + tuning::UNTRIED_BREADTH * self.breadth()
    }

    fn breadth(&self) -> f32 {
        math::ln(self.draft.open.len().max(1) as f32)
    }

    pub fn bytes(&self) -> usize {
        self.listing.bytes() + self.draft.bytes()
    }
}
