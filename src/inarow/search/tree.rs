//! The shared tree: runs the threads, and reports what they found.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};
use std::{panic, thread};

use super::choice::{self, Choice};
use super::edge::{NO_NODE, NodeId};
use super::explorer::Explorer;
use super::playout::{Task, Walker};
use super::proof::Proof;
use super::store::Store;
use super::style::Style;
use super::tuning::TreeTuning;
use crate::base::budget::Budget;
use crate::inarow::rules::{Board, Cell, Color};

/// What the tree makes of a position, from the mover's side.
#[derive(Clone, Copy, Debug)]
pub struct NodeSummary {
    pub value: f32,
    /// The chance of a draw.
    pub draw: f32,
    pub proof: Option<Proof>,
    pub visits: u32,
}

/// A search tree within a memory cap. It outlives a search, so the next one builds on it.
pub struct Tree {
    store: Store,
    style: Style,
    /// The board of the last searches.
    board: Option<Board>,
    /// Where the last searches for a turn's first and second stones stood. The turn is read from
    /// these nodes, so they must be found even if the store's index has lost them.
    roots: [AtomicU32; 2],
}

impl Tree {
    pub fn new(memory_mb: usize, tuning: TreeTuning) -> Self {
        let store = Store::new(memory_mb.saturating_mul(1 << 20));
        Self {
            store,
            style: Style { tuning, side: None },
            board: None,
            roots: [NO_NODE; 2].map(AtomicU32::new),
        }
    }

    pub fn tuning(&self) -> &TreeTuning {
        &self.style.tuning
    }

    /// Names the side that the next searches play for, or none for an analysis.
    pub fn play_for(&mut self, side: Option<Color>) {
        self.style.side = side;
    }

    /// What a draw is worth to `mover`, where a win is 1.
    pub fn draw_value(&self, mover: Color) -> f32 {
        self.style.draw_value(mover)
    }

    /// Prepares for searches of `board`. The tree is kept while each board follows from the last,
    /// so that no game depends on the one before it. Tells whether it is kept.
    pub fn turn_to(&mut self, board: &Board) -> bool {
        let last = self.board.replace(board.clone());
        let is_kept =
            self.tuning().tree_reuse > 0.0 && last.is_some_and(|last| board.follows(&last));
        if !is_kept {
            self.store.clear();
        }
        is_kept
    }

    /// Lets the tree be kept for an earlier `board` of the same game, which its proofs inform.
    pub fn step_back_to(&mut self, board: &Board) {
        if let Some(last) = self.board.as_mut().filter(|last| last.follows(board)) {
            last.clone_from(board);
        }
    }

    /// Searches the position after `prefix`, with a thread for each explorer, until the budget is
    /// spent or the best stone is beyond doubt. Returns the playouts made, at least one.
    ///
    /// A thread that cannot start is done without.
    pub fn search<E: Explorer>(&self, explorers: &mut [E], prefix: &[Cell], budget: Budget) -> u64 {
        let (playouts, is_over) = (AtomicU64::new(1), AtomicBool::new(false));
        let root = &self.roots[prefix.len().min(1)];
        let task = Task { store: &self.store, style: &self.style, prefix, root, budget };
        let work = |explorer: &mut E| {
            // However this thread ends, by a panic too, the others must not go on without it.
            let _ending = Raise(&is_over);
            let (mut walker, mut own) = (Walker::new(task, explorer), 0);
            while !is_over.load(Relaxed) {
                // Under a clock the threads count apart, to keep off one cache line.
                let begun =
                    if budget.playouts.is_none() { 0 } else { playouts.fetch_add(1, Relaxed) };
                if budget.is_spent(begun) {
                    break;
                }
                own += 1;
                if walker.playout() {
                    break;
                }
            }
            walker.finish();
            own
        };
        let Some((own, others)) = explorers.split_first_mut() else { return 0 };
        own.go_to(prefix);
        root.store(self.locate(self.store.key(own.key())), Relaxed);
        let mut walker = Walker::new(task, own);
        let is_decided = walker.playout();
        walker.finish();
        if is_decided || budget.is_spent(1) {
            return 1;
        }
        thread::scope(|scope| {
            let spawn =
                |explorer| thread::Builder::new().spawn_scoped(scope, || work(explorer)).ok();
            let threads: Vec<_> = others.iter_mut().filter_map(spawn).collect();
            let own = work(own);
            let joined = threads.into_iter().map(|thread| thread.join());
            1 + own + joined.map(|it| it.unwrap_or_else(|it| panic::resume_unwind(it))).sum::<u64>()
        })
    }

    /// The result of the position with this key, once it is proved.
    pub fn proof(&self, position_key: u64) -> Option<Proof> {
        self.summary(position_key)?.proof
    }

    pub fn summary(&self, position_key: u64) -> Option<NodeSummary> {
        let key = self.store.key(position_key);
        let (_, node) = self.store.find(self.locate(key), key)?;
        Some(NodeSummary {
            value: node.standing.value,
            draw: node.standing.draw,
            proof: node.standing.proof,
            visits: node.visits,
        })
    }

    /// The stones listed at the position with this key, the one to play first. Empty if the tree
    /// does not hold it, or if nothing there holds.
    pub fn choices(&self, position_key: u64) -> Vec<Choice> {
        let key = self.store.key(position_key);
        self.store
            .find(self.locate(key), key)
            .map_or(Vec::new(), |(_, node)| choice::ranked(&node, self.draw_value(node.mover)))
    }

    /// Looks for a node in the index, and then among the roots and their children.
    fn locate(&self, key: u64) -> NodeId {
        if let Some((id, _)) = self.store.find(NO_NODE, key) {
            return id;
        }
        let roots = self.roots.iter().map(|root| root.load(Relaxed));
        let mut near = roots.clone().chain(roots.flat_map(|root| self.store.children(root)));
        near.find(|&id| self.store.get(id, key).is_some()).unwrap_or(NO_NODE)
    }
}

/// Raises its flag when it is dropped.
struct Raise<'a>(&'a AtomicBool);

impl Drop for Raise<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
