//! The files that hold the games against one opponent on one board and fleet.
//!
//! A new game gets a small *spool* file of its own, which takes no lock and next to no time. A
//! merge, under a lock, moves the spooled games into the main file. Readers read both kinds. Each
//! file appears by a rename, so that neither a reader nor a kill ever meets half of one.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io::{BufReader, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};
use std::{env, process};

use anyhow::{Context, Result, ensure};

use super::format::{self, Numbered};
use crate::os::files::write_whole;
use crate::base::random::digest;
use crate::battleship::learning::FinishedGame;
use crate::battleship::rules::Variant;

const MOST_GAMES: usize = 1000;
/// Large games are kept fewer, which bounds both the file and the time to learn from it.
const MOST_CELLS: usize = 100_000;
/// Several times what those limits let a file grow to.
const MOST_BYTES: u64 = 4 << 20;
const SPOOL_ENDING: &str = ".new";

pub struct Store {
    folder: PathBuf,
    /// What the name of each of its files begins with.
    stem: String,
    variant: Variant,
    header: String,
}

#[derive(PartialEq, Eq)]
pub enum Merge {
    Done,
    /// Another merge is under way.
    Locked,
}

/// Where the system keeps an application's data for this user.
pub fn default_folder() -> Option<PathBuf> {
    // On Windows `dirs` calls into a DLL that Windows 7 lacks, and the bot would not start there.
    let folder = if cfg!(windows) { env::var_os("APPDATA")?.into() } else { dirs::data_dir()? };
    Some(folder.join("yukmok")).filter(|folder| folder.is_absolute())
}

impl Store {
    /// The file's name shows the opponent's letters and digits. A hash of the whole name and the
    /// game tells apart what those do not.
    pub fn new(folder: &Path, opponent: &str, variant: &Variant) -> Self {
        let key = format!("{}\n{opponent}", variant.longest_first());
        let hash = digest(key.bytes().map(u64::from));
        let shown: String = opponent.chars().filter(char::is_ascii_alphanumeric).take(32).collect();
        Self {
            folder: folder.to_owned(),
            stem: format!("battleship-{}-{shown}-{hash:016x}", variant.board()),
            variant: variant.clone(),
            header: format::header(variant, opponent),
        }
    }

    /// The stored games that are not `known`, oldest first.
    pub fn load(&self, known: &HashSet<u64>) -> Result<Vec<Numbered<FinishedGame>>> {
        let parse = |id, text: &str| {
            (!known.contains(&id)).then(|| format::parse_game(text, &self.variant)).transpose()
        };
        let games = self.read_all(&self.spool_files(), parse)?.into_iter();
        Ok(games.filter_map(|(id, game)| Some((id, game?))).collect())
    }

    /// Adds `games`, each in place of any stored one with its id.
    pub fn spool(&self, games: &[Numbered<String>]) -> Result<()> {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
        let path = self.file(&format!(".{now:020}-{}{SPOOL_ENDING}", process::id()));
        let draft = path.with_extension("part");
        // Not `write_whole`, which waits for the disk.
        let written = fs::create_dir_all(&self.folder)
            .and_then(|()| fs::write(&draft, format::write(&self.header, games)))
            .and_then(|()| fs::rename(&draft, &path))
            .inspect_err(|_| drop(fs::remove_file(&draft)));
        written.with_context(|| self.cannot_write())?;
        // Even where no merge succeeds, old games make way.
        remove_files(self.spool_files().iter().rev().skip(self.capacity()));
        Ok(())
    }

    /// Moves the spooled games into the main file, without waiting for its lock.
    pub fn merge(&self) -> Result<Merge> {
        if self.spool_files().is_empty() {
            return Ok(Merge::Done);
        }
        // The system lets go of the lock when the file closes, or its holder dies.
        let lock = File::create(self.file(".lock")).with_context(|| self.cannot_write())?;
        // A file system without locks fails in another way, and is still worth writing to.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Ok(Merge::Locked);
        }
        let spooled = self.spool_files();
        let games = self.read_all(&spooled, |_, text| Ok(text.to_owned()))?;
        write_whole(&self.file(".txt"), format::write(&self.header, self.latest(&games)))?;
        remove_files(&spooled);
        Ok(Merge::Done)
    }

    /// As many of the last `games` as are kept.
    pub fn latest<'a, T>(&self, games: &'a [T]) -> &'a [T] {
        &games[games.len().saturating_sub(self.capacity())..]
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

    /// The games of the main file, amended and followed by those of the `spooled` files.
    fn read_all<T>(
        &self,
        spooled: &[PathBuf],
        take: impl Fn(u64, &str) -> Result<T>,
    ) -> Result<Vec<Numbered<T>>> {
        let mut all: Vec<Numbered<T>> = Vec::new();
        for path in [&self.file(".txt")].into_iter().chain(spooled) {
            let cannot = || format!("cannot read {}, which is left as it is", path.display());
            let games = self.read(path, &take).with_context(cannot)?;
            all.retain(|old| games.iter().all(|new| new.0 != old.0));
            all.extend(games);
        }
        Ok(all)
    }

    fn read<T>(
        &self,
        path: &Path,
        take: impl Fn(u64, &str) -> Result<T>,
    ) -> Result<Vec<Numbered<T>>> {
        // Before opening it, which would never return for a pipe.
        if let Ok(about) = fs::metadata(path) {
            ensure!(about.is_file(), "it is not a plain file");
            ensure!(about.len() <= MOST_BYTES, "it is over {MOST_BYTES} bytes");
        }
        match File::open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            file => format::read(BufReader::new(file?), &self.variant, take),
        }
    }
}

/// A spool file that stays behind is only merged again.
fn remove_files<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) {
    paths.into_iter().for_each(|path| drop(fs::remove_file(path)));
}
