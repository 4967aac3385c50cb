//! Writes the file of `--log`.

use std::fmt::Display;
use std::fs::{File, OpenOptions, TryLockError};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::process;
use std::time::SystemTime;

use anyhow::{Context, Result};

use super::conversation::Exchange;
use crate::base::time::Instant;
use crate::bot::log_format::{HEADER, NOTE, PLAYED, REPLY, SETTING, VERSION};
use crate::bot::settings::Settings;
use crate::connect6::net;
use crate::inarow::drawing::describe_proof;
use crate::inarow::notation::{Notation, format_cells};
use crate::inarow::player::Analysis;
use crate::os::lines::InputLine;
use crate::os::output::FileKind;
use crate::os::stderr;

const LOG: FileKind = FileKind {
    name: "a log of the bot's",
    // A full disk may have torn even the first header.
    begins: |start| {
        let mut first_line = start.iter().take_while(|&&byte| byte != b'\n').zip(HEADER.as_bytes());
        first_line.all(|(found, wanted)| found == wanted)
    },
};

/// Without a file, it writes nothing.
pub struct Log {
    file: Option<File>,
    header: String,
    launched: Instant,
}

impl Log {
    /// Appends, since hosts start the bot anew for each game.
    pub fn open(path: Option<&Path>, launched: Instant) -> Result<Self> {
        let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64();
        let header = format!(
            "{HEADER}{VERSION}: version {}, weights {}, process {}, Unix time {started:.3}",
            env!("CARGO_PKG_VERSION"),
            net::weights_id(),
            process::id(),
        );
        let mut log = Self { file: path.map(claim).transpose()?, header, launched };
        if log.file.as_ref().is_some_and(ends_in_mid_line) {
            log.write("");
        }
        log.header();
        Ok(log)
    }

    pub fn header(&mut self) {
        self.write(self.header.clone());
    }

    pub fn is_own_header(&self, line: &str) -> bool {
        line == self.header
    }

    pub fn settings(&mut self, settings: &Settings) {
        if let Some(path) = &settings.player.weights {
            self.write(format_args!("# with the weights of {path:?}"));
        }
        for (name, value) in settings.for_log() {
            self.write(format_args!("{SETTING}{name} = {value}"));
        }
    }

    pub fn received(&mut self, line: &InputLine) {
        let now = self.now();
        match line {
            InputLine::Text(text) => self.write(format_args!("{text}  # {now:.3}")),
            InputLine::TooLong => self.skipped("(a line over 64 KiB)"),
        }
    }

    pub fn skipped(&mut self, line: &str) {
        let now = self.now();
        self.write(format_args!("# {now:.3} > {line}"));
    }

    pub fn sent(&mut self, text: &str) {
        let now = self.now();
        for line in text.lines() {
            self.write(format_args!("# {now:.3} {REPLY} {line}"));
        }
    }

    pub fn answered(&mut self, answer: &Exchange, asked: Instant) {
        let (now, taken) = (self.now(), asked.elapsed().as_secs_f64());
        if let Some(note) = &answer.note {
            self.write(format_args!("# {now:.3} {NOTE} {note}"));
        }
        if let Some(decision) = &answer.decision {
            let summary = decision.analysis.as_ref().map(summarise).unwrap_or_default();
            self.write(format_args!("# search {taken:.3} s{summary}"));
            self.write(format_args!("{PLAYED}{}", format_cells(&decision.turn)));
        }
    }

    fn now(&self) -> f64 {
        self.launched.elapsed().as_secs_f64()
    }

    /// Unbuffered, so that a bot which is killed loses nothing. A failure ends the log only.
    pub fn write(&mut self, line: impl Display) {
        let Some(file) = &mut self.file else { return };
        let length = file.metadata().map(|about| about.len());
        if let Err(error) = file.write_all(format!("{line}\n").as_bytes()) {
            // The torn line is cut off, since half a command could replay as another one.
            let _ = length.and_then(|length| file.set_len(length));
            stderr::write(format_args!("the log ends here: {error}"));
            self.file = None;
        }
    }
}

fn ends_in_mid_line(mut file: &File) -> bool {
    let mut last = [0];
    file.seek(SeekFrom::End(-1)).and_then(|_| file.read_exact(&mut last)).is_ok() && last != *b"\n"
}

/// Refuses a file that is not a log.
pub fn open(path: &Path) -> Result<File> {
    LOG.check(path)?;
    // Reading a pipe as well would keep it open after its reader has gone.
    let is_plain = path.is_file() || !path.exists();
    let file = OpenOptions::new().read(is_plain).append(true).create(true).open(path);
    file.with_context(|| format!("cannot write the log {}", path.display()))
}

/// While another bot writes to `path`, this one takes a file with its process id in the name.
fn claim(path: &Path) -> Result<File> {
    let file = open(path)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) if path.is_file() => {
            open(&path.with_added_extension(process::id().to_string()))
        }
        _ => Ok(file),
    }
}

fn summarise(analysis: &Analysis) -> String {
    let playouts = format!(", {} playouts", analysis.playouts);
    let Some(best) = analysis.candidates.first() else { return playouts };
    let chance = format!("win chance {:.1}%", best.win_chance * 100.0);
    let verdict = best.forced.map_or(chance, describe_proof);
    let line = Notation::Numbers.line(&best.line);
    format!("{playouts}, {} visits, {verdict}, line {line}", best.visits)
}
