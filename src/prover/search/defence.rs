//! The defender's node: every turn must be answered, the hardest first.

use std::sync::Arc;

use super::listing::{Listing, Ranking};
use super::node::{Edge, Standing, Visitor};
use super::tuning;
use crate::base::math;
use crate::connect6::solver::Effort;
use crate::inarow::rules::{Cell, CellSet, Turn};
use crate::prover::lemmas::{self, Draft, Spot};

/// With fewer cells than this, a pass would change who has the last stones.
const FEWEST_CELLS_FOR_A_PASS: usize = 12;
/// Both stones are passed while this many cells are open to any second stone.
const CELLS_FOR_A_WHOLE_PASS: usize = 100;
/// The solver's nodes for the defender's own win, times its chance, if that is above the least.
const COUNTER_NODES: f32 = 100.0;
const LEAST_COUNTER_TACTICS: f32 = 0.2;

pub struct Defence {
    pub draft: Draft,
    listing: Listing,
    doubt: f32,
    /// How many of the table's facts the draft has been offered.
    pub seen: usize,
    /// The stones that have been tried with a pass for the other.
    passed: CellSet,
    has_passed_both: bool,
}

impl Defence {
    /// Fails with the node's standing, if that is plain.
    pub fn new<N>(
        visitor: &mut Visitor,
        before: &Spot,
        attack: &Turn,
        edges: &mut Vec<Edge<N>>,
    ) -> Result<Self, Standing> {
        visitor.guide.work += 2;
        let draft = Draft::new(visitor.claim, before, attack).ok_or(Standing::Failed)?;
        if draft.spot.left == draft.spot.stones {
            // The board fills up, so only the defender's own overline can answer a defence.
            let fact = draft.finish(visitor.claim, 0).ok_or(Standing::Failed)?;
            return Err(Standing::Proved(Arc::new(fact)));
        }
        let listing = Listing::new(Ranking::default());
        let mut defence = Self {
            draft,
            listing,
            doubt: 0.0,
            seen: 0,
            passed: CellSet::EMPTY,
            has_passed_both: false,
        };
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
            defence.listing = Listing::new(Ranking::new(firsts, &visitor.guide.rated));
        }
        Ok(defence)
    }

    /// Takes in the facts that were found since the last time, wherever that was.
    pub fn catch_up<N>(&mut self, visitor: &Visitor, edges: &mut Vec<Edge<N>>) {
        let draft = &mut self.draft;
        let (seen, has_changed) = visitor.table.read(draft.spot.attackers, |facts| {
            let added = facts[self.seen..].iter().filter(|fact| draft.add(fact));
            (facts.len(), added.count() > 0)
        });
        self.seen = seen;
        if has_changed {
            edges.retain(|edge| self.is_wanted(&edge.stones));
        }
    }

    /// Whether these stones leave out a part of the turn.
    pub fn is_pass(&self, stones: &[Cell]) -> bool {
        stones.len() < self.draft.spot.stones
    }

    /// A pass is worth proving while it stands for many open turns.
    fn is_wanted(&self, stones: &[Cell]) -> bool {
        let open = &self.draft.open;
        match *stones {
            _ if !self.is_pass(stones) => open.contains(lemmas::pair(stones)),
            [first] => open.seconds(first).len() >= tuning::TURNS_FOR_A_PASS as usize,
            _ => open.wide.len() >= CELLS_FOR_A_WHOLE_PASS,
        }
    }

    /// The edge to work on: a new one, the emptiest first, or else the hardest. Each thread gets a
    /// defence of its own. There is none once every defence is answered.
    pub fn choose<N: Default>(
        &mut self,
        visitor: &mut Visitor,
        edges: &mut Vec<Edge<N>>,
    ) -> Option<usize> {
        let is_waiting =
            |edge: &Edge<N>| edge.busy == 0 && (edge.work == 0 || !self.is_pass(&edge.stones));
        if !edges.iter().any(is_waiting) {
            self.list(visitor, edges);
        }
        let urgency = |edge: &Edge<N>| match edge.work {
            0 if edge.busy == 0 => 1000.0 - edge.stones.len() as f32,
            _ => edge.cost - 100.0 * f32::from(edge.busy),
        };
        let urgencies = edges.iter().map(urgency).enumerate();
        urgencies
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map(|it| it.0)
            .filter(|_| !self.draft.open.is_empty())
    }

    /// Lists the likeliest open defence, and the passes that would stand for it and many more.
    fn list<N: Default>(&mut self, visitor: &mut Visitor, edges: &mut Vec<Edge<N>>) {
        let (claim, spot, guide) = (visitor.claim, self.draft.spot, &mut *visitor.guide);
        let mut rank = |first, cells: CellSet| {
            guide.rated.clear();
            if cells.len() > 2 {
                guide.opinion(&spot, !claim.attacker, Some(first));
            }
            Ranking::new(cells, &guide.rated)
        };
        while let Some((turn, surprise)) = self.listing.next(&self.draft.open, &mut rank) {
            if self.draft.excuse(claim, lemmas::pair(&turn))
                || edges.iter().any(|it| it.stones == turn)
            {
                continue;
            }
            let singles = turn.iter().filter(|&&cell| !self.passed.contains(cell));
            let passes = singles.map(|&cell| Turn::from_iter([cell]));
            let passes: Vec<_> = passes.chain((!self.has_passed_both).then(Turn::new)).collect();
            for pass in passes.into_iter().filter(|_| spot.left >= FEWEST_CELLS_FOR_A_PASS) {
                if self.is_pass(&pass)
                    && self.is_wanted(&pass)
                    && edges.iter().all(|it| it.stones != pass)
                {
                    edges.push(Edge::new(pass, 0.0));
                }
            }
            self.passed.extend(turn.iter().copied());
            self.has_passed_both = true;
            return edges.push(Edge::new(turn, surprise));
        }
    }

    /// The hardest defence so far, and more the more there are. None until one has been tried.
    pub fn cost<N>(&self, edges: &[Edge<N>]) -> Option<f32> {
        let tried = edges.iter().filter(|edge| edge.work > 0 && !self.is_pass(&edge.stones));
        tried
            .map(|edge| edge.cost)
            .reduce(f32::max)
            .map(|hardest| hardest + tuning::BREADTH * self.breadth())
    }

    pub fn guess(&self) -> f32 {
        let hardest = tuning::DEFENCE_COST + tuning::DEFENCE_COST_A_DOUBT * self.doubt;
        hardest.max(0.0) + tuning::UNTRIED_BREADTH * self.breadth()
    }

    fn breadth(&self) -> f32 {
        math::ln(self.draft.open.len().max(1) as f32)
    }

    pub fn bytes(&self) -> usize {
        self.listing.bytes() + self.draft.bytes()
    }
}
