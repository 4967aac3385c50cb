//! Reads log files, and adds games to them.

use std::fs::{self, File, TryLockError};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::tools::arena_log::LogLine;

/// How each line begins, which tells a line cut off by a kill from somebody else's file.
const LINE_START: &[u8] = br#"{"version":"#;

/// The games of a log, which may still be growing.
pub fn read<S: DeserializeOwned, G: DeserializeOwned>(path: &Path) -> Result<Vec<LogLine<S, G>>> {
    let read = || parse(whole_lines(&fs::read(path)?));
    read().with_context(|| format!("cannot read the log {}", path.display()))
}

/// The settings of a log's first game, whatever follows it.
pub fn first_settings<S: DeserializeOwned>(path: &Path) -> Option<S> {
    let mut lines = BufReader::new(File::open(path).ok()?).lines().map_while(Result::ok);
    lines.find_map(|line| Some(parse::<S, IgnoredAny>(line.as_bytes()).ok()?.pop()?.settings))
}

/// A log open for adding games, which no other run can write to meanwhile.
pub struct Log(File);

impl Log {
    /// Opens or creates a log. Nothing in it changes unless `accept` takes the games it holds.
    pub fn resume<S: DeserializeOwned, G: DeserializeOwned, T>(
        path: &Path,
        accept: impl FnOnce(Vec<LogLine<S, G>>) -> Result<T>,
    ) -> Result<(Self, T)> {
        let resume = || {
            let mut file =
                File::options().read(true).write(true).create(true).truncate(false).open(path)?;
            ensure!(file.metadata()?.is_file(), "it is not a plain file");
            // Some network file systems have no locks; that is no reason not to play.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                bail!("another run is writing to it");
            }
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes)?;
            let kept = whole_lines(&bytes);
            let accepted = accept(parse(kept)?)?;
            file.set_len(kept.len() as u64)?;
            file.seek(SeekFrom::End(0))?;
            if kept.last().is_some_and(|&byte| byte != b'\n') {
                file.write_all(b"\n")?;
            }
            Ok((Self(file), accepted))
        };
        resume().with_context(|| format!("cannot use the log {}", path.display()))
    }

    pub fn append(&mut self, settings: &impl Serialize, game: &impl Serialize) -> Result<()> {
        let mut line = serde_json::to_vec(&LogLine::new(settings, game))?;
        line.push(b'\n');
        let end = self.0.stream_position()?;
        let written = self.0.write_all(&line).inspect_err(|_| {
            // Another job may yet succeed, and a torn line in the middle would spoil the log.
            let _ = self.0.set_len(end).and_then(|()| self.0.seek(SeekFrom::Start(end)));
        });
        written.context("cannot write to the log")
    }
}

/// Leaves out a last line that a kill cut short.
fn whole_lines(bytes: &[u8]) -> &[u8] {
    let start = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let last = &bytes[start..];
    let is_ours = last.starts_with(LINE_START) || LINE_START.starts_with(last);
    let mut values = serde_json::Deserializer::from_slice(last).into_iter::<IgnoredAny>();
    let is_cut = !matches!(values.next(), Some(Ok(_)));
    if is_ours && is_cut { &bytes[..start] } else { bytes }
}

fn parse<S: DeserializeOwned, G: DeserializeOwned>(bytes: &[u8]) -> Result<Vec<LogLine<S, G>>> {
    let text = str::from_utf8(bytes).ok().context("it is not UTF-8 text")?;
    let lines = text.lines().map(|line| line.trim_start_matches('\u{feff}').trim()).zip(1..);
    lines
        .filter(|(line, _)| !line.is_empty())
        .map(|(line, number)| LogLine::parse(line).with_context(|| format!("line {number}")))
        .collect()
}
