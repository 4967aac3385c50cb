//! Stores the Battleship games against one opponent on one board and fleet.
//!
//! A finished game first gets a small *spool* file of its own, which needs no lock. When there is
//! time and the lock is free, the spooled games move into the main file. Readers read both kinds.
//! Each file appears by a rename, so neither a reader nor a kill ever meets half of one.

pub mod format;

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io::{BufReader, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, process, thread};

use anyhow::{Context, Result, ensure};

use crate::base::budget::Budget;
use crate::base::random::digest;
use crate::base::time::Instant;
use crate::battleship::FinishedGame;
use crate::battleship::rules::Variant;
use crate::os::{self, files, stderr};
use format::Numbered;

const MOST_GAMES: usize = 1000;
/// Fewer games are kept on a large board, which bounds the file and the time to learn from it.
const MOST_CELLS: usize = 100_000;
/// Several times what those limits let a file grow to.
const MOST_BYTES: u64 = 4 << 20;
const SPOOL_ENDING: &str = ".new";
/// A merge waits for the disk, so it is put off if a reply is due sooner than this.
const MERGING_TIME: Duration = Duration::from_secs(2);
const CLOSING_TIME: Duration = Duration::from_millis(500);

/// Where the system keeps an application's data for this user.
pub fn default_folder() -> Option<PathBuf> {
    // On Windows `dirs` calls into a DLL that Windows 7 lacks, and the bot would not start there.
    let folder = if cfg!(windows) { env::var_os("APPDATA")?.into() } else { dirs::data_dir()? };
    Some(folder.join("yukmok")).filter(|folder| folder.is_absolute())
}

/// Trouble with the files is reported on stderr, and play goes on.
pub struct Experience {
    folder: PathBuf,
    /// What the name of each of its files begins with.
    stem: String,
    variant: Variant,
    header: String,
    /// The id of the game in progress.
    current: u64,
    /// The stored games that the player has learned from.
    known: HashSet<u64>,
    /// Our games that could not be spooled yet.
    unsaved: Vec<Numbered<String>>,
    reported: HashSet<String>,
}

impl Experience {
    /// The files' names show the opponent's letters and digits. A hash of the whole name and the
    /// game keeps them apart where those are the same.
    pub fn new(folder: &Path, opponent: &str, variant: &Variant) -> Self {
        let key = format!("{}\n{opponent}", variant.longest_first());
        let hash = digest(key.bytes().map(u64::from));
        let shown: String = opponent.chars().filter(char::is_ascii_alphanumeric).take(32).collect();
        Self {
            folder: folder.to_owned(),
            stem: format!("battleship-{}-{shown}-{hash:016x}", variant.board()),
            variant: variant.clone(),
            header: format::header(variant, opponent),
            current: 0,
            known: HashSet::new(),
            unsaved: Vec::new(),
            reported: HashSet::new(),
        }
    }

    /// Begins a game. Returns the games that others have stored since the last one, oldest first.
    pub fn start_game(&mut self) -> Vec<FinishedGame> {
        // Not from `--seed`, which two bots may share.
        self.current = os::fresh_seed();
        let stored = self.read_all(&self.spool_files());
        let stored = self.report(stored).into_iter().flatten();
        let news = stored.filter(|(id, _)| self.known.insert(*id));
        news.map(|(_, game)| game).collect()
    }

    /// Stores the game in progress, in place of what was stored of it before.
    pub fn save(&mut self, game: &FinishedGame, budget: Budget) {
        self.known.insert(self.current);
        self.unsaved.retain(|(id, _)| *id != self.current);
        self.unsaved.push((self.current, format::write_game(game)));
        self.unsaved.drain(..self.unsaved.len().saturating_sub(self.capacity()));
        self.store(budget.deadline.is_none_or(|due| Instant::now() + MERGING_TIME < due));
    }

    /// Returns whether that worked.
    fn store(&mut self, may_merge: bool) -> bool {
        let stored = self.spool().and_then(|()| if may_merge { self.merge() } else { Ok(()) });
        self.report(stored).is_some()
    }

