//! One playout: down the tree to a new leaf, and back up with its value.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::edge::{Edge, NO_NODE, NodeId, Standing};
use super::explorer::{Evaluation, Explorer, ProofAttempt, Prospect, Proved};
use super::listing::Priors;
use super::node::{INLINE_EDGES, NextStep, Node};
use super::proof::Proof;
use super::store::{Claim, Store};
use super::style::Style;
use crate::base::budget::Budget;
use crate::inarow::rules::{Cell, CellSet, Color, Turn};

/// Widening multiplies a node's edges by this.
const WIDENING: usize = 3;
/// A busy node renews its entry in the index this often, so that the next turn finds it.
const VISITS_BETWEEN_PUBLISHING: u32 = 64;

/// What all the threads of one search share.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub store: &'a Store,
    pub style: &'a Style,
    /// The stones from the explorers' own root to the one being searched.
    pub prefix: &'a [Cell],
    pub root: &'a AtomicU32,
    pub budget: Budget<'a>,
}

/// An edge that a batch of playouts has taken.
struct Passage {
    id: NodeId,
    key: u64,
    edge: usize,
    cell: Cell,
    mover: Color,
    /// The playouts still to go through it, any that is under way included.
    playouts: u32,
}

/// A node, as its parent needs to hear of it.
#[derive(Clone, Copy)]
struct Backup {
    id: NodeId,
    standing: Standing,
    mover: Color,
}

/// One thread's playouts.
pub struct Walker<'a, E> {
    task: Task<'a>,
    explorer: &'a mut E,
    /// Between playouts, the edges whose batches are not over.
    path: Vec<Passage>,
    /// The node at the end of the path.
    end: Backup,
    priors: Priors,
    claim: Claim,
}

impl<'a, E: Explorer> Walker<'a, E> {
    pub fn new(task: Task<'a>, explorer: &'a mut E) -> Self {
        let end = Backup { id: NO_NODE, standing: Standing::default(), mover: explorer.mover() };
        Self { task, explorer, path: Vec::new(), end, priors: Priors::default(), claim: 0..0 }
    }

    /// Runs a playout, and tells whether the root is now proved, or has just one way to end the turn.
    pub fn playout(&mut self) -> bool {
        self.explorer.go_to(self.task.prefix);
        self.path.iter().for_each(|passage| self.explorer.play(passage.cell));
        let (id, standing) = self.descend();
        self.end = Backup { id, standing, mover: self.explorer.mover() };
        self.path.iter_mut().for_each(|passage| passage.playouts -= 1);
        self.back_up(false)
    }

    /// Ends the batches that are under way.
    pub fn finish(mut self) {
        if !self.path.is_empty() {
            self.back_up(true);
        }
        self.task.store.release(&self.claim);
    }

    /// Carries the value up to the first batch that is not over, or with `to_root` all the way.
    fn back_up(&mut self, to_root: bool) -> bool {
        let mut decided = self.end.standing.proof.is_some();
        while let Some(passage) =
            self.path.pop_if(|it| to_root || it.playouts == 0 || self.end.standing.proof.is_some())
        {
            let node = self.task.store.get(passage.id, passage.key);
            // A recycled ancestor has nothing to pass on; the next playout rebuilds it.
            let has_edge = |node: &Node| {
                node.edges.get(passage.edge).is_some_and(|it| it.cell() == passage.cell)
            };
            let Some(mut node) = node.filter(|node| has_edge(node)) else {
                self.path.clear();
                return false;
            };
            let Backup { id, standing, mover } = self.end;
            node.refund(passage.edge, passage.playouts);
            let edge = &mut node.edges[passage.edge];
            edge.child = id;
            edge.set(if passage.mover == mover { standing } else { standing.for_previous_mover() });
            node.refresh(self.task.style);
            decided = node.standing.proof.is_some() || node.is_forced() && passage.mover != mover;
            self.end = Backup { id: passage.id, standing: node.standing, mover: passage.mover };
        }
        if self.path.is_empty() && self.task.root.load(Relaxed) != self.end.id {
            self.task.root.store(self.end.id, Relaxed);
        }
        decided && self.path.is_empty()
    }

