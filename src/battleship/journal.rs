//! Keeps one process's games in step with a store that may fail, or be shared with other bots.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::process;
use std::time::SystemTime;

use super::learning::FinishedGame;
use super::store::{Store, StoredGame};
use crate::base::stderr;

pub struct Journal {
    store: Store,
    /// The stored games that the player has had.
    known: HashSet<u64>,
    /// Our games that the store has not taken yet.
    unsaved: Vec<StoredGame>,
    /// The id of the game in progress.
    current: u64,
    /// The last two troubles, as reading and writing may each have one. None is reported twice.
    troubles: [String; 2],
}

impl Journal {
    pub fn new(store: Store) -> Self {
        Self {
            store,
            known: HashSet::new(),
            unsaved: Vec::new(),
            current: 0,
            troubles: Default::default(),
        }
    }

    /// Begins a game, and gives the games that others have stored since the last one.
    pub fn start_game(&mut self) -> Vec<FinishedGame> {
        // Not from `--seed`, which two bots may share.
        self.current = RandomState::new().hash_one((process::id(), SystemTime::now()));
        let stored = self.store.load().map_err(|trouble| self.report(&trouble));
        let Ok(stored) = stored else { return Vec::new() };
        let ids = stored.iter().chain(&self.unsaved).map(|entry| entry.id).collect();
        let known = std::mem::replace(&mut self.known, ids);
        let news = stored.into_iter().filter(|entry| !known.contains(&entry.id));
        news.map(|entry| entry.record).collect()
    }

    /// Stores the game in progress, in place of what was stored of it before.
    pub fn write(&mut self, record: FinishedGame) {
        self.unsaved.retain(|entry| entry.id != self.current);
        if self.unsaved.len() == self.store.capacity() {
            self.known.remove(&self.unsaved.remove(0).id);
        }
        self.unsaved.push(StoredGame { id: self.current, record });
        self.known.insert(self.current);
        match self.store.save(&self.unsaved) {
            Ok(()) => self.unsaved.clear(),
            Err(trouble) => self.report(&trouble),
        }
    }

    fn report(&mut self, trouble: &anyhow::Error) {
        let trouble = format!("{trouble:#}");
        if !self.troubles.contains(&trouble) {
            stderr::write(format_args!("{trouble}; play goes on"));
            self.troubles.rotate_left(1);
            self.troubles[1] = trouble;
        }
    }
}
