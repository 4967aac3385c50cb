//! The shared tree: runs the threads, and reports what they found.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};
use std::thread;

use super::choice::{self, Choice};
use super::node::{NO_NODE, NodeId};
use super::playout::Walker;
use super::store::Store;
use super::tuning::Tuning;
use super::{Explorer, Proof};
use crate::base::budget::Budget;
use crate::inarow::rules::{Board, Cell};

/// A search tree within a memory cap. It outlives a search, so the next one builds on it.
pub struct Tree {
    store: Store,
    tuning: Tuning,
    /// The board of the last searches.
    board: Option<Board>,
    /// Where the last searches for a turn's first and second stones stood. The turn is read from
    /// these nodes, so they must be found even if the store's index has lost them.
    roots: [AtomicU32; 2],
}

impl Tree {
    pub fn new(memory_mb: usize, tuning: Tuning) -> Self {
        let store = Store::new(memory_mb.saturating_mul(1 << 20));
        Self { store, tuning, board: None, roots: [NO_NODE; 2].map(AtomicU32::new) }
    }

    /// Prepares for searches of `board`. Equal keys mean equal positions only while each board
    /// follows from the last; otherwise the tree is dropped, at no cost. Tells whether it is kept.
    pub fn turn_to(&mut self, board: &Board) -> bool {
        let last = self.board.replace(board.clone());
        let is_kept = self.tuning.tree_reuse > 0.0 && last.is_some_and(|last| board.follows(&last));
        if !is_kept {
            self.store.clear();
        }
        is_kept
    }

    /// Searches the position after `prefix`, with a thread for each explorer, until the budget is
    /// spent or the best stone is beyond doubt. Returns the playouts made, at least one.
    ///
    /// A thread that cannot start, or panics, is done without.
    pub fn search<E: Explorer>(&self, explorers: &mut [E], prefix: &[Cell], budget: Budget) -> u64 {
        let (playouts, stop) = (AtomicU64::new(1), AtomicBool::new(false));
        let root = &self.roots[prefix.len().min(1)];
        let work = |explorer: &mut E| {
            let mut walker = Walker::new(&self.store, &self.tuning, explorer, prefix, root);
            let mut own = 0;
            while !stop.load(Relaxed) {
                // Under a clock the threads count apart, to keep off one cache line.
                let begun =
                    if budget.playouts.is_none() { 0 } else { playouts.fetch_add(1, Relaxed) };
                if budget.is_spent(begun) {
                    break;
                }
                own += 1;
                if walker.playout() {
                    stop.store(true, Relaxed);
                }
            }
            own
        };
        let Some((own, others)) = explorers.split_first_mut() else { return 0 };
        own.go_to(prefix);
        root.store(self.locate(self.store.key(own.key())), Relaxed);
        let first = || Walker::new(&self.store, &self.tuning, own, prefix, root).playout();
        if catch_unwind(AssertUnwindSafe(first)).unwrap_or(false) || budget.is_spent(1) {
            return 1;
        }
        thread::scope(|scope| {
            let spawn =
                |explorer| thread::Builder::new().spawn_scoped(scope, || work(explorer)).ok();
            let threads: Vec<_> = others.iter_mut().filter_map(spawn).collect();
            let own = catch_unwind(AssertUnwindSafe(|| work(own))).unwrap_or(0);
            1 + own + threads.into_iter().filter_map(|thread| thread.join().ok()).sum::<u64>()
        })
    }

    /// The result of the position with this key, once it is proved.
    pub fn proof(&self, position_key: u64) -> Option<Proof> {
        self.store.find(NO_NODE, self.store.key(position_key))?.1.standing.proof
    }

    /// The stones listed at the position with this key, the one to play first. Empty if the tree
    /// does not hold it, or if nothing there holds.
    pub fn choices(&self, position_key: u64) -> Vec<Choice> {
        let key = self.store.key(position_key);
        self.store.find(self.locate(key), key).map_or(Vec::new(), |(_, node)| choice::ranked(&node))
    }

    /// Looks for a node among the roots and their children.
    fn locate(&self, key: u64) -> NodeId {
        let roots = self.roots.iter().map(|root| root.load(Relaxed));
        let mut near = roots.clone().chain(roots.flat_map(|root| self.store.children(root)));
        near.find(|&id| self.store.get(id, key).is_some()).unwrap_or(NO_NODE)
    }
}
