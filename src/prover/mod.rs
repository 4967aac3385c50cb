//! Finds proofs: a best-first search for the cheapest one, over lemmas with relevance zones.
//!
//! It needs no file, and with one thread it starts none. `docs/proofs.md` has the method.

mod follow;
mod lemmas;
mod search;
#[cfg(test)]
mod tests;

use std::fmt::{self, Write};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

pub use self::follow::{Branch, Follower};
use self::lemmas::Claim;
use self::search::{EVALUATION, Search};
use crate::base::budget::Budget;
use crate::connect6::book::Book;
use crate::connect6::net::Network;
use crate::inarow::rules::{Game, Turn};
use crate::inarow::search::Proof;
use crate::proof::file::{self, Reader};
use crate::proof::{Goal, Solution};

/// How a checkpoint begins, before its version.
pub const CHECKPOINT: &str = "yukmok checkpoint";
const CHECKPOINT_VERSION: u32 = 1;
/// A search that is unlikely to succeed gets one part in this many of the work.
const LONG_SHOT: u64 = 64;
/// With more empty cells than this a draw is seldom in reach.
const MOST_CELLS_FOR_A_DRAW: usize = 64;
/// The most evaluations for each thread before the next search gets its turn.
const LONGEST_SLICE: u64 = 1024;

/// Works on one position until it is settled, in as many calls as it takes.
pub struct Prover {
    game: Game,
    /// That the mover wins, that the other side wins, that the mover holds, and that the other holds.
    searches: [Search; 4],
    threads: u64,
    wants_all: bool,
    memory: MemoryWatch,
}

/// The bytes in use are counted only now and then, since that walks the whole tree.
#[derive(Clone, Copy, Default)]
struct MemoryWatch {
    limit: usize,
    /// The work and the bytes at the last count.
    last: (u64, usize),
    /// The work at which to count again.
    next_count: u64,
    is_full: bool,
}

impl Prover {
    /// The game must not be over.
    pub fn new(game: &Game, network: &Network, threads: usize, memory_mb: usize) -> Self {
        let (mover, threads) = (game.mover(), threads.max(1));
        let claims =
            [(mover, Goal::Win), (!mover, Goal::Win), (mover, Goal::Hold), (!mover, Goal::Hold)];
        let search = |(side, goal)| Search::new(Claim::new(game, side, goal), network, threads);
        // The last quarter is for the allocator's slack, and for checking the proof.
        let limit = (memory_mb << 20) / 4 * 3;
        let memory = MemoryWatch { limit, ..MemoryWatch::default() };
        let (game, threads) = (game.clone(), threads as u64);
        Self { game, searches: claims.map(search), threads, wants_all: false, memory }
    }

    /// Goes on after the mover's first winning turn, until no other can win.
    pub fn wanting_all(self) -> Self {
        Self { wants_all: true, ..self }
    }

    /// Tries first the turns that `book` knows to win.
    pub fn with_book(mut self, book: Option<Arc<Book>>) -> Self {
        self.searches.iter_mut().for_each(|search| search.book = book.clone());
        self
    }

    /// Searches until there is no more to do, or the budget is spent. Its playouts count positions.
    pub fn advance(&mut self, budget: Budget) {
        let start = self.work();
        while let Some(index) = self.next_search().filter(|_| !budget.is_spent(self.work() - start))
        {
            let left = budget.less(self.work() - start).playouts.unwrap_or(u64::MAX);
            let until_count = self.memory.next_count.saturating_sub(self.work());
            let search = &mut self.searches[index];
            let slice = (search.work / EVALUATION / 2).min(LONGEST_SLICE * self.threads);
            let wants_all = self.wants_all && !search.wins.is_empty();
            search.run(EVALUATION * slice.min(until_count).max(8).min(left), wants_all, budget);
            if self.work() >= self.memory.next_count {
                self.make_room();
            }
        }
    }

    /// The positions evaluated so far. The threat solver's nodes count too, by the time they take.
    pub fn work(&self) -> u64 {
        self.searches.iter().map(|search| search.work).sum::<u64>() / EVALUATION
    }

    /// Whether [`Self::advance`] has nothing left to do.
    pub fn is_done(&self) -> bool {
        self.next_search().is_none()
    }

    /// Whether it gave up because what it has proved fills the memory.
    pub fn is_full(&self) -> bool {
        self.memory.is_full
    }

    /// For the side to move.
    pub fn result(&self) -> Option<Proof> {
        match self.searches.each_ref().map(|search| search.wins.first().map(|win| win.turns)) {
            [Some(turns), ..] => Some(Proof::Win(turns)),
            [_, Some(turns), ..] => Some(Proof::Loss(turns)),
            [_, _, Some(_), Some(_)] => Some(Proof::Draw),
            _ => None,
        }
    }

