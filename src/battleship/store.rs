//! The games against one opponent on one board and fleet, kept in a text file.
//!
//! A writer takes a lock, reads the file, and renames a new one over it. So a reader or a kill
//! never meets half a file, and two bots never drop each other's games.

use std::fmt::Write as _;
use std::fs::{self, File, TryLockError};
use std::io::{BufRead, BufReader, ErrorKind};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::learning::FinishedGame;
use super::rules::{Fleet, Target, Variant};
use crate::base::files::write_whole;
use crate::base::random::digest;
use crate::base::text::{Line, LineReader, quoted};

const MAGIC: &str = "yukmok battleship experience";
const VERSION: u32 = 1;
const MOST_GAMES: usize = 1000;
/// Large games are kept fewer, which bounds both the file and the time to learn from it.
const MOST_CELLS: usize = 100_000;
/// Several times what those limits let a file grow to.
const MOST_BYTES: u64 = 4 << 20;
const LOCK_PATIENCE: Duration = Duration::from_secs(2);
/// Stands for a part of a game that was not played, or that the player kept no note of.
const MISSING: &str = "-";

/// A game, with a number that no other has.
#[derive(Clone, Debug)]
pub struct StoredGame {
    pub id: u64,
    pub record: FinishedGame,
}

pub struct Store {
    path: PathBuf,
    variant: Variant,
    /// The opponent's name, safe to write on one line.
    label: String,
}

/// Where the system keeps an application's data for this user.
pub fn default_folder() -> Option<PathBuf> {
    Some(dirs::data_dir()?.join("yukmok"))
}

impl Store {
    /// The file's name shows the opponent's letters and digits. A hash of the whole name and the
    /// game tells apart what those do not.
    pub fn new(folder: &Path, opponent: &str, variant: &Variant) -> Self {
        let key = format!("{}\n{opponent}", variant.longest_first());
        let hash = digest(key.bytes().map(u64::from));
        let shown: String = opponent.chars().filter(char::is_ascii_alphanumeric).take(32).collect();
        let name = format!("battleship-{}-{shown}-{hash:016x}.txt", variant.board());
        Self { path: folder.join(name), variant: variant.clone(), label: quoted(opponent) }
    }

    /// How many games are kept.
    pub fn capacity(&self) -> usize {
        MOST_GAMES.min(MOST_CELLS / self.variant.board().area())
    }

    /// The stored games, oldest first.
    pub fn load(&self) -> Result<Vec<StoredGame>> {
        let read = || match fs::metadata(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            Err(error) => Err(error.into()),
            Ok(about) => {
                ensure!(about.is_file(), "it is not a plain file");
                ensure!(about.len() <= MOST_BYTES, "it is over {MOST_BYTES} bytes");
                parse(BufReader::new(File::open(&self.path)?), &self.variant)
            }
        };
        read()
            .with_context(|| format!("cannot read {}, which is left as it is", self.path.display()))
    }

    /// Adds `entries`, each in place of any stored one with its id.
    pub fn save(&self, entries: &[StoredGame]) -> Result<()> {
        let _lock = self.lock().with_context(|| format!("cannot write {}", self.path.display()))?;
        let mut all = self.load()?;
        all.retain(|old| entries.iter().all(|new| new.id != old.id));
        all.extend_from_slice(entries);
        let text = self.format(&all[all.len().saturating_sub(self.capacity())..]);
        write_whole(&self.path, text)
    }

    /// The system lets go of the lock when the file closes, or its holder dies.
    fn lock(&self) -> Result<File> {
        self.path.parent().map(fs::create_dir_all).transpose()?;
        let file = File::create(self.path.with_extension("lock"))?;
        let start = Instant::now();
        // A file system without locks fails in another way, and is still worth writing to.
        while let Err(TryLockError::WouldBlock) = file.try_lock() {
            ensure!(start.elapsed() < LOCK_PATIENCE, "another program keeps it locked");
            thread::sleep(Duration::from_millis(1));
        }
        Ok(file)
    }

    fn format(&self, entries: &[StoredGame]) -> String {
        let (game, label) = (self.variant.longest_first(), &self.label);
        let mut text = format!(
            "{MAGIC} {VERSION}\n{game}\n# Against {label}: id | its fleet | our fleet | its shots\n"
        );
        let fleet = |fleet: Option<&Fleet>| fleet.map_or(MISSING.to_owned(), Fleet::to_string);
        for StoredGame { id, record: FinishedGame { layout, defence } } in entries {
            let (theirs, ours) =
                (fleet(layout.as_ref()), fleet(defence.as_ref().map(Target::fleet)));
            let _ = write!(text, "{id:016x} | {theirs} | {ours} |");
            for (cell, _) in defence.iter().flat_map(|defence| defence.chart().shots()) {
                let _ = write!(text, " {cell}");
            }
            text.push('\n');
        }
        text
    }
}

/// Reads a whole file. One without any text holds no games.
pub fn parse(input: impl BufRead, variant: &Variant) -> Result<Vec<StoredGame>> {
    let (mut entries, mut lines_read) = (Vec::new(), 0);
    for (line, number) in LineReader::new(input).zip(1..) {
        let Line::Text(line) = line? else { bail!("line {number} is too long") };
        let line = line.trim();
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let read = match lines_read {
            0 => check_version(line),
            1 => check_game(line, variant),
            _ => parse_entry(line, variant).map(|entry| entries.push(entry)),
        };
        read.with_context(|| format!("line {number}"))?;
        lines_read += 1;
    }
    Ok(entries)
}

fn check_version(line: &str) -> Result<()> {
    let version = line.strip_prefix(MAGIC).and_then(|rest| rest.trim().parse::<u32>().ok());
    let version = version.context("it is not Battleship experience")?;
    ensure!(version == VERSION, "it has version {version}, and this bot reads version {VERSION}");
    Ok(())
}

fn check_game(line: &str, variant: &Variant) -> Result<()> {
    let game = variant.longest_first().to_string();
    ensure!(line.split_whitespace().eq(game.split(' ')), "it is not for {game}");
    Ok(())
}

fn parse_entry(line: &str, variant: &Variant) -> Result<StoredGame> {
    let fields: Vec<&str> = line.split('|').map(str::trim).collect();
    let [id, theirs, ours, shots] = fields[..] else { bail!("a game has four parts") };
    let id = u64::from_str_radix(id, 16).context("its id")?;
    let fleet = |text| (text != MISSING).then(|| Fleet::parse(variant, text)).transpose();
    let mut defence = fleet(ours)?.map(|fleet| Target::new(variant, fleet));
    for shot in shots.split_whitespace() {
        let defence = defence.as_mut().context("there are shots at no fleet")?;
        defence.fire(variant.board().checked(shot.parse()?)?);
    }
    Ok(StoredGame { id, record: FinishedGame { layout: fleet(theirs)?, defence } })
}
