//! Reads log files a line at a time, and adds games to them.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytes;
use serde::Serialize;
use serde_json::Value;

use crate::os::output::{FileKind, Output};

/// Any file passes for a log here, as [`Log::resume`] reads it all and names a line that is no game.
pub const LOG: FileKind = FileKind { name: "a log", begins: |_| true };
const LINE_START: &str = r#"{"version":"#;
const LONGEST_LINE: usize = 4 << 20;

/// Hands each line of a log to `visit`. The log may still be growing.
pub fn read(path: &Path, visit: impl FnMut(&str) -> Result<()>) -> Result<()> {
    let read = || visit_lines(DecodeReaderBytes::new(File::open(path)?), visit).map(drop);
    read().with_context(|| format!("cannot read the log {}", path.display()))
}

/// A log open for adding games, which no other run can write to meanwhile.
pub struct Log {
    file: File,
    end: End,
}

/// Where the last whole game ends. What a kill or a full disk left after it is dropped.
#[derive(Default)]
struct End {
    offset: u64,
    lacks_line_break: bool,
}

impl Log {
    /// Opens or creates a log, and hands each of its lines to `accept`. It changes nothing.
    pub fn resume(output: &Output, accept: impl FnMut(&str) -> Result<()>) -> Result<Self> {
        let resume = || {
            let file = open_alone(output.path())?;
            ensure!(file.metadata()?.is_file(), "it is not a plain file");
            Ok(Self { end: visit_lines(&file, accept)?, file })
        };
        resume().with_context(|| format!("cannot use the log {}", output.path().display()))
    }

    pub fn append(&mut self, line: &impl Serialize) -> Result<()> {
        let start = if self.end.lacks_line_break { "\n" } else { "" };
        let text = format!("{start}{}\n", serde_json::to_string(line)?);
        let mut write = || {
            self.file.set_len(self.end.offset)?;
            self.file.seek(SeekFrom::End(0))?;
            self.file.write_all(text.as_bytes())
        };
        write().context("cannot write to the log")?;
        self.end = End { offset: self.end.offset + text.len() as u64, lacks_line_break: false };
        Ok(())
    }
}

/// Keeps other writers out, and lets readers in.
fn open_alone(path: &Path) -> Result<File> {
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    // On Windows a lock would keep readers out too. This is FILE_SHARE_READ.
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 1);
    let file = options.open(path)?;
    // Other errors pass, since some network file systems have no locks.
    let is_taken = cfg!(unix) && matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock));
    ensure!(!is_taken, "another run is writing to it");
    Ok(file)
}

/// Leaves out a last line that was cut short.
fn visit_lines(source: impl Read, mut visit: impl FnMut(&str) -> Result<()>) -> Result<End> {
    let (mut source, mut bytes, mut end) = (BufReader::new(source), Vec::new(), End::default());
    for number in 1.. {
        bytes.clear();
        let length = (&mut source).take(LONGEST_LINE as u64).read_until(b'\n', &mut bytes)?;
        ensure!(!bytes.contains(&0), "line {number} holds a zero byte, so it is not UTF-8 text");
        ensure!(length < LONGEST_LINE, "line {number} is over the limit of 4 MB");
        let (text, lacks_line_break) = (String::from_utf8_lossy(&bytes), !bytes.ends_with(b"\n"));
        let line = text.trim_start_matches('\u{feff}').trim();
        let is_last = lacks_line_break || source.fill_buf()?.is_empty();
        if is_last && is_cut_short(line) {
            break;
        } else if !line.is_empty() {
            visit(line).with_context(|| format!("line {number}"))?;
        }
        end = End { offset: end.offset + length as u64, lacks_line_break };
    }
    Ok(end)
}

/// Whether this is the start of a line of a log, and no more than that.
fn is_cut_short(line: &str) -> bool {
    let is_ours = line.starts_with(LINE_START) || LINE_START.starts_with(line);
    is_ours && line.parse::<Value>().is_err_and(|error| error.is_eof())
}
