//! The nodes' memory: capped, allocated as it is needed, and recycled when it is full.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::edge::NodeId;
use super::node::Node;
use crate::base::random::scramble;
use crate::inarow::rules::Color;

/// Also the smallest store. In tests it is so small that even an endgame overflows it.
const SEGMENT_NODES: usize = if cfg!(test) { 64 } else { 2048 };
/// A thread takes this many places at once, so that threads seldom write to one counter.
const BATCH_NODES: usize = 32;
/// One part in this many of the memory is for the edges that do not fit inside their nodes.
const SPILL_SHARE: usize = 5;
const LARGEST_STORE: usize = 1 << 30;

/// Whole cache lines, so that threads at different nodes do not slow each other.
#[repr(align(64))]
struct NodeSlot(Mutex<Node>);

const _: () = assert!(size_of::<NodeSlot>() <= 256);

type Segment = Box<[NodeSlot]>;

/// Nodes by id and by key.
pub struct Store {
    segments: Box<[OnceLock<Segment>]>,
    /// The transposition table: it leads from a key to its node. A lost entry costs only a chance to merge two positions.
    index: Box<[AtomicU32]>,
    /// Places handed out since the last clearing. Past the capacity it circles round.
    cursor: AtomicUsize,
    spilled: AtomicUsize,
    spill_limit: usize,
    /// Mixed into every key, so that changing it clears the store at no cost.
    salt: u64,
}

/// The places that one thread has taken and not yet filled.
pub type Claim = std::ops::Range<usize>;

impl Store {
    pub fn new(bytes: usize) -> Self {
        let spill_limit = bytes / SPILL_SHARE;
        let nodes = (bytes - spill_limit) / (size_of::<NodeSlot>() + size_of::<AtomicU32>());
        let segments = (nodes.min(LARGEST_STORE) / SEGMENT_NODES).max(1);
        Self {
            segments: (0..segments).map(|_| OnceLock::new()).collect(),
            index: bytemuck::zeroed_slice_box(segments * SEGMENT_NODES),
            cursor: 0.into(),
            spilled: 0.into(),
            spill_limit,
            salt: 1,
        }
    }

    pub fn clear(&mut self) {
        self.salt = scramble(self.salt);
        self.cursor = 0.into();
    }

    /// The key of a position's node.
    pub fn key(&self, position_key: u64) -> u64 {
        scramble(position_key ^ self.salt)
    }

    /// The node at `id`, if it still is the one for `key`.
    pub fn get(&self, id: NodeId, key: u64) -> Option<MutexGuard<'_, Node>> {
        self.at(id).filter(|node| node.key == key)
    }

    /// Where the edges of whatever node is at `id` lead.
    pub fn children(&self, id: NodeId) -> Vec<NodeId> {
        self.at(id).map_or(Vec::new(), |node| node.edges.iter().map(|edge| edge.child).collect())
    }

    fn at(&self, id: NodeId) -> Option<MutexGuard<'_, Node>> {
        let segment = self.segments.get(id as usize / SEGMENT_NODES)?.get()?;
        Some(lock(&segment[id as usize % SEGMENT_NODES]))
    }

    /// The node for `key`, looked for at `hint` first.
    pub fn find(&self, hint: NodeId, key: u64) -> Option<(NodeId, MutexGuard<'_, Node>)> {
        let at = |id| Some((id, self.get(id, key)?));
        at(hint).or_else(|| at(self.entry(key).load(Relaxed).wrapping_sub(1)))
    }

    /// Makes `key` lead to `id`.
    pub fn publish(&self, key: u64, id: NodeId) {
        self.entry(key).store(id + 1, Relaxed);
    }

    /// Stores a node. Once the store is full, it takes the place of one that no playout has passed
    /// since the cursor last came round.
    pub fn insert(&self, node: Node, claim: &mut Claim) -> NodeId {
        loop {
            let Some(count) = claim.next() else {
                let start = self.cursor.fetch_add(BATCH_NODES, Relaxed);
                *claim = start..start + BATCH_NODES;
                continue;
            };
            let id = count % self.index.len();
            let segment = self.segments[id / SEGMENT_NODES].get_or_init(new_segment);
            let mut place = lock(&segment[id % SEGMENT_NODES]);
            if std::mem::take(&mut place.in_use) && count != id {
                continue;
            }
            self.note_spill(place.spilled_bytes(), node.spilled_bytes());
            self.publish(node.key, id as NodeId);
            *place = node;
            return id as NodeId;
        }
    }

    /// Takes back places that were not filled, unless others have been handed out since.
    pub fn release(&self, claim: &Claim) {
        let _ = self.cursor.compare_exchange(claim.end, claim.start, Relaxed, Relaxed);
    }

    /// Whether nodes may list more edges.
    pub fn has_spill_room(&self) -> bool {
        self.spilled.load(Relaxed) < self.spill_limit
    }

    /// Accounts for a change in a node's [`Node::spilled_bytes`].
    pub fn note_spill(&self, before: usize, after: usize) {
        if before != after {
            self.spilled.fetch_add(after.wrapping_sub(before), Relaxed);
        }
    }

    fn entry(&self, key: u64) -> &AtomicU32 {
        &self.index[((u128::from(key) * self.index.len() as u128) >> 64) as usize]
    }
}

/// A tree is dropped after a panic, so the threads that are still running may ignore poison.
fn lock(place: &NodeSlot) -> MutexGuard<'_, Node> {
    place.0.lock().unwrap_or_else(PoisonError::into_inner)
}

fn new_segment() -> Segment {
    (0..SEGMENT_NODES).map(|_| NodeSlot(Node::new(0, Color::Black).into())).collect()
}
