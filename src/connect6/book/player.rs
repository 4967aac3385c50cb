//! Plays from the book, and leaves the rest to a player that searches.

use std::sync::Arc;

use rand::seq::{IndexedRandom, IteratorRandom};

use super::{Book, Entry};
use crate::base::budget::Budget;
use crate::base::random::{self, Random};
use crate::inarow::player::{Analysis, Decision, Player};
use crate::inarow::rules::Game;
use crate::inarow::search::Proof;
use crate::inarow::symmetry::Symmetry;

/// Turns this close to the best in expected score are of equal worth.
const EQUAL: f32 = 0.01;

pub struct BookPlayer<P> {
    book: Arc<Book>,
    searcher: P,
    random: Random,
}

impl<P> BookPlayer<P> {
    pub fn new(book: Arc<Book>, searcher: P, seed: u64) -> Self {
        Self { book, searcher, random: random::seeded(seed, 0) }
    }

    /// One of the best turns, in one of its mirror images. Where all lose, a search may find another.
    fn look_up(&mut self, game: &Game) -> Option<Entry> {
        let mut entries = self.book.turns(game);
        let best = entries.first().filter(|it| !matches!(it.proof, Some(Proof::Loss(_))))?.merit();
        entries.retain(|entry| entry.merit() >= best - EQUAL);
        let mut entry = entries.choose(&mut self.random)?.clone();
        let symmetry = Symmetry::of(game.board()).choose(&mut self.random)?;
        entry.turn.iter_mut().for_each(|cell| *cell = symmetry.apply(game.variant(), *cell));
        Some(entry)
    }
}

impl<P: Player> Player for BookPlayer<P> {
    fn choose(&mut self, game: &Game, budget: Budget) -> Decision {
        let Some(entry) = self.look_up(game) else { return self.searcher.choose(game, budget) };
        let analysis = Analysis { candidates: vec![entry.candidate()], playouts: 0 };
        Decision { turn: entry.turn, analysis: Some(analysis) }
    }

    fn ponder(&mut self, game: &Game, budget: Budget) {
        self.searcher.ponder(game, budget);
    }

    fn analyze(&mut self, game: &Game, budget: Budget, top: usize) -> Analysis {
        self.searcher.analyze(game, budget, top)
    }
}
