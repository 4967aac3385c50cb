//! What a search holds in memory, and what it can do without.

use std::collections::HashSet;
use std::sync::Arc;

use super::Search;
use super::tree::{Edge, Node, State};
use crate::proof::Lemma;
use crate::prover::lemmas::Fact;

/// What the allocator and an `Arc` add to a value.
const OVERHEAD: usize = 32;

impl Search {
    pub fn bytes(&mut self) -> usize {
        let (shelves, mut seen) = (self.store.shelves(), HashSet::new());
        let index = shelves.capacity() * (size_of_val(&shelves.iter().next()) + 200);
        let facts = shelves.values().flat_map(|shelf| &shelf.facts).chain(&self.wins);
        let facts =
            facts.map(|fact| size_of::<Fact>() + OVERHEAD + lemma_bytes(&fact.lemma, &mut seen));
        index + facts.sum::<usize>() + node_bytes(&self.root)
    }

    /// Frees each subtree and each unused fact that took less than `work` to find. An edge keeps its
    /// cost, and a lemma stays for as long as another rests on it.
    pub fn forget(&mut self, work: u64) {
        prune(&self.root, work);
        let shelves = self.store.shelves();
        shelves.retain(|_, shelf| {
            shelf.facts.retain(|fact| Arc::strong_count(fact) > 1 || fact.work >= work);
            !shelf.facts.is_empty()
        });
        shelves.shrink_to_fit();
    }
}

fn lemma_bytes(lemma: &Arc<Lemma>, seen: &mut HashSet<*const Lemma>) -> usize {
    if Arc::strong_count(lemma) > 1 && !seen.insert(Arc::as_ptr(lemma)) {
        return 0;
    }
    let cases = lemma.cases.iter().map(|case| size_of_val(case) + lemma_bytes(case, seen));
    size_of::<Lemma>() + 2 * OVERHEAD + cases.sum::<usize>()
}

fn node_bytes(node: &Node) -> usize {
    let node = node.lock();
    let state = match &node.state {
        State::Attack(attack) => size_of_val(&**attack) + attack.bytes(),
        State::Defence(defence) => size_of_val(&**defence) + defence.bytes(),
        State::New | State::Over(_) => 0,
    };
    let children = node.edges.iter().filter_map(|edge| edge.node.as_deref()).map(node_bytes);
    let edges = node.edges.capacity() * size_of::<Edge>();
    size_of::<Node>() + 4 * OVERHEAD + state + edges + children.sum::<usize>()
}

fn prune(node: &Node, work: u64) {
    let mut node = node.lock();
    if let State::Defence(defence) = &mut node.state {
        // The store is about to lose facts, so the count of those already seen would be wrong.
        defence.seen = 0;
    }
    for edge in &mut node.edges {
        edge.node.take_if(|_| edge.work < work);
        edge.node.iter().for_each(|child| prune(child, work));
    }
}
