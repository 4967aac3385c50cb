//! Keeps finished games in a [`Store`] that may be slow, fail, or be shared with other bots,
//! without ever making a reply late.

pub mod format;
mod store;

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};
use std::{process, thread};

use anyhow::Result;

use self::format::Numbered;
use self::store::Merge;
pub use self::store::{Store, default_folder};
use super::learning::FinishedGame;
use crate::base::budget::Budget;
use crate::os::stderr;

/// How often a merge is tried while the lock is held.
const RETRY: Duration = Duration::from_millis(20);
const MERGER_STACK: usize = 256 << 10;

/// Asks for a merge. It is dropped when that has been tried.
type Request = Sender<()>;

pub struct Experience {
    shared: Arc<Shared>,
    merger: Sender<Request>,
    /// The stored games that the player has had.
    known: HashSet<u64>,
    /// Our games that could not be spooled yet.
    unsaved: Vec<Numbered<String>>,
    /// The id of the game in progress.
    current: u64,
    /// A file that cannot be read must not be replaced.
    is_readable: bool,
}

struct Shared {
    store: Store,
    reported: Mutex<HashSet<String>>,
}

impl Experience {
    pub fn new(store: Store) -> Self {
        let shared = Arc::new(Shared { store, reported: Mutex::default() });
        let (merger, requests) = mpsc::channel();
        let lent = Arc::clone(&shared);
        // Without the thread, games stay spooled until `close`.
        let _ =
            thread::Builder::new().stack_size(MERGER_STACK).spawn(move || lent.serve(&requests));
        let (known, unsaved) = Default::default();
        Self { shared, merger, known, unsaved, current: 0, is_readable: true }
    }

    /// Begins a game, and gives the games that others have stored since the last one.
    pub fn start_game(&mut self) -> Vec<FinishedGame> {
        // Not from `--seed`, which two bots may share.
        self.current = RandomState::new().hash_one((process::id(), SystemTime::now()));
        let news = self.shared.reporting(self.shared.store.load(&self.known));
        self.is_readable = news.is_some();
        let (ids, games): (Vec<u64>, _) = news.into_iter().flatten().unzip();
        self.known.extend(ids);
        games
    }

    /// Stores the game in progress, in place of what was stored of it before. If `budget` has room,
    /// it is in the main file when this returns.
    pub fn save(&mut self, game: &FinishedGame, budget: Budget) {
        self.known.insert(self.current);
        self.unsaved.retain(|(id, _)| *id != self.current);
        self.unsaved.push((self.current, format::write_game(game)));
        self.spool();
        let (request, tried) = mpsc::channel();
        if self.is_readable && self.merger.send(request).is_ok() {
            let half_of_the_rest = |end: Instant| end.saturating_duration_since(Instant::now()) / 2;
            let _ = tried.recv_timeout(budget.deadline.map_or(Duration::MAX, half_of_the_rest));
        }
    }

    /// Makes a last try at what is left to store, and waits for a held lock within `budget`.
    pub fn close(&mut self, budget: Budget) {
        if !self.unsaved.is_empty() {
            self.spool();
        }
        let is_readable = self.is_readable || self.shared.store.load(&self.known).is_ok();
        while is_readable && self.shared.merge_is_locked_out() && !budget.is_out_of_time() {
            thread::sleep(RETRY);
        }
    }

    fn spool(&mut self) {
        let games = self.shared.store.latest(&self.unsaved);
        let spooled = self.shared.reporting(self.shared.store.spool(games));
        self.unsaved = spooled.map_or_else(|| games.to_vec(), |()| Vec::new());
    }
}

impl Shared {
    /// Merges at each request, and keeps trying while the lock is held.
    fn serve(&self, requests: &Receiver<Request>) {
        let mut pause = Duration::MAX;
        loop {
            let request = requests.recv_timeout(pause);
            if let Err(RecvTimeoutError::Disconnected) = request {
                return;
            }
            pause = if self.merge_is_locked_out() { RETRY } else { Duration::MAX };
        }
    }

    fn merge_is_locked_out(&self) -> bool {
        self.reporting(self.store.merge()) == Some(Merge::Locked)
    }

    /// Tells of each trouble once.
    fn reporting<T>(&self, outcome: Result<T>) -> Option<T> {
        let report = |trouble: &anyhow::Error| {
            if self.reported.lock().is_ok_and(|mut seen| seen.insert(trouble.to_string())) {
                stderr::write(format_args!("{trouble:#}; play goes on"));
            }
        };
        outcome.inspect_err(report).ok()
    }
}
