//! The files that make up each program, so that a changed program counts as a changed setting.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::{self, Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, bail};

use crate::base::random::digest;
use crate::tools::arena::process::running::words;
use crate::tools::matches::log_format::{Checksums, Entrant};

/// The files as they were when the run began.
pub struct ProgramFiles {
    named: HashMap<Launch, Vec<(String, PathBuf)>>,
    snapshots: HashMap<PathBuf, Snapshot>,
}

/// A command, and the folder that it runs in.
type Launch = (String, Option<PathBuf>);

struct Snapshot {
    modified: SystemTime,
    checksum: String,
}

impl ProgramFiles {
    pub fn new<'a>(entrants: impl IntoIterator<Item = &'a Entrant>) -> Self {
        let (mut named, mut snapshots) = (HashMap::new(), HashMap::new());
        for entrant in entrants {
            for (_, path) in
                named.entry(launch(entrant)).or_insert_with(|| named_files(entrant)).iter()
            {
                if !snapshots.contains_key(path) {
                    snapshots.extend(Snapshot::of(path).map(|snapshot| (path.clone(), snapshot)));
                }
            }
        }
        Self { named, snapshots }
    }

    /// A file that has changed during the run is left out: it is the program's output.
    pub fn checksums(&self, entrant: &Entrant) -> Checksums {
        let unchanged = |(name, path): &(String, PathBuf)| {
            let snapshot =
                self.snapshots.get(path).filter(|it| modified(path) == Some(it.modified))?;
            Some((name.clone(), snapshot.checksum.clone()))
        };
        Checksums(self.named[&launch(entrant)].iter().filter_map(unchanged).collect())
    }

    /// Fails if a file is not what it was when a logged game was played.
    pub fn check(&self, entrant: &Entrant, logged: &Checksums) -> Result<()> {
        let files = &self.named[&launch(entrant)];
        for (name, checksum) in &logged.0 {
            let now = files
                .iter()
                .find(|file| file.0 == *name)
                .and_then(|file| self.snapshots.get(&file.1));
            if now.is_none_or(|snapshot| snapshot.checksum != *checksum) {
                let command = &entrant.command;
                bail!(
                    "it has other settings: {name} has changed since `{command}` played its games; \
                     use a new --log"
                );
            }
        }
        Ok(())
    }
}

fn launch(entrant: &Entrant) -> Launch {
    (entrant.command.clone(), entrant.dir.clone())
}

/// The name and path of each file or program that a word of the command names. That takes in a
/// script, `--weights=FILE`, and the program behind `env` or `sh -c`.
fn named_files(entrant: &Entrant) -> Vec<(String, PathBuf)> {
    let folder = entrant.dir.as_deref().unwrap_or(Path::new("."));
    let outer = words(&entrant.command).unwrap_or_default();
    let inner = outer.iter().flat_map(|word| words(word).unwrap_or_default());
    let mut files = Vec::new();
    for word in outer.iter().cloned().chain(inner) {
        let word = word.rsplit('=').next().unwrap_or_default().trim_end_matches(';');
        let is_path = word.contains(path::is_separator);
        let local = folder.join(word);
        // On Windows this finds `bot.exe` for `bot`.
        let local = which::which(&local).unwrap_or(local);
        files.push((if is_path { word.to_owned() } else { format!("./{word}") }, local));
        files.extend(which::which(word).ok().filter(|_| !is_path).map(|it| (word.to_owned(), it)));
    }
    files.retain(|(_, path)| path.is_file());
    files
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

impl Snapshot {
    fn of(path: &Path) -> Option<Self> {
        let (modified, mut file) = (modified(path)?, File::open(path).ok()?);
        let (mut checksum, mut piece) = (0, Vec::new());
        while (&mut file).take(1 << 20).read_to_end(&mut piece).ok()? > 0 {
            let length = piece.len();
            piece.resize(length.next_multiple_of(8), 0);
            let words = piece.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes));
            checksum = digest([checksum, length as u64].into_iter().chain(words));
            piece.clear();
        }
        Some(Self { modified, checksum: format!("{checksum:016x}") })
    }
}
