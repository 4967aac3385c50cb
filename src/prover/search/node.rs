//! What the attacker's and the defender's nodes share.

use std::sync::Arc;

use super::guide::{EVALUATION, Guide};
use super::table::Table;
use super::tuning;
use crate::base::budget::Budget;
use crate::base::math;
use crate::connect6::book::Book;
use crate::inarow::rules::Turn;
use crate::prover::lemmas::{Claim, Fact};

/// How a node stands, for the attacker.
#[derive(Clone)]
pub enum Standing {
    /// The logarithm of the evaluations that a proof is likely to take.
    Open(f32),
    Proved(Arc<Fact>),
    Failed,
}

/// A turn, or for the defender a part of one, and the node `N` behind it.
pub struct Edge<N> {
    pub stones: Turn,
    /// Minus the logarithm of its prior.
    pub surprise: f32,
    /// As in [`Standing::Open`], once it has had some work.
    pub cost: f32,
    pub work: u64,
    /// The threads that are behind it.
    pub busy: u16,
    /// Missing until the first visit, and after its memory was needed.
    pub node: Option<Arc<N>>,
}

impl<N: Default> Edge<N> {
    pub fn new(stones: Turn, surprise: f32) -> Self {
        Self { stones, surprise, cost: 0.0, work: 0, busy: 0, node: None }
    }

    /// What has gone on for long is likely to go on as long again, whatever the guesses say.
    pub fn note(&mut self, cost: f32, work: u64) {
        self.work += work;
        let spent = tuning::WORK_TO_COME * self.work as f32 / EVALUATION as f32;
        self.cost = math::ln(math::exp(cost.min(80.0)) + spent);
    }

    pub fn enter(&mut self) -> (Turn, Arc<N>) {
        self.busy += 1;
        (self.stones.clone(), Arc::clone(self.node.get_or_insert_default()))
    }
}

/// What a visit needs.
pub struct Visitor<'a> {
    pub claim: &'a Claim,
    pub table: &'a Table,
    pub book: Option<&'a Book>,
    pub guide: &'a mut Guide,
    pub budget: Budget<'a>,
    /// The guide's work at which a visit must return.
    pub until: u64,
}

impl Visitor<'_> {
    pub fn is_spent(&self) -> bool {
        self.guide.work >= self.until || self.budget.is_out_of_time()
    }
}
