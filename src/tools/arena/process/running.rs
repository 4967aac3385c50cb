//! Lines to and from one running program, each awaited with a deadline.

use std::path::Path;
use std::process::ExitStatus;
use std::sync::mpsc::Receiver;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::command::command;
use super::pipes::Pipes;
use super::transcript::{LONGEST_LINE, Transcript};
use super::tree::Tree;

/// How often a wait checks for a dead program whose children hold its stdout open.
const PULSE: Duration = Duration::from_millis(100);
/// How long a dying program may take to leave its status and the end of its stderr.
const LAST_WORDS: Duration = Duration::from_millis(500);

/// Why no line came.
pub enum Silence {
    TimedOut,
    /// The program ended, or without a status only closed its stdout.
    Gone(Option<ExitStatus>),
}

/// A running program. Dropping it kills it and all that it started.
pub struct Process {
    tree: Tree,
    pipes: Pipes,
    /// Output that has not been taken as lines yet.
    unread: Vec<u8>,
    is_at_end: bool,
    asked: Instant,
    heard: Option<Instant>,
    transcript: Transcript,
    /// Disconnects at the end of stderr.
    stderr_open: Receiver<()>,
}

impl Process {
    pub fn launch(line: &str, folder: Option<&Path>, transcript: &Transcript) -> Result<Self> {
        let launch = || -> Result<Self> {
            let (tree, stdin, stdout, stderr) = Tree::spawn(command(line, folder)?)?;
            Ok(Self {
                tree,
                pipes: Pipes::new(stdin, stdout)?,
                unread: Vec::new(),
                is_at_end: false,
                asked: Instant::now(),
                heard: None,
                transcript: transcript.clone(),
                stderr_open: transcript.follow(stderr),
            })
        };
        launch().with_context(|| format!("cannot start `{line}`"))
    }

    /// Sends one or more lines, without waiting for the program to read them.
    pub fn send(&mut self, lines: &str) {
        lines.lines().for_each(|line| self.transcript.note('>', line));
        self.asked = Instant::now();
        self.pipes.write(format!("{lines}\n"));
    }

    pub fn close_input(&mut self) {
        self.pipes.close_input();
    }

    /// The next line, if it comes within `patience` of the last request.
    pub fn receive(&mut self, patience: Duration) -> Result<String, Silence> {
        let mut status = None;
        loop {
            if let Some(line) = self.take_line() {
                self.transcript.note('<', &line);
                return if self.delay() <= patience { Ok(line) } else { Err(Silence::TimedOut) };
            } else if self.is_at_end {
                return Err(self.await_status());
            }
            let left = patience.saturating_sub(self.asked.elapsed());
            match self.pipes.read(left.min(PULSE)) {
                Some(bytes) => {
                    (self.heard, self.is_at_end) = (Some(Instant::now()), bytes.is_empty());
                    self.unread.extend(bytes);
                }
                // It has had one more pulse for what it wrote before it ended.
                None if status.is_some() => return Err(Silence::Gone(status)),
                None if left.is_zero() => return Err(Silence::TimedOut),
                None => status = self.tree.exit_status(),
            }
        }
    }

    /// The time from the last request to the latest output.
    pub fn delay(&self) -> Duration {
        self.heard.map_or(Duration::ZERO, |heard| heard.saturating_duration_since(self.asked))
    }

    pub fn has_spoken(&self) -> bool {
        self.heard.is_some()
    }

    /// Kills the program, and waits until the transcript has the end of its stderr.
    pub fn kill(self) {
        drop(self.tree);
        let _ = self.stderr_open.recv_timeout(LAST_WORDS);
    }

    fn take_line(&mut self) -> Option<String> {
        let length = match self.unread.iter().position(|&byte| byte == b'\n') {
            Some(end) => end + 1,
            None if self.unread.is_empty() => return None,
            None if self.is_at_end || self.unread.len() >= LONGEST_LINE => self.unread.len(),
            None => return None,
        };
        let line = self.unread.drain(..length);
        let line = String::from_utf8_lossy(line.as_slice());
        Some(line.trim_start_matches('\u{feff}').trim_end().to_owned())
    }

    /// A dying program closes its pipes a moment before its status can be read.
    fn await_status(&self) -> Silence {
        let deadline = Instant::now() + LAST_WORDS;
        while self.tree.exit_status().is_none() && Instant::now() < deadline {
            thread::sleep(Duration::from_micros(200));
        }
        Silence::Gone(self.tree.exit_status())
    }
}
