//! Writing files without harming what is there.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// Replaces `path` in one step, so that a reader or a kill never meets half a file.
pub fn write_whole(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let draft = draft_of(path);
    let write = || {
        let mut file = File::create(&draft)?;
        file.write_all(bytes.as_ref())?;
        file.sync_data()
    };
    let outcome = write().and_then(|()| fs::rename(&draft, path));
    if outcome.is_err() {
        // A half-written draft would only fill the disk further.
        let _ = fs::remove_file(&draft);
    }
    outcome.with_context(|| format!("cannot write {}", path.display()))
}

/// Fails now, not after hours of work, if `path` cannot be written.
#[cfg(feature = "train")]
pub fn check_writable(path: &Path) -> Result<()> {
    let probe = draft_of(path);
    fs::write(&probe, [])
        .and_then(|()| fs::remove_file(&probe))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Whether both paths lead to one existing file.
#[cfg(any(feature = "interactive", feature = "arena"))]
pub fn are_same(one: &Path, other: &Path) -> bool {
    matches!((one.canonicalize(), other.canonicalize()), (Ok(one), Ok(other)) if one == other)
}

fn draft_of(path: &Path) -> PathBuf {
    path.with_added_extension("part")
}
