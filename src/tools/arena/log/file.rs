//! Reads log files a line at a time, and adds games to them.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use serde::de::IgnoredAny;

use crate::tools::matches::log_format::LogLine;
use crate::tools::records::text_file;

/// How each line begins, which tells a line cut off by a kill from somebody else's file.
const LINE_START: &str = r#"{"version":"#;
/// No line that can be read is longer.
const TAIL_BYTES: u64 = 5 << 20;

/// Hands each line of a log, which may still be growing, to `visit`.
pub fn read(path: &Path, visit: impl FnMut(&str) -> Result<()>) -> Result<()> {
    let read = || visit_lines(&File::open(path)?, visit).map(drop);
    read().with_context(|| format!("cannot read the log {}", path.display()))
}

/// A log open for adding games, which no other run can write to meanwhile.
pub struct Log {
    file: File,
    /// The length of its whole lines. What a kill or a full disk left after them is dropped.
    length: u64,
    lacks_line_end: bool,
}

impl Log {
    /// Opens or creates a log, and hands each of its lines to `accept`. It changes nothing.
    pub fn resume(path: &Path, accept: impl FnMut(&str) -> Result<()>) -> Result<Self> {
        let resume = || {
            let Some(mut file) = open_alone(path)? else { bail!("another run is writing to it") };
            ensure!(file.metadata()?.is_file(), "it is not a plain file");
            let is_torn = visit_lines(&file, accept)?;
            let (start, mut tail) = (file.metadata()?.len().saturating_sub(TAIL_BYTES), Vec::new());
            file.seek(SeekFrom::Start(start))?;
            file.read_to_end(&mut tail)?;
            ensure!(!tail.contains(&0), "it is not UTF-8 text");
            if is_torn {
                let last_end = tail.trim_ascii_end().iter().rposition(|&byte| byte == b'\n');
                tail.truncate(last_end.map_or(0, |end| end + 1));
            }
            let lacks_line_end = tail.last().is_some_and(|&byte| byte != b'\n');
            Ok(Self { file, length: start + tail.len() as u64, lacks_line_end })
        };
        resume().with_context(|| format!("cannot use the log {}", path.display()))
    }

    pub fn append(&mut self, line: &LogLine<impl Serialize, impl Serialize>) -> Result<()> {
        let start = if self.lacks_line_end { "\n" } else { "" };
        let text = format!("{start}{}\n", serde_json::to_string(line)?);
        let mut write = || {
            self.file.set_len(self.length)?;
            self.file.seek(SeekFrom::End(0))?;
            self.file.write_all(text.as_bytes())
        };
        write().context("cannot write to the log")?;
        (self.length, self.lacks_line_end) = (self.length + text.len() as u64, false);
        Ok(())
    }
}

/// Bars other writers and no reader, or gives `None` if there is a writer already.
fn open_alone(path: &Path) -> io::Result<Option<File>> {
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    cfg_select! {
        // A lock on the contents would bar readers too.
        windows => {
            const FILE_SHARE_READ: u32 = 1;
            const ERROR_SHARING_VIOLATION: i32 = 32;
            std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, FILE_SHARE_READ);
            match options.open(path) {
                Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
                opened => opened.map(Some),
            }
        }
        _ => {
            let file = options.open(path)?;
            // Some network file systems have no locks; that is no reason not to play.
            let is_taken = matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock));
            Ok((!is_taken).then_some(file))
        }
    }
}

/// Leaves out a last line that a kill cut short, and tells whether there was one.
fn visit_lines(file: &File, mut visit: impl FnMut(&str) -> Result<()>) -> Result<bool> {
    // Stopping at the present end makes a line that is being written the last.
    let present = file.metadata()?;
    let length = if present.is_file() { present.len() } else { u64::MAX };
    // Declared, as a line that is cut inside a letter would mislead the detector.
    let mut lines = text_file::lines_in(file.take(length), Some(encoding_rs::UTF_8))?.peekable();
    while let Some((number, line)) = lines.next().transpose()? {
        if lines.peek().is_none() && is_torn(&line) {
            return Ok(true);
        }
        visit(&line).with_context(|| format!("line {number}"))?;
    }
    Ok(false)
}

fn is_torn(line: &str) -> bool {
    let is_ours = line.starts_with(LINE_START) || LINE_START.starts_with(line);
    let mut values = serde_json::Deserializer::from_str(line).into_iter::<IgnoredAny>();
    is_ours && !matches!(values.next(), Some(Ok(_)))
}
