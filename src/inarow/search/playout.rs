//! One playout: down the tree to a new leaf, and back up with its value.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::listing::Priors;
use super::node::{Edge, INLINE_EDGES, Node, NodeId, Standing, Step};
use super::store::{Claim, Store};
use super::tuning::Tuning;
use super::{Explorer, Proof, Proved};
use crate::inarow::rules::{Cell, CellSet, Color, Turn};

/// Widening multiplies a node's edges by this.
const WIDENING: usize = 3;
/// A busy node renews its entry in the index this often, so that the next turn finds it.
const VISITS_BETWEEN_PUBLISHING: u32 = 64;

/// An edge that the playout has taken.
struct Passage {
    id: NodeId,
    key: u64,
    edge: usize,
    mover: Color,
}

/// One thread's playouts.
pub struct Walker<'a, E> {
    store: &'a Store,
    tuning: &'a Tuning,
    explorer: &'a mut E,
    /// The stones from the explorer's own root to the one being searched.
    prefix: &'a [Cell],
    root: &'a AtomicU32,
    path: Vec<Passage>,
    priors: Priors,
    claim: Claim,
}

impl<'a, E: Explorer> Walker<'a, E> {
    pub fn new(
        store: &'a Store,
        tuning: &'a Tuning,
        explorer: &'a mut E,
        prefix: &'a [Cell],
        root: &'a AtomicU32,
    ) -> Self {
        Self {
            store,
            tuning,
            explorer,
            prefix,
            root,
            path: Vec::new(),
            priors: Priors::default(),
            claim: 0..0,
        }
    }

    /// Runs a playout, and tells whether the root is now proved, or has just one way to end the turn.
    pub fn playout(&mut self) -> bool {
        self.explorer.go_to(self.prefix);
        self.path.clear();
        let (mut id, mut standing) = self.descend();
        let mut mover = self.explorer.mover();
        let mut decided = standing.proof.is_some();
        while let Some(passage) = self.path.pop() {
            // A recycled ancestor has nothing to pass on; the next playout rebuilds it.
            let Some(mut node) = self.store.get(passage.id, passage.key) else { return false };
            let Some(edge) = node.edges.get_mut(passage.edge) else { return false };
            edge.child = id;
            edge.set(if passage.mover == mover { standing } else { standing.for_previous_mover() });
            node.refresh(self.tuning);
            decided = node.standing.proof.is_some() || node.is_forced() && passage.mover != mover;
            (id, standing, mover) = (passage.id, node.standing, passage.mover);
        }
        if self.root.load(Relaxed) != id {
            self.root.store(id, Relaxed);
        }
        decided
    }

    /// Leaves the explorer at the node where the playout ends, and returns that node.
    fn descend(&mut self) -> (NodeId, Standing) {
        let mut hint = self.root.load(Relaxed);
        loop {
            let key = self.store.key(self.explorer.key());
            let Some((id, mut node)) = self.store.find(hint, key) else {
                let node = self.new_node(key);
                let (standing, is_forced) = (node.standing, node.estimate.is_none());
                hint = self.store.insert(node, &mut self.claim);
                if is_forced && standing.proof.is_none() {
                    continue;
                }
                return (hint, standing);
            };
            hint = id;
            let may_grow = self.path.is_empty() || self.store.has_spill_room();
            let step = node.next_step(self.tuning, may_grow);
            let (visits, standing) = (node.visits, node.standing);
            if let Step::Descend(edge) = step {
                let Edge { cell, child, .. } = node.edges[edge];
                drop(node);
                if visits.is_multiple_of(VISITS_BETWEEN_PUBLISHING) {
                    self.store.publish(key, id);
                }
                self.path.push(Passage { id, key, edge, mover: self.explorer.mover() });
                self.explorer.play(cell);
                hint = child;
                continue;
            }
            drop(node);
            match step {
                Step::Prove => self.prove(id, key, visits),
                Step::Narrow => self.narrow(id, key),
                Step::Widen => self.widen(id, key),
                _ => return (id, standing),
            }
        }
    }

    fn new_node(&mut self, key: u64) -> Node {
        let mut node = Node::new(key);
        if let Some(proved) = self.explorer.prove(0) {
            node.settle(proved);
            return node;
        }
        let moves = self.explorer.moves();
        match moves.len() {
            0 => node.settle(Proved { proof: Proof::Loss(1), turn: Turn::new() }),
            1 => node.edges.extend(moves.into_iter().map(|cell| Edge::new(cell, 1.0))),
            _ => {
                let value = self.evaluate(moves);
                (node.estimate, node.standing.value) = (Some(value), value);
                self.priors.list(&mut node, moves, INLINE_EDGES);
            }
        }
        node
    }

    fn prove(&mut self, id: NodeId, key: u64, visits: u32) {
        if let Some(proved) = self.explorer.prove(visits) {
            self.change(id, key, |node, _| node.settle(proved));
        }
    }

    fn widen(&mut self, id: NodeId, key: u64) {
        let moves = self.explorer.moves();
        self.evaluate(moves);
        self.change(id, key, |node, priors| {
            // Another thread may have narrowed the node meanwhile.
            if node.unlisted > 0 {
                priors.list(node, moves, (WIDENING - 1) * node.edges.len());
            }
        });
    }

    /// Marks every move outside the defences as lost, and lists all the others.
    fn narrow(&mut self, id: NodeId, key: u64) {
        let Some(defences) = self.explorer.defences() else { return };
        let moves = self.explorer.moves();
        self.evaluate(moves);
        self.change(id, key, |node, priors| {
            for edge in node.edges.iter_mut().filter(|edge| !defences.cells.contains(edge.cell)) {
                edge.set(Standing::proven(Proof::Loss(defences.turns)));
            }
            priors.list(node, moves & defences.cells, usize::MAX);
            node.narrowed_loss = defences.turns;
        });
    }

    /// Alters a node unless it has been recycled or proved, and keeps the accounts.
    fn change(&mut self, id: NodeId, key: u64, alter: impl FnOnce(&mut Node, &mut Priors)) {
        if let Some(mut node) = self.store.get(id, key).filter(|node| node.standing.proof.is_none())
        {
            let before = node.spilled_bytes();
            alter(&mut node, &mut self.priors);
            node.refresh(self.tuning);
            self.store.note_spill(before, node.spilled_bytes());
        }
    }

    fn evaluate(&mut self, moves: CellSet) -> f32 {
        self.priors.ask(self.explorer, moves, self.tuning.prior_temperature)
    }
}

impl<E> Drop for Walker<'_, E> {
    fn drop(&mut self) {
        self.store.release(&self.claim);
    }
}
