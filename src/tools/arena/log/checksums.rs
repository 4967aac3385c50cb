//! The files that make up each program. A result belongs to one version of them, so a change
//! stops a run, and keeps its log from being resumed.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::Read;
use std::path::{self, Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, ensure};

use crate::base::random::digest;
use crate::tools::arena::process::running::words;
use crate::tools::matches::log_format::{Checksums, Entrant};

/// For each command and the folder that it runs in, its files by the names that it gives them.
pub struct ProgramFiles(HashMap<(String, Option<PathBuf>), BTreeMap<String, NamedFile>>);

/// A file as it was when the run began.
struct NamedFile {
    path: PathBuf,
    /// When it was last written, and its length. While these stay, it need not be read again.
    stamp: Option<(SystemTime, u64)>,
    checksum: Option<String>,
    /// The program writes it, so it is no part of the program.
    is_output: bool,
}

impl ProgramFiles {
    /// The user has named the files of `outputs` as ones that the programs write.
    pub fn new(programs: &[Entrant], outputs: &[PathBuf]) -> Self {
        let outputs: Vec<_> = outputs.iter().flat_map(|path| path.canonicalize()).collect();
        // The entrants of a tournament often share one large binary, which is read only once.
        let mut known = HashMap::new();
        let files_of = |program| {
            let mut files = BTreeMap::new();
            for (name, path, is_output) in named_files(program) {
                let checksum = known.entry(path.clone()).or_insert_with(|| checksum(&path)).clone();
                let is_named = path.canonicalize().is_ok_and(|it| outputs.contains(&it));
                let file = NamedFile { stamp: stamp(&path), checksum, is_output: is_named, path };
                let file = files.entry(name).or_insert(file);
                file.is_output |= is_output || matches!(file.stamp, Some((_, 0)));
            }
            (key(program), files)
        };
        Self(programs.iter().map(files_of).collect())
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.0.values().flat_map(BTreeMap::values).map(|file| &file.path)
    }

    /// What the log keeps of a program's files.
    pub fn checksums(&self, program: &Entrant) -> Checksums {
        let own = self.0[&key(program)].iter().filter(|(_, file)| !file.is_output);
        Checksums(own.filter_map(|(name, it)| Some((name.clone(), it.checksum.clone()?))).collect())
    }

    /// Fails if a file is not what it was when a logged game was played. A file that the log does
    /// not list was made or changed by the program since.
    pub fn compare(&mut self, program: &Entrant, Checksums(logged): &Checksums) -> Result<()> {
        let files = self.0.entry(key(program)).or_default();
        for (name, checksum) in logged {
            ensure!(
                files.get(name).is_some_and(|file| file.checksum.as_ref() == Some(checksum)),
                "it has other settings: {name} has changed since `{}` played its games; use a new \
                 --log",
                program.command
            );
        }
        files.iter_mut().for_each(|(name, file)| file.is_output |= !logged.contains_key(name));
        Ok(())
    }

    /// Fails if a file is not what it was when the run began.
    pub fn ensure_unchanged(&mut self, program: &Entrant) -> Result<()> {
        for (name, file) in self.0.entry(key(program)).or_default() {
            let stamp = stamp(&file.path);
            ensure!(
                file.is_output || stamp == file.stamp || checksum(&file.path) == file.checksum,
                "{name} has changed while `{}` was playing, and one result cannot cover two \
                 programs; if the program itself writes that file, say so with --writes",
                program.command
            );
            file.stamp = stamp;
        }
        Ok(())
    }
}

fn key(program: &Entrant) -> (String, Option<PathBuf>) {
    (program.command.clone(), program.dir.clone())
}

/// Each file that a word of the command names: its name, its path, and whether the command shows
/// it to be an output. This finds a script, `--weights=FILE`, and the program behind `sh -c`.
fn named_files(program: &Entrant) -> Vec<(String, PathBuf, bool)> {
    let folder = program.dir.as_deref().unwrap_or(Path::new("."));
    let outer = words(&program.command).unwrap_or_default();
    let inner: Vec<_> = outer.iter().flat_map(|word| words(word).unwrap_or_default()).collect();
    let (mut files, mut previous) = (Vec::new(), "");
    // Skipping `-a` makes `tee -a FILE` read as `tee FILE`.
    for whole in outer.iter().chain(&inner).filter(|&word| word != "-a") {
        let (before, word) = whole.rsplit_once('=').unwrap_or((previous, whole));
        let (word, is_path) = (word.trim_end_matches(';'), word.contains(path::is_separator));
        let is_output = introduces_output(before) || word.ends_with(".log");
        // On Windows this finds `bot.exe` for `bot`.
        let local = which::which(folder.join(word)).unwrap_or(folder.join(word));
        files.push((if is_path { word.to_owned() } else { format!("./{word}") }, local, is_output));
        let on_path = which::which(word).ok().filter(|_| !is_path);
        files.extend(on_path.map(|path| (word.to_owned(), path, false)));
        previous = whole;
    }
    files.retain(|(_, path, _)| path.is_file());
    files
}

/// Whether this is a redirection, `tee`, or a flag or variable such as `--log-file` or `BOT_LOG`.
fn introduces_output(word: &str) -> bool {
    let is_setting = !word.contains('=') && (word.starts_with('-') || word == word.to_uppercase());
    let is_output = |part: &str| ["out", "output", "log", "logfile"].contains(&part);
    word.ends_with('>')
        || word == "tee"
        || is_setting && word.to_lowercase().split(['-', '_']).any(is_output)
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// Stored logs hold these, so the way of computing them never changes.
fn checksum(path: &Path) -> Option<String> {
    let (mut file, mut checksum, mut piece) = (File::open(path).ok()?, 0, Vec::new());
    while (&mut file).take(1 << 20).read_to_end(&mut piece).ok()? > 0 {
        let length = piece.len();
        piece.resize(length.next_multiple_of(8), 0);
        let words = piece.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes));
        checksum = digest([checksum, length as u64].into_iter().chain(words));
        piece.clear();
    }
    Some(format!("{checksum:016x}"))
}
