//! Proofs and checkpoints on disk.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::os::output::{FileKind, Output};
use crate::proof::{self, Checked, Solution, file};
use crate::prover;

pub const PROOF: FileKind =
    FileKind { name: "a proof", begins: |start| start.starts_with(file::NAME.as_bytes()) };
pub const CHECKPOINT: FileKind = FileKind {
    name: "a checkpoint of `solve`",
    begins: |start| start.starts_with(prover::CHECKPOINT.as_bytes()),
};

/// Lemmas take about this many times the bytes of their text.
const GROWTH: u64 = 8;

/// An output, which is none of the `taken` files.
pub fn claim(path: &Path, kind: FileKind, taken: &[PathBuf]) -> Result<Output> {
    ensure!(path != "-", "{} needs a file, not -", kind.name);
    Output::claim(path, kind, taken)
}

/// The output's path, if an earlier run has left something there.
pub fn with_contents(file: &Output) -> Option<&Path> {
    Some(file.path()).filter(|path| path.metadata().is_ok_and(|it| it.len() > 0))
}

/// A file's text, unless it is of another kind or would not fit in memory once it is parsed.
pub fn read_text(path: &Path, kind: FileKind, memory_mb: usize) -> Result<String> {
    let (mut text, rest) = start_of(path, kind)?;
    let mut rest = rest.take(((memory_mb as u64) << 20) / GROWTH);
    rest.read_to_end(&mut text)?;
    ensure!(rest.limit() > 0, "it is too large for {memory_mb} MB of memory; raise --memory");
    // A line may also end in a carriage return alone.
    if !text.contains(&b'\n') {
        text.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
    }
    String::from_utf8(text).context("it is damaged")
}

/// The first bytes of a file of this kind, and the rest of it.
fn start_of(path: &Path, kind: FileKind) -> Result<(Vec<u8>, impl Read)> {
    let (file, mut start) = (File::open(path)?, Vec::new());
    let mut source =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
    source.by_ref().take(256).read_to_end(&mut start)?;
    ensure!((kind.begins)(start.trim_ascii_start()), "it is not {}", kind.name);
    Ok((start, source))
}

pub fn is_proof(path: &Path) -> bool {
    start_of(path, PROOF).is_ok()
}

/// Reads a proof, and checks it.
pub fn read_proof(path: &Path, memory_mb: usize) -> Result<(Solution, Checked)> {
    let read = || {
        let solution: Solution = read_text(path, PROOF, memory_mb)?.parse()?;
        proof::check(&solution).map(|checked| (solution, checked))
    };
    read().with_context(|| path.display().to_string())
}

/// Streams the text, which may be too large to hold in memory beside the search.
pub fn write(file: &Output, text: impl Display) -> Result<()> {
    file.write_with(|out| Ok(write!(out, "{text}")?))
}
