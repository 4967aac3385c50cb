//! Builds the player that the settings name.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

use anyhow::{Context, Result, bail, ensure};

use crate::base::simd;
use crate::base::text::quoted;
use crate::battleship;
use crate::bot::level::{Level, Levelled};
use crate::connect6::Tuning;
use crate::connect6::book::{self, Book, BookPlayer};
use crate::connect6::net::{self, Network, Weights};
use crate::connect6::patterns::Patterns;
use crate::connect6::player::Connect6Player;
use crate::inarow::baselines::{ClassicPlayer, RandomPlayer, Ucb1Player};
use crate::inarow::player::Player;
use crate::inarow::rules::{Kind, Variant};
use crate::os::{self, limits};
use crate::tictactoe::TicTacToePlayer;

/// The name of the searching player, as opposed to the baselines.
pub const BEST: &str = "best";

/// The players of Connect6. All but the last play tic-tac-toe too.
const NAMES: [&str; 5] = [BEST, "random", "classic", "ucb1", "patterns"];

/// What the settings say about the player.
#[derive(Clone, Debug)]
pub struct Options {
    pub name: String,
    pub level: Option<Level>,
    pub threads: usize,
    pub memory_mb: usize,
    pub seed: u64,
    pub weights: Option<PathBuf>,
    /// A file, or the word `none`. Without either, the embedded one.
    pub book: Option<PathBuf>,
    pub tuning: Tuning,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            name: BEST.to_owned(),
            level: None,
            // This respects the affinity mask and a container's CPU quota.
            threads: thread::available_parallelism().map_or(1, usize::from),
            memory_mb: 512,
            seed: os::fresh_seed(),
            weights: None,
            book: None,
            tuning: Tuning::default(),
        }
    }
}

impl Options {
    pub fn load_weights(&self) -> Result<Arc<Weights>> {
        self.weights
            .as_ref()
            .map_or_else(|| Ok(net::embedded()), |path| Weights::load(path).map(Arc::new))
    }

    /// The network, on the fastest vector path of this processor.
    pub fn network(&self) -> Result<Network> {
        Ok(Network::new(self.load_weights()?, simd::Path::fastest()))
    }

    /// The threads and the megabytes for a search, as far as the system grants them.
    pub fn granted(&self) -> (usize, usize) {
        (self.threads.min(limits::most_threads()), limits::room_mb(self.memory_mb))
    }

    pub fn load_book(&self) -> Result<Option<Arc<Book>>> {
        match &self.book {
            None => Ok(Some(book::embedded())),
            Some(path) if is_none(path) => Ok(None),
            Some(path) => Ok(Some(Arc::new(Book::load(path)?))),
        }
    }

    /// The same options for the search alone, at full strength and with no book.
    pub fn searching(&self) -> Self {
        Self { book: Some("none".into()), ..self.named(BEST) }
    }

    /// The same options for another player, at full strength.
    pub fn named(&self, name: &str) -> Self {
        Self { name: name.to_owned(), level: None, ..self.clone() }
    }

    /// In Battleship each level is one of the players.
    pub fn battleship_name(&self) -> &str {
        self.level.map_or(&self.name, |level| battleship::player::NAMES[level as usize - 1])
    }
}

impl Weights {
    pub fn load(path: &Path) -> Result<Self> {
        load(path, "weights", 1 << 23, Self::decode)
    }
}

impl Book {
    pub const LARGEST_FILE: u64 = 1 << 28;

    pub fn load(path: &Path) -> Result<Self> {
        load(path, "book", Self::LARGEST_FILE, Self::decode)
    }
}

/// Reads at most `most` bytes and decodes them. The game folders themselves read no files.
fn load<T>(path: &Path, what: &str, most: u64, decode: fn(&[u8]) -> Result<T>) -> Result<T> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(most).read_to_end(&mut bytes))
        .map_err(anyhow::Error::from)
        .and_then(|_| decode(&bytes))
        .with_context(|| format!("cannot load the {what} {}", path.display()))
}

/// Whether a setting names no file.
pub fn is_none(path: &Path) -> bool {
    path.as_os_str().eq_ignore_ascii_case("none")
}

/// The player that `options` names, for Connect6 or for tic-tac-toe as `variant` says.
pub fn create(variant: Variant, options: &Options) -> Result<Box<dyn Player>> {
    if let Some(level) = options.level {
        let searcher = create(variant, &options.searching())?;
        return Ok(Box::new(Levelled::new(level, searcher, options.seed)));
    }
    let ((threads, memory_mb), &Options { tuning, seed, .. }) = (options.granted(), options);
    Ok(match (options.name.as_str(), variant.kind()) {
        (BEST, Kind::Connect6) => {
            let searcher =
                Connect6Player::new(&options.network()?, threads, memory_mb, tuning).varied(seed);
            match options.load_book()? {
                Some(book) => Box::new(BookPlayer::new(book, searcher, seed)),
                None => Box::new(searcher),
            }
        }
        (BEST, Kind::TicTacToe) => Box::new(TicTacToePlayer::new(threads, memory_mb, tuning.tree)),
        ("patterns", Kind::Connect6) => {
            Box::new(Connect6Player::new(&Patterns, threads, memory_mb, tuning).varied(seed))
        }
        ("random", _) => Box::new(RandomPlayer::new(seed)),
        ("classic", _) => Box::new(ClassicPlayer::new(seed)),
        ("ucb1", _) => Box::new(Ucb1Player::new(seed, memory_mb)),
        (name, _) => bail!("the player {name:?} does not play this game"),
    })
}

/// A name that only one game knows is refused when another game starts.
pub fn parse_name(text: &str) -> Result<String> {
    let (name, others) = (text.to_ascii_lowercase(), battleship::player::NAMES);
    ensure!(
        NAMES.iter().chain(&others).any(|known| *known == name),
        "unknown player {}: use {}; or in Battleship {}",
        quoted(text),
        NAMES.join(", "),
        others.join(", ")
    );
    Ok(name)
}
