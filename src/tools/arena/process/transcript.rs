//! What a program hears and says: the last lines, to explain a fault, and on request all of them.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};

use crate::base::text::shortened;
use crate::os::output::{FileKind, Output};
use crate::tools::matches::log_format::printable;

const TRAFFIC: FileKind = FileKind {
    name: "a file of traffic",
    begins: |start| matches!(start, [b'>' | b'<' | b'!', b' ', ..]),
};
const LINES_KEPT: usize = 8;
/// So that a program which floods its stderr cannot fill the disk.
const LARGEST_FILE: usize = 64 << 20;

/// Lines are marked `>` if sent, `<` if received, and `!` if from stderr. Clones share them.
#[derive(Clone, Default)]
pub struct Transcript(Arc<Mutex<Kept>>);

#[derive(Default)]
struct Kept {
    exchanged: VecDeque<String>,
    stderr: VecDeque<String>,
    /// The file of `--traffic`, and how many bytes it has.
    file: Option<(File, usize)>,
    write_error: Option<io::Error>,
}

impl Transcript {
    pub(super) fn note(&self, mark: char, line: &str) {
        let kept = &mut *self.0.lock().unwrap();
        let lines = if mark == '!' { &mut kept.stderr } else { &mut kept.exchanged };
        if lines.len() == LINES_KEPT {
            lines.pop_front();
        }
        lines.push_back(format!("{mark} {}", shortened(line, 160)));
        if let Some((file, size @ ..LARGEST_FILE)) = &mut kept.file {
            *size += line.len() + 3;
            let end = if *size < LARGEST_FILE { "" } else { "# The rest is left out.\n" };
            if let Err(error) = file.write_all(format!("{mark} {line}\n{end}").as_bytes()) {
                kept.write_error = Some(error);
            }
        }
    }

    /// Removes and returns the last lines exchanged, and after them the last ones of stderr.
    pub fn take_last_lines(&self) -> Vec<String> {
        let kept = &mut *self.0.lock().unwrap();
        kept.exchanged.drain(..).chain(kept.stderr.drain(..)).map(|it| printable(&it)).collect()
    }

    /// Writes every line from now on to this file.
    pub fn write_to(&self, path: &Path, inputs: &[PathBuf]) -> Result<()> {
        let file = File::create(Output::claim(path, TRAFFIC, inputs)?.path())?;
        self.0.lock().unwrap().file = Some((file, 0));
        Ok(())
    }

    /// Fails if a line could not be written.
    pub fn check_written(&self) -> Result<()> {
        let error = self.0.lock().unwrap().write_error.take();
        error.map_or(Ok(()), Err).context("cannot write the file of --traffic")
    }
}