    fn spool(&mut self) -> Result<()> {
        if self.unsaved.is_empty() {
            return Ok(());
        }
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let path = self.file(&format!(".{now:020}-{}{SPOOL_ENDING}", process::id()));
        let draft = path.with_extension("part");
        // Not `write_whole`, which waits for the disk.
        let written = fs::create_dir_all(&self.folder)
            .and_then(|()| fs::write(&draft, format::write(&self.header, &self.unsaved)))
            .and_then(|()| fs::rename(&draft, &path))
            .inspect_err(|_| drop(fs::remove_file(&draft)));
        written.with_context(|| self.cannot_write())?;
        self.unsaved.clear();
        // Old games make way even if no merge ever succeeds.
        remove_files(self.spool_files().iter().rev().skip(self.capacity()));
        Ok(())
    }

    /// Moves the spooled games into the main file, unless another bot is doing that.
    fn merge(&self) -> Result<()> {
        if self.spool_files().is_empty() {
            return Ok(());
        }
        let lock = File::create(self.file(".lock")).with_context(|| self.cannot_write())?;
        // A file system without locks fails in another way, and is still worth writing to.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Ok(());
        }
        let spooled = self.spool_files();
        let games = self.read_all(&spooled)?;
        let kept = games.iter().skip(games.len().saturating_sub(self.capacity()));
        let kept: Vec<_> = kept.map(|(id, game)| (*id, format::write_game(game))).collect();
        files::write_whole(&self.file(".txt"), format::write(&self.header, &kept))?;
        remove_files(&spooled);
        Ok(())
    }

    /// The games of the main file, amended and followed by those of the `spooled` files.
    fn read_all(&self, spooled: &[PathBuf]) -> Result<Vec<Numbered<FinishedGame>>> {
        let mut all: Vec<Numbered<_>> = Vec::new();
        for path in [&self.file(".txt")].into_iter().chain(spooled) {
            let cannot = || format!("cannot read {}, which is left as it is", path.display());
            let games = self.read(path).with_context(cannot)?;
            all.retain(|old| games.iter().all(|new| new.0 != old.0));
            all.extend(games);
        }
        Ok(all)
    }

    fn read(&self, path: &Path) -> Result<Vec<Numbered<FinishedGame>>> {
        // Opening a pipe would never return.
        if let Ok(about) = fs::metadata(path) {
            ensure!(about.is_file(), "it is not a plain file");
            ensure!(about.len() <= MOST_BYTES, "it is over {MOST_BYTES} bytes");
        }
        match File::open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            file => format::read(BufReader::new(file?), &self.variant),
        }
    }

    /// Oldest first.
    fn spool_files(&self) -> Vec<PathBuf> {
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let names = files.filter_map(|file| file.file_name().into_string().ok());
        let ours =
            names.filter(|name| name.starts_with(&self.stem) && name.ends_with(SPOOL_ENDING));
        let mut paths: Vec<PathBuf> = ours.map(|name| self.folder.join(name)).collect();
        paths.sort();
        paths
    }

    fn capacity(&self) -> usize {
        MOST_GAMES.min(MOST_CELLS / self.variant.board().area())
    }

    fn file(&self, ending: &str) -> PathBuf {
        self.folder.join(format!("{}{ending}", self.stem))
    }

    fn cannot_write(&self) -> String {
        format!("cannot write {}", self.file(".txt").display())
    }

    /// Tells of each trouble once.
    fn report<T>(&mut self, outcome: Result<T>) -> Option<T> {
        if let Err(trouble) = &outcome
            && self.reported.insert(trouble.to_string())
        {
            stderr::write(format_args!("{trouble:#}; play goes on"));
        }
        outcome.ok()
    }
}

impl Drop for Experience {
    fn drop(&mut self) {
        // Another bot may hold the lock just now.
        let patience = Budget::UNLIMITED.within(CLOSING_TIME);
        while self.store(true) && !self.spool_files().is_empty() && !patience.is_out_of_time() {
            thread::sleep(CLOSING_TIME / 25);
        }
    }
}

/// Failures are ignored, since a spool file that stays behind is merely merged again.
fn remove_files<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) {
    paths.into_iter().for_each(|path| drop(fs::remove_file(path)));
}
