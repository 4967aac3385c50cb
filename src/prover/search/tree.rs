//! The tree of what is not proved yet. A visit walks down it, does one piece of work, and walks back.

use std::sync::{Arc, Mutex, MutexGuard};

use super::attack::Attack;
use super::defence::Defence;
use super::guide::EVALUATION;
use super::node::{Edge, Standing, Visitor};
use crate::inarow::rules::Turn;
use crate::prover::lemmas::Spot;

/// A refuted attack keeps its edge, so that it is not tried again, if it is among the first so many
/// or has taken this much work.
const LIKELIEST: usize = 32;
const WORTH_REMEMBERING: u64 = 100 * EVALUATION;

/// When all wins are wanted, one more turn is listed for each so much work.
const WORK_A_TURN: u64 = 16 * EVALUATION;

/// The two kinds of node take turns, which [`Inner::state`] tells once a node is visited.
#[derive(Default)]
pub struct Node(Mutex<Inner>);

#[derive(Default)]
pub struct Inner {
    pub edges: Vec<Edge<Node>>,
    pub state: State,
    pub work: u64,
}

#[derive(Default)]
pub enum State {
    #[default]
    New,
    Attack(Box<Attack>),
    Defence(Box<Defence>),
    Over(Standing),
}

impl Node {
    pub fn lock(&self) -> MutexGuard<'_, Inner> {
        self.0.lock().expect("a panic ends the search")
    }

    /// Visits the attacker's node. With `wants_all` it goes on after a win, and lists turns freely.
    pub fn attack(&self, visitor: &mut Visitor, spot: &Spot, wants_all: bool) -> Standing {
        let (mut node, start) = (self.lock(), visitor.guide.work);
        let Inner { edges, state, work } = &mut *node;
        let attack = match state {
            State::Attack(attack) => attack,
            State::Over(standing) => return standing.clone(),
            _ => {
                return match Attack::new(visitor, spot, wants_all) {
                    Ok(attack) => {
                        let standing = attack.standing(edges);
                        *state = State::Attack(Box::new(attack));
                        standing
                    }
                    Err(standing) => node.end(visitor, spot, standing),
                };
            }
        };
        if let Some(fact) = attack.look_again(visitor, spot, edges, *work).filter(|_| !wants_all) {
            return node.end(visitor, spot, Standing::Proved(fact));
        }
        // Unlikely turns must get their share too.
        let wants_new = wants_all && WORK_A_TURN * (edges.len() as u64) < *work;
        let Some(index) = attack.choose(visitor, spot, edges, wants_new) else {
            return node.end(visitor, spot, Standing::Failed);
        };
        let ((turn, child), before) = (edges[index].enter(), visitor.guide.work);
        drop(node);
        let standing = child.defend(visitor, spot, &turn);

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

    /// Visits the defender's node after `attack`, and goes on while defences fall at once.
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
            match defence.cost(edges) {
                Some(cost) if !is_first => return Standing::Open(cost),
                None if !is_first && visitor.is_spent() => {
                    return Standing::Open(defence.guess());
                }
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

impl Inner {
    /// Frees the node's subtree, and keeps what it has proved.
    fn end(&mut self, visitor: &Visitor, spot: &Spot, standing: Standing) -> Standing {
        if let Standing::Proved(fact) = &standing
            && !visitor.claim.is_root(spot)
        {
            visitor.table.add(spot, fact);
        }
        *self = Self { state: State::Over(standing.clone()), ..Self::default() };
        standing
    }
}