    /// The proof of the [`Self::result`].
    pub fn solution(&self) -> Option<Solution> {
        let searches = match self.result()? {
            Proof::Win(_) => &self.searches[..1],
            Proof::Loss(_) => &self.searches[1..2],
            Proof::Draw => &self.searches[2..],
        };
        let strategies =
            searches.iter().map(|search| search.claim.strategy(&search.wins[0].lemma)).collect();
        Some(Solution { game: self.game.clone(), strategies })
    }

    /// The mover's turns that are proved to win, each with its length and proof.
    pub fn winning(&self) -> impl Iterator<Item = (Turn, u8, Solution)> {
        let search = &self.searches[0];
        search.wins.iter().map(|win| {
            let (game, strategies) = (self.game.clone(), vec![search.claim.strategy(&win.lemma)]);
            (win.lemma.attack.clone(), win.turns, Solution { game, strategies })
        })
    }

    /// Whether no turn but those of [`Self::winning`] can win.
    pub fn has_all(&self) -> bool {
        self.searches[0].is_exhausted || matches!(self.result(), Some(Proof::Loss(_) | Proof::Draw))
    }

    /// The mover's turn that has had the most work, while nothing is proved.
    pub fn favourite(&self) -> Option<Turn> {
        self.searches[0].favourite().filter(|_| self.searches[0].cost <= self.searches[1].cost)
    }

    /// Writes what is proved, and where the search stands.
    pub fn save(&self, out: &mut impl Write) -> fmt::Result {
        writeln!(out, "{CHECKPOINT} {CHECKPOINT_VERSION}\n{}", file::position(&self.game))?;
        self.searches.iter().try_for_each(|search| search.save(out))?;
        writeln!(out, "end")
    }

    /// Takes up what [`Self::save`] wrote, in a prover that has not advanced.
    pub fn restore(&mut self, text: &str) -> Result<()> {
        Reader::read(text, CHECKPOINT, CHECKPOINT_VERSION, |reader| {
            let is_same = file::position(&reader.position()?) == file::position(&self.game);
            ensure!(is_same, "it is about another position, or other rules");
            while let Some(claim) = reader.claim()? {
                let mut searches = self.searches.iter_mut();
                let search = searches.find(|it| (it.claim.attacker, it.claim.goal) == claim);
                search.context("the claim is unknown")?.restore(reader)?;
            }
            Ok(())
        })?;
        self.make_room();
        Ok(())
    }

    /// The search that is furthest behind its share of the work.
    fn next_search(&self) -> Option<usize> {
        let searches = &self.searches;
        if self.memory.is_full || self.result().is_some() {
            let goes_on = self.wants_all && !self.has_all() && !self.memory.is_full;
            return goes_on.then_some(0);
        }
        // `3 - index` is the opposite claim: a side wins exactly when the other cannot hold.
        let is_open = |&index: &usize| {
            let (own, opposite) = (&searches[index], &searches[3 - index]);
            own.wins.is_empty() && !own.is_exhausted && opposite.wins.is_empty()
        };
        let can_win = searches[..2].iter().any(|search| !search.is_exhausted);
        let is_small = self.game.board().empty().len() <= MOST_CELLS_FOR_A_DRAW;
        let lag = |&index: &usize| {
            let is_likely = match index {
                0 | 1 => {
                    !is_open(&(1 - index)) || searches[index].cost <= searches[1 - index].cost + 3.0
                }
                _ => is_small || !can_win,
            };
            (searches[index].work + u64::from(index > 1) * EVALUATION)
                * if is_likely { 1 } else { LONG_SHOT }
        };
        (0..searches.len()).filter(is_open).min_by_key(lag)
    }

    /// Frees what was cheapest to find, if memory is short.
    fn make_room(&mut self) {
        let (work, MemoryWatch { limit, last, .. }) = (self.work(), self.memory);
        let count = |searches: &mut [Search]| searches.iter_mut().map(Search::bytes).sum::<usize>();
        let mut bytes = count(&mut self.searches);
        let growth = bytes.saturating_sub(last.1) as u64 / (work - last.0).max(1);
        if bytes > limit / 4 * 3 {
            // Nothing over a 64th of all the work is freed, or the search would keep redoing it.
            let sizes =
                (0..).map(|step| 4 << (2 * step)).take_while(|&size| size <= 4.max(work / 64));
            for size in sizes {
                self.searches.iter_mut().for_each(|search| search.forget(size * EVALUATION));
                bytes = count(&mut self.searches);
                if bytes <= limit / 2 {
                    break;
                }
            }
        }
        let room = limit.saturating_sub(bytes) as u64;
        let next_count = work + (room / (3 * growth).max(512)).min(work.max(1000));
        self.memory =
            MemoryWatch { limit, last: (work, bytes), next_count, is_full: bytes > limit / 8 * 7 };
    }
}
