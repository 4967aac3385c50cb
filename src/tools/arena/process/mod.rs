//! A child process that is spoken to in lines, and that can neither stall us nor fill our memory.
//!
//! Each pipe has a thread of its own, so the caller only ever waits on a channel, with a deadline.

mod transcript;
pub mod tree;
#[cfg(unix)]
pub mod unix;

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use self::transcript::Transcript;
use self::tree::Tree;

/// A longer line arrives in pieces of this size.
const LONGEST_LINE: u64 = 4096;
/// How many messages may wait in each direction.
const BACKLOG: usize = 64;
/// How often a wait checks for a dead program whose children hold its stdout open.
const PULSE: Duration = Duration::from_millis(100);

/// A line of the program's stdout.
pub struct Line {
    pub text: String,
    /// How long after the last request was written it came.
    pub delay: Duration,
}

/// Why no line came.
pub enum Silence {
    TimedOut,
    /// The program ended, or without a status only closed its stdout.
    Gone(Option<ExitStatus>),
}

/// A running program. Dropping it kills it and all that it started.
pub struct Process {
    tree: Tree,
    requests: SyncSender<String>,
    /// When the last request was written, so that our own delays stay off the program's clock.
    asked: Arc<Mutex<Instant>>,
    lines: Receiver<(Instant, String)>,
    transcript: Transcript,
}

impl Process {
    /// Starts `command_line` in `folder`. It is split as a shell would, but no shell runs.
    pub fn launch(command_line: &str, folder: Option<&Path>) -> Result<Self> {
        let launch = || Tree::spawn(command(command_line, folder)?);
        let (tree, pipes) = launch().with_context(|| format!("cannot start `{command_line}`"))?;
        let asked = Arc::new(Mutex::new(Instant::now()));
        let requests = write_in_background(pipes.stdin, Arc::clone(&asked));
        let lines = read_in_background(pipes.stdout);
        Ok(Self { tree, requests, asked, lines, transcript: Transcript::new(pipes.stderr) })
    }

    /// Sends one or more lines, without waiting for the program to read them.
    pub fn send(&mut self, lines: &str) {
        lines.lines().for_each(|line| self.transcript.note('>', line));
        *self.asked.lock().unwrap() = Instant::now();
        // A program that has stopped reading misses the request, and then fails to answer it.
        let _ = self.requests.try_send(format!("{lines}\n"));
    }

    /// The next line, if it comes within `patience` of the last request.
    pub fn receive(&mut self, patience: Duration) -> Result<Line, Silence> {
        let mut status = None;
        loop {
            let left = patience.saturating_sub(self.asked().elapsed());
            match self.lines.recv_timeout(left.min(PULSE)) {
                Ok((arrival, text)) => {
                    self.transcript.note('<', &text);
                    let delay = arrival.saturating_duration_since(self.asked());
                    let in_time = delay <= patience;
                    return in_time.then_some(Line { text, delay }).ok_or(Silence::TimedOut);
                }
                Err(RecvTimeoutError::Disconnected) => return Err(self.last_words()),
                // It has had one more pulse for what it wrote before it ended.
                Err(_) if status.is_some() => return Err(Silence::Gone(status)),
                Err(_) if left.is_zero() => return Err(Silence::TimedOut),
                Err(_) => status = self.tree.exit_status(),
            }
        }
    }

    /// Kills the program, and gives the last lines exchanged and the end of its stderr.
    pub fn kill(self) -> Vec<String> {
        drop(self.tree);
        self.transcript.finish()
    }

    fn asked(&self) -> Instant {
        *self.asked.lock().unwrap()
    }

    /// A dying program closes its pipes a moment before its status can be read.
    fn last_words(&self) -> Silence {
        let deadline = Instant::now() + Duration::from_millis(500);
        while self.tree.exit_status().is_none() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
        Silence::Gone(self.tree.exit_status())
    }
}

fn command(line: &str, folder: Option<&Path>) -> Result<Command> {
    // On Windows a backslash belongs to a path, and escapes nothing.
    let words = shell_words::split(&line.replace('\\', if cfg!(windows) { r"\\" } else { r"\" }))?;
    let (program, arguments) = words.split_first().context("the command is empty")?;
    let mut command = match folder {
        // Platforms disagree on which folder a relative path starts from.
        Some(folder) if program.contains(std::path::is_separator) => {
            Command::new(std::path::absolute(folder.join(program))?)
        }
        _ => Command::new(program),
    };
    command.args(arguments);
    if let Some(folder) = folder {
        ensure!(folder.is_dir(), "there is no folder {}", folder.display());
        command.current_dir(folder);
    }
    Ok(command)
}

fn write_in_background(
    mut pipe: impl Write + Send + 'static,
    asked: Arc<Mutex<Instant>>,
) -> SyncSender<String> {
    let (sender, requests) = mpsc::sync_channel::<String>(BACKLOG);
    thread::spawn(move || {
        requests.into_iter().try_for_each(|request| {
            *asked.lock().unwrap() = Instant::now();
            pipe.write_all(request.as_bytes())
        })
    });
    sender
}

fn read_in_background(pipe: impl Read + Send + 'static) -> Receiver<(Instant, String)> {
    let (sender, lines) = mpsc::sync_channel(BACKLOG);
    thread::spawn(move || {
        let (mut pipe, mut bytes) = (BufReader::new(pipe), Vec::new());
        while let Ok(1..) = pipe.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes) {
            let text = String::from_utf8_lossy(&bytes);
            let text = text.trim_start_matches('\u{feff}').trim_end().to_owned();
            if sender.send((Instant::now(), text)).is_err() {
                break;
            }
            bytes.clear();
        }
    });
    lines
}
