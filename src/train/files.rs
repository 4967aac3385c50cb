//! Files that are either whole or absent, whenever the trainer is killed.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

pub fn write_whole(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let draft = path.with_added_extension("part");
    fs::write(&draft, bytes)
        .and_then(|()| fs::rename(&draft, path))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Fails now, not after hours of work, if `path` cannot be written.
pub fn check_writable(path: &Path) -> Result<()> {
    let probe = path.with_added_extension("part");
    fs::write(&probe, [])
        .and_then(|()| fs::remove_file(&probe))
        .with_context(|| format!("cannot write {}", path.display()))
}
