//! A position in the tree, and the arithmetic of choosing among its moves.

use smallvec::SmallVec;

use super::tuning::Tuning;
use super::{Proof, Proved};
use crate::base::math;
use crate::inarow::rules::Cell;

/// The edges that fit inside a node. Most nodes never need more.
pub const INLINE_EDGES: usize = 8;
const VALUE_ONE: f32 = i16::MAX as f32;
const PRIOR_ONE: f32 = u16::MAX as f32;
/// Exploration starts to grow at about this many visits.
const GROWTH_SCALE: f32 = 64.0;
/// The priors of open moves are scaled up as others are settled, but by no more than this.
const MOST_PRIOR_BOOST: f32 = 20.0;
/// The solver tries again each time the visits have grown by this factor.
const PROOF_INTERVAL: u32 = 8;
const SECOND_PROOF_VISITS: u32 = 32;

/// A node's place in the store. The place may have been recycled, so check the key.
pub type NodeId = u32;
pub const NO_NODE: NodeId = NodeId::MAX;

/// A move, with results from the side that plays it. Visits live here, not in the child, because
/// a child can have several parents.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub child: NodeId,
    /// Counted on the way down, which steers other threads elsewhere.
    pub visits: u32,
    pub cell: Cell,
    pub proof: Option<Proof>,
    prior: u16,
    value: i16,
}

const _: () = assert!(size_of::<Edge>() == 16);

impl Edge {
    /// Until its first playout returns it looks lost, so that no second thread follows.
    pub fn new(cell: Cell, prior: f32) -> Self {
        let prior = ((prior * PRIOR_ONE) as u16).max(1);
        Self { child: NO_NODE, visits: 0, cell, proof: None, prior, value: -i16::MAX }
    }

    pub fn prior(&self) -> f32 {
        f32::from(self.prior) * (1.0 / PRIOR_ONE)
    }

    pub fn value(&self) -> f32 {
        f32::from(self.value) * (1.0 / VALUE_ONE)
    }

    pub fn set(&mut self, Standing { value, proof }: Standing) {
        if self.proof.is_none() {
            (self.value, self.proof) = ((value * VALUE_ONE) as i16, proof);
        }
    }

    pub fn is_lost(&self) -> bool {
        matches!(self.proof, Some(Proof::Loss(_)))
    }
}

/// How good a position is for one side.
#[derive(Clone, Copy, Debug, Default)]
pub struct Standing {
    pub value: f32,
    pub proof: Option<Proof>,
}

impl Standing {
    pub fn proven(proof: Proof) -> Self {
        Self { value: proof.value(), proof: Some(proof) }
    }

    pub fn for_previous_mover(self) -> Self {
        Self { value: -self.value, proof: self.proof.map(Proof::for_previous_mover) }
    }
}

/// What a playout should do at a node.
pub enum Step {
    Descend(usize),
    /// Ask the game for a proof again.
    Prove,
    /// Ask the game which stones can still defend.
    Narrow,
    /// List more moves.
    Widen,
    /// Nothing is left to learn here.
    Stop,
}

/// A position, from its mover's side.
#[derive(Debug, Default)]
pub struct Node {
    pub key: u64,
    /// Best prior first, so the visited ones lead.
    pub edges: SmallVec<[Edge; INLINE_EDGES]>,
    pub standing: Standing,
    pub visits: u32,
    /// The evaluator's own opinion. A forced move has none.
    pub estimate: Option<f32>,
    /// The best prior among the moves that have no edge yet.
    pub next_prior: f32,
    /// How many moves have no edge yet. Nothing but a win is proved while any is left.
    pub unlisted: u16,
    /// The second stone of a winning turn that the game proved whole.
    pub partner: Option<Cell>,
    /// How long the moves that narrowing ruled out resist.
    pub narrowed_loss: u8,
    /// Whether a playout has passed since the store last looked for a node to recycle.
    pub in_use: bool,
    proofs_tried: u8,
    narrowing_tried: bool,
}

impl Node {
    pub fn new(key: u64) -> Self {
        Self { key, ..Self::default() }
    }

