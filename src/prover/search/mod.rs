//! The search for one claim, on all the threads.

mod checkpoint;
mod guide;
mod listing;
mod memory;
mod store;
mod tree;
mod tuning;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;

pub use self::guide::{EVALUATION, Guide};
pub use self::listing::Listing;
use self::store::FactStore;
use self::tree::{Node, Standing, State, Visitor};
use crate::base::budget::Budget;
use crate::connect6::book::Book;
use crate::connect6::net::Network;
use crate::inarow::rules::Turn;
use crate::prover::lemmas::{Claim, Fact};

pub struct Search {
    pub claim: Arc<Claim>,
    store: FactStore,
    root: Node,
    /// One for each thread.
    guides: Vec<Guide>,
    /// The first proves the claim. More are found only if they are wanted.
    pub wins: Vec<Arc<Fact>>,
    pub book: Option<Arc<Book>>,
    /// Whether no win, or no further one, is left to find.
    pub is_exhausted: bool,
    /// As in [`Standing::Open`].
    pub cost: f32,
    pub work: u64,
}

impl Search {
    pub fn new(claim: Claim, network: &Network, threads: usize) -> Self {
        let claim = Arc::new(claim);
        Self {
            guides: (0..threads).map(|_| Guide::new(&claim, network)).collect(),
            claim,
            store: FactStore::default(),
            root: Node::default(),
            wins: Vec::new(),
            book: None,
            is_exhausted: false,
            cost: 0.0,
            work: 0,
        }
    }

    /// The first turn that has had the most work.
    pub fn favourite(&self) -> Option<Turn> {
        let root = self.root.lock();
        let open = root.edges.iter().filter(|edge| edge.cost.is_finite());
        open.max_by_key(|edge| edge.work).map(|edge| edge.stones.clone())
    }

    /// Does about `work` more, unless it finds something first or the time is up.
    pub fn run(&mut self, work: u64, wants_all: bool, budget: Budget) {
        // The first win has ended the root, which must now list its turns again.
        if wants_all && matches!(self.root.lock().state, State::Over(_)) {
            self.root = Node::default();
            self.add_equally_short_wins(budget);
        }
        let (claim, store, root) = (&*self.claim, &self.store, &self.root);
        let (done, is_over, book) =
            (AtomicU64::new(0), AtomicBool::new(false), self.book.as_deref());
        let search = |guide: &mut Guide| loop {
            let (before, spot) = (guide.work, claim.root());
            let until = before + work.saturating_sub(done.load(Relaxed));
            let mut visitor = Visitor { claim, store, book, guide, budget, until };
            let standing = match claim.game.mover() == claim.attacker {
                true => root.attack(&mut visitor, &spot, wants_all),
                false => root.defend(&mut visitor, &spot, &Turn::new()),
            };
            let done = done.fetch_add(1 + guide.work - before, Relaxed);
            if done >= work || !matches!(standing, Standing::Open(_)) || budget.is_out_of_time() {
                is_over.store(true, Relaxed);
            }
            if is_over.load(Relaxed) {
                return standing;
            }
        };
        let standings = match &mut self.guides[..] {
            [guide] => vec![search(guide)],
            guides => thread::scope(|scope| {
                let threads: Vec<_> =
                    guides.iter_mut().map(|it| scope.spawn(|| search(it))).collect();
                threads.into_iter().map(|it| it.join().expect("a panic ends the search")).collect()
            }),
        };
        self.work += done.into_inner();
        for standing in standings {
            match standing {
                Standing::Open(cost) => self.cost = cost,
                Standing::Failed => self.is_exhausted = true,
                Standing::Proved(fact) => self.add_win(fact),
            }
        }
    }

    /// Asks the threat solver for other first turns that win as fast as the first one found. The
    /// tree would find them too, but by longer lines.
    fn add_equally_short_wins(&mut self, budget: Budget) {
        const MOST: usize = 64;
        for _ in 0..MOST {
            let known: Vec<_> = self.wins.iter().map(|win| win.lemma.attack.clone()).collect();
            let Some(win) = self.guides[0].other_win(&known, self.wins[0].turns, budget) else {
                return;
            };
            self.add_win(win);
        }
    }

    pub fn add_win(&mut self, fact: Arc<Fact>) {
        if self.wins.iter().all(|win| win.lemma.attack != fact.lemma.attack) {
            self.wins.push(fact);
        }
    }
}