    /// Leaves the explorer at the node where the playout ends, and returns that node.
    fn descend(&mut self) -> (NodeId, Standing) {
        let Task { store, style, root, budget, .. } = self.task;
        let mut hint = if self.path.is_empty() { root.load(Relaxed) } else { self.end.id };
        loop {
            let key = store.key(self.explorer.key());
            let Some((id, mut node)) = store.find(hint, key) else {
                let node = self.new_node(key);
                let (standing, is_forced) = (node.standing, node.is_forced());
                hint = store.insert(node, &mut self.claim);
                if is_forced && standing.proof.is_none() {
                    continue;
                }
                return (hint, standing);
            };
            hint = id;
            let may_grow = self.path.is_empty() || store.has_spill_room();
            let batch = self.path.last().map_or(u32::MAX, |passage| passage.playouts);
            let step = node.next_step(style, self.explorer.is_mid_turn(), may_grow, batch);
            let (visits, standing) = (node.visits, node.standing);
            if let NextStep::Descend { edge, playouts } = step {
                let (cell, child) = (node.edges[edge].cell(), node.edges[edge].child);
                drop(node);
                if visits % VISITS_BETWEEN_PUBLISHING < playouts {
                    store.publish(key, id);
                }
                self.path.push(Passage {
                    id,
                    key,
                    edge,
                    cell,
                    mover: self.explorer.mover(),
                    playouts,
                });
                self.explorer.play(cell);
                hint = child;
                continue;
            }
            if let NextStep::Prove(_) = step {
                self.priors.recall(&node, style.tuning.policy_temperature);
            }
            drop(node);
            match step {
                NextStep::Prove(prospect) => self.prove(id, key, prospect, budget),
                NextStep::Narrow { lost } => self.narrow(id, key, lost),
                NextStep::Widen => self.widen(id, key),
                _ => return (id, standing),
            }
        }
    }

    fn new_node(&mut self, key: u64) -> Node {
        let mut node = Node::new(key, self.explorer.mover());
        if let Some(proved) = self.explorer.ending() {
            node.settle(proved);
            return node;
        }
        let moves = self.explorer.moves();
        match moves.len() {
            0 => node.settle(Proved { proof: Proof::Loss(1), turn: Turn::new() }),
            1 => node.edges.extend(moves.into_iter().map(|cell| Edge::new(cell, 1.0))),
            _ => {
                let evaluation @ Evaluation { value, tactics, .. } = self.evaluate(moves);
                let prospect = Prospect { visits: 0, value, tactics };
                match self.explorer.prove(prospect, &self.priors.rated, self.task.budget) {
                    ProofAttempt::Proved(proved) => node.settle(proved),
                    ProofAttempt::Open { tactics } => {
                        node.judge(Evaluation { tactics, ..evaluation }, &self.task.style.tuning);
                        self.priors.list(&mut node, moves, INLINE_EDGES);
                        node.add_respite(self.task.style);
                    }
                }
            }
        }
        node
    }

    fn prove(&mut self, id: NodeId, key: u64, prospect: Prospect, budget: Budget) {
        let attempt = self.explorer.prove(prospect, &self.priors.rated, budget);
        self.change(id, key, |node, _| match attempt {
            ProofAttempt::Proved(proved) => node.settle(proved),
            ProofAttempt::Open { tactics } => node.evaluation.tactics = tactics,
        });
    }

    fn widen(&mut self, id: NodeId, key: u64) {
        let moves = self.explorer.moves();
        self.evaluate(moves);
        self.change(id, key, |node, priors| {
            node.is_widening = false;
            // Another thread may have narrowed the node meanwhile.
            if node.unlisted > 0 {
                priors.list(node, moves, (WIDENING - 1) * node.edges.len());
            }
        });
    }

    /// Lists all the defences, and from then on no other move.
    fn narrow(&mut self, id: NodeId, key: u64, lost: u32) {
        let Some(defences) = self.explorer.defences(lost, self.task.budget) else { return };
        let (moves, ends_turn) = (self.explorer.moves(), self.explorer.stones_left() == 1);
        self.evaluate(moves);
        self.change(id, key, |node, priors| {
            // A first stone is not lost for lying elsewhere, since the second may defend.
            let is_lost = |edge: &&mut Edge| ends_turn && !defences.cells.contains(edge.cell());
            for edge in node.edges.iter_mut().filter(is_lost) {
                edge.set(Standing::proven(Proof::Loss(defences.turns)));
            }
            priors.list(node, moves & defences.cells, usize::MAX);
            node.narrowed_loss = defences.turns;
        });
    }

    /// Alters a node unless it has been recycled or proved, and keeps the accounts.
    fn change(&mut self, id: NodeId, key: u64, alter: impl FnOnce(&mut Node, &mut Priors)) {
        if let Some(mut node) =
            self.task.store.get(id, key).filter(|node| node.standing.proof.is_none())
        {
            let before = node.spilled_bytes();
            alter(&mut node, &mut self.priors);
            node.refresh(self.task.style);
            self.task.store.note_spill(before, node.spilled_bytes());
        }
    }

    fn evaluate(&mut self, moves: CellSet) -> Evaluation {
        self.priors.ask(self.explorer, moves, self.task.style.tuning.policy_temperature)
    }
}
