//! Lines to and from one running program, each awaited with a deadline.
//!
//! A pipe has no deadline on every system, so each of the program's three gets a thread.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::{self, Path};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{iter, thread};

use anyhow::{Context, Result, ensure};
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::transcript::Transcript;
use crate::os::interrupt;

/// A longer line arrives in pieces. A Botzone bot may write two texts of 100 KB on one.
const LONGEST_LINE: u64 = 256 << 10;
/// How often a wait checks for Ctrl-C, and for a dead program whose children keep its stdout open.
const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// How long a dying program may take to leave its status and the end of its stderr.
const TIME_TO_DIE: Duration = Duration::from_secs(1);

/// Why no line came.
pub enum Silence {
    TimedOut,
    /// The program ended with this status. With none, it only closed its stdout.
    Gone(Option<ExitStatus>),
}

/// A running program. Dropping it kills it and all that it started.
pub struct Process {
    /// It leads a process group, or on Windows a job, which is killed as a whole.
    child: Box<dyn ChildWrapper>,
    input: Option<Sender<String>>,
    /// Each line of stdout, with the time at which it came.
    output: Receiver<(Instant, String)>,
    /// When the last request was written.
    asked: Arc<Mutex<Instant>>,
    heard: Option<Instant>,
    transcript: Transcript,
    /// Disconnects at the end of stderr.
    stderr_open: Receiver<()>,
}

impl Process {
    pub fn launch(line: &str, folder: Option<&Path>, transcript: &Transcript) -> Result<Self> {
        let mut child = spawn(line, folder).with_context(|| format!("cannot start `{line}`"))?;
        #[cfg(unix)]
        super::watchdog::announce(child.id());
        let mut stdin = child.stdin().take().expect("stdin is piped");
        let stdout = child.stdout().take().expect("stdout is piped");
        let stderr = child.stderr().take().expect("stderr is piped");

        let (input, requests) = mpsc::channel::<String>();
        let asked = Arc::new(Mutex::new(Instant::now()));
        let clock = Arc::clone(&asked);
        thread::spawn(move || {
            requests.iter().try_for_each(|request| {
                // The wait for this thread to wake up is not the program's time.
                *clock.lock().unwrap() = Instant::now();
                stdin.write_all(request.as_bytes())
            })
        });
        let (replies, output) = mpsc::sync_channel(16);
        thread::spawn(move || lines(stdout).try_for_each(|it| replies.send((Instant::now(), it))));
        let ((open, stderr_open), kept) = (mpsc::channel(), transcript.clone());
        thread::spawn(move || {
            lines(stderr).for_each(|line| kept.note('!', &line));
            drop(open);
        });
        let (input, transcript) = (Some(input), transcript.clone());
        Ok(Self { child, input, output, asked, heard: None, transcript, stderr_open })
    }

    /// Sends one or more lines, without waiting for the program to read them.
    pub fn send(&mut self, lines: &str) {
        lines.lines().for_each(|line| self.transcript.note('>', line));
        *self.asked.lock().unwrap() = Instant::now();
        // A program that has stopped reading misses the request, and fails to answer it.
        let _ = self.input.as_ref().map(|input| input.send(format!("{lines}\n")));
    }

    /// Ends the program's input, after all that was sent.
    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// The next line, if it comes within `patience` of the last request.
    pub fn receive(&mut self, patience: Duration) -> Result<String, Silence> {
        while !interrupt::is_raised() {
            let left = patience.saturating_sub(self.asked.lock().unwrap().elapsed());
            match self.output.recv_timeout(left.min(POLL_INTERVAL)) {
                Ok((time, line)) => {
                    self.heard = Some(time);
                    self.transcript.note('<', &line);
                    return (self.delay() <= patience).then_some(line).ok_or(Silence::TimedOut);
                }
                Err(RecvTimeoutError::Disconnected) => {
                    self.heard = Some(Instant::now());
                    return Err(Silence::Gone(self.await_status()));
                }
                Err(_) if left.is_zero() => {
                    let status = self.exit_status();
                    return Err(status.map_or(Silence::TimedOut, |_| Silence::Gone(status)));
                }
                // Once its children are dead too, the pipe closes after the last of its lines.
                Err(_) if self.exit_status().is_some() => _ = self.child.start_kill(),
                Err(_) => {}
            }
        }
        Err(Silence::TimedOut)
    }

    /// The time from the last request to the latest output.
    pub fn delay(&self) -> Duration {
        let asked = *self.asked.lock().unwrap();
        self.heard.map_or(Duration::ZERO, |heard| heard.saturating_duration_since(asked))
    }

    pub fn has_spoken(&self) -> bool {
        self.heard.is_some()
    }

    /// How the program itself ended, if it has. What it started may still be running.
    fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.inner_mut().try_wait().ok()?
    }

    /// A dying program closes its pipes a moment before its status can be read.
    fn await_status(&mut self) -> Option<ExitStatus> {
        let deadline = Instant::now() + TIME_TO_DIE;
        while self.exit_status().is_none() && Instant::now() < deadline {
            thread::sleep(Duration::from_micros(200));
        }
        self.exit_status()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.start_kill();
        #[cfg(unix)]
        super::watchdog::announce(self.child.id());
        let _ = self.child.wait();
        // The end of its stderr may explain a fault, so the transcript must have it first.
        let _ = self.stderr_open.recv_timeout(TIME_TO_DIE);
    }
}

/// Splits a command line as a shell would.
pub fn words(line: &str) -> Result<Vec<String>> {
    // On Windows a backslash belongs to a path, and escapes nothing.
    Ok(shell_words::split(&line.replace('\\', if cfg!(windows) { r"\\" } else { r"\" }))?)
}

fn spawn(line: &str, folder: Option<&Path>) -> Result<Box<dyn ChildWrapper>> {
    let (words, folder) = (words(line)?, folder.unwrap_or(Path::new(".")));
    let (program, arguments) = words.split_first().context("the command is empty")?;
    ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    // Systems disagree on which folder a relative path starts from.
    let mut command = match program.contains(path::is_separator) {
        true => Command::new(path::absolute(folder.join(program))?),
        false => Command::new(program),
    };
    command.args(arguments).current_dir(folder);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    Ok(command.spawn()?)
}

fn lines(pipe: impl Read) -> impl Iterator<Item = String> {
    let mut pipe = BufReader::new(pipe);
    iter::from_fn(move || {
        let mut line = Vec::new();
        (&mut pipe).take(LONGEST_LINE).read_until(b'\n', &mut line).ok().filter(|&it| it > 0)?;
        Some(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim_end().to_owned())
    })
}
