//! The tree of what is not proved yet. A visit walks down it, does one piece of work, and walks back.

mod attack;
mod defence;

use std::sync::{Arc, Mutex, MutexGuard};

use self::attack::Attack;
use self::defence::Defence;
use super::guide::{EVALUATION, Guide};
use super::store::FactStore;
use super::tuning;
use crate::base::budget::Budget;
use crate::base::math;
use crate::connect6::book::Book;
use crate::inarow::rules::Turn;
use crate::prover::lemmas::{Claim, Fact, Spot};

/// The attacker's nodes and the defender's alternate. Each is locked only while a thread is at it.
#[derive(Default)]
pub struct Node(Mutex<Inner>);

#[derive(Default)]
pub struct Inner {
    pub edges: Vec<Edge>,
    pub state: State,
    pub work: u64,
}

#[derive(Default)]
pub enum State {
    /// Not visited yet.
    #[default]
    New,
    Attack(Box<Attack>),
    Defence(Box<Defence>),
    Over(Standing),
}

/// How a node stands, for the attacker.
#[derive(Clone)]
pub enum Standing {
    /// With its cost: the logarithm of the evaluations that a proof is likely to take.
    Open(f32),
    Proved(Arc<Fact>),
    Failed,
}

/// A turn, and the node that it leads to. The defender's may have fewer stones, as if it had passed.
pub struct Edge {
    pub stones: Turn,
    /// Minus the logarithm of its prior.
    pub surprise: f32,
    /// As in [`Standing::Open`], once it has had some work.
    pub cost: f32,
    pub work: u64,
    /// How many threads are searching below it. They act as a virtual loss.
    pub busy: u16,
    /// Missing until the first visit, and after it was freed to save memory.
    pub node: Option<Arc<Node>>,
}

/// What one thread needs for a visit.
pub struct Visitor<'a> {
    pub claim: &'a Claim,
    pub store: &'a FactStore,
    pub book: Option<&'a Book>,
    pub guide: &'a mut Guide,
    pub budget: Budget<'a>,
    /// The visit must return once the guide's count of work reaches this.
    pub until: u64,
}

impl Node {
    pub fn lock(&self) -> MutexGuard<'_, Inner> {
        self.0.lock().expect("a panic ends the search")
    }
}

impl Inner {
    /// Frees the node's subtree, and stores what it has proved.
    fn end(&mut self, visitor: &Visitor, spot: &Spot, standing: Standing) -> Standing {
        if let Standing::Proved(fact) = &standing
            && !visitor.claim.is_root(spot)
        {
            visitor.store.add(spot, fact);
        }
        *self = Self { state: State::Over(standing.clone()), ..Self::default() };
        standing
    }
}

impl Edge {
    pub fn new(stones: Turn, surprise: f32) -> Self {
        Self { stones, surprise, cost: 0.0, work: 0, busy: 0, node: None }
    }

    /// Takes the cost that a visit came back with. The work already done adds to it, since a proof
    /// that has taken long is likely to take long yet, whatever the network says.
    fn note(&mut self, cost: f32, work: u64) {
        self.work += work;
        let spent = tuning::WORK_TO_COME * self.work as f32 / EVALUATION as f32;
        self.cost = math::ln(math::exp(cost.min(80.0)) + spent);
    }

    fn enter(&mut self) -> (Turn, Arc<Node>) {
        self.busy += 1;
        (self.stones.clone(), Arc::clone(self.node.get_or_insert_default()))
    }
}