    pub fn settle(&mut self, Proved { proof, turn }: Proved) {
        self.standing = Standing::proven(proof);
        if let Some(&first) = turn.first() {
            // Appended, since other threads hold the indices of the edges before it.
            let mut edge = Edge::new(first, 0.0);
            edge.set(self.standing);
            self.edges.push(edge);
            self.partner = turn.get(1).copied();
        }
    }

    /// Chooses by PUCT, and claims the step so that no other thread repeats it.
    pub fn next_step(&mut self, tuning: &Tuning, may_grow: bool) -> Step {
        self.in_use = true;
        if self.standing.proof.is_some() {
            return Step::Stop;
        }
        if u64::from(self.visits)
            >= u64::from(SECOND_PROOF_VISITS)
                * u64::from(PROOF_INTERVAL).pow(self.proofs_tried.into())
        {
            self.proofs_tried += 1;
            return Step::Prove;
        }
        let (mut open_prior, mut any_lost) = (self.next_prior, false);
        for edge in &self.edges {
            open_prior += if edge.proof.is_none() { edge.prior() } else { 0.0 };
            any_lost |= edge.is_lost();
        }
        if any_lost && may_grow && !self.narrowing_tried {
            self.narrowing_tried = true;
            return Step::Narrow;
        }
        let visits = self.visits as f32;
        let weight =
            tuning.exploration + tuning.exploration_growth * math::ln(1.0 + visits / GROWTH_SCALE);
        let urge = weight * (visits + 1.0).sqrt() / open_prior.max(1.0 / MOST_PRIOR_BOOST);
        let step = self.best_step(urge, self.standing.value - tuning.untried_penalty, may_grow);
        if let Step::Descend(index) = step {
            self.edges[index].visits = self.edges[index].visits.saturating_add(1);
            self.visits = self.visits.saturating_add(1);
        }
        step
    }

    fn best_step(&self, urge: f32, untried_value: f32, may_grow: bool) -> Step {
        let (mut best, mut best_score) = (Step::Stop, f32::MIN);
        for (index, edge) in self.edges.iter().enumerate().filter(|(_, edge)| edge.proof.is_none())
        {
            if edge.visits == 0 {
                let is_best = untried_value + urge * edge.prior() > best_score;
                return if is_best { Step::Descend(index) } else { best };
            }
            let score = edge.value() + urge * edge.prior() / (edge.visits as f32 + 1.0);
            if score > best_score {
                (best, best_score) = (Step::Descend(index), score);
            }
        }
        let widen =
            may_grow && self.unlisted > 0 && untried_value + urge * self.next_prior > best_score;
        if widen { Step::Widen } else { best }
    }

    /// Works the standing out afresh from the edges. Unlike a running sum, this stays right when a
    /// child is reached through another parent, and forgets a move once it is refuted.
    pub fn refresh(&mut self, tuning: &Tuning) {
        if self.standing.proof.is_some() {
            return;
        }
        let (mut sum, mut weights) = self.estimate.map_or((0.0, 0.0), |value| (value, 1.0));
        let mut best_proof = Proof::Loss(self.narrowed_loss);
        let mut all_proven = self.unlisted == 0;
        for edge in &self.edges {
            let mut weight = if edge.child == NO_NODE { 0.0 } else { edge.visits as f32 };
            if let Some(proof) = edge.proof {
                weight = weight.min(tuning.lost_move_weight);
                if proof.merit() > best_proof.merit() {
                    best_proof = proof;
                }
            } else {
                all_proven = false;
            }
            sum += weight * edge.value();
            weights += weight;
        }
        if all_proven || matches!(best_proof, Proof::Win(_)) {
            self.standing = Standing::proven(best_proof);
        } else if weights > 0.0 {
            self.standing.value = (sum / weights).max(best_proof.value());
        }
    }

    pub fn is_forced(&self) -> bool {
        self.unlisted == 0 && self.edges.len() == 1
    }

    /// The memory that its edges take outside the node.
    pub fn spilled_bytes(&self) -> usize {
        if self.edges.spilled() { self.edges.capacity() * size_of::<Edge>() } else { 0 }
    }
}
