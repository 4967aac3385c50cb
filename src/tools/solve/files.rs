//! Proofs and checkpoints on disk.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::os::output::{Kind, Output};
use crate::proof::{self, Checked, Solution, file};
use crate::prover;

pub const PROOF: Kind =
    Kind { name: "a proof", begins: |start| start.starts_with(file::NAME.as_bytes()) };
pub const CHECKPOINT: Kind = Kind {
    name: "a checkpoint of `solve`",
    begins: |start| start.starts_with(prover::CHECKPOINT.as_bytes()),
};

/// Lemmas take about this many times the bytes of their text.
const GROWTH: u64 = 8;

/// A file's text, unless it is of another kind or would not fit in memory once it is parsed.
pub fn read_text(path: &Path, kind: Kind, memory_mb: usize) -> Result<String> {
    let (file, most) = (File::open(path)?, ((memory_mb as u64) << 20) / GROWTH);
    let too_large = || format!("it is too large for {memory_mb} MB of memory; raise --memory");
    let size = file.metadata()?.len();
    let (mut text, rest) = start_of(file, kind)?;
    ensure!(size <= most, too_large());
    let mut source = rest.take(most);
    source.read_to_end(&mut text)?;
    ensure!(source.limit() > 0, too_large());
    // A line may also end in a carriage return alone.
    if !text.contains(&b'\n') {
        text.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
    }
    String::from_utf8(text).context("it is damaged")
}

/// The first bytes of a file of this kind, and the rest of it.
fn start_of(file: File, kind: Kind) -> Result<(Vec<u8>, impl Read)> {
    let (mut source, mut start) = (
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file),
        Vec::new(),
    );
    source.by_ref().take(256).read_to_end(&mut start)?;
    ensure!((kind.begins)(start.trim_ascii_start()), "it is not {}", kind.name);
    Ok((start, source))
}

pub fn is_proof(path: &Path) -> bool {
    File::open(path).map_err(Into::into).and_then(|file| start_of(file, PROOF)).is_ok()
}

/// A proof that holds.
pub fn read_proof(path: &Path, memory_mb: usize) -> Result<(Solution, Checked)> {
    let read = || {
        let solution: Solution = read_text(path, PROOF, memory_mb)?.parse()?;
        proof::check(&solution).map(|checked| (solution, checked))
    };
    read().with_context(|| path.display().to_string())
}

pub fn write_proof(file: &Output, solution: &Solution) -> Result<()> {
    file.write_with(|out| Ok(write!(out, "{solution}")?))
}
