//! Runs the real binary as a host would.
#![allow(dead_code, reason = "each test binary uses a part")]

pub mod referee;

use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{env, thread};

use referee::{Referee, Spot};

pub const BINARY: &str = env!("CARGO_BIN_EXE_yukmok");
/// Only turns a hang into a failure. It is far too long to be a test of speed.
const PATIENCE: Duration = Duration::from_secs(180);

/// `program` with none of the user's settings, and with any panic in a bot made fatal.
pub fn isolated(program: impl AsRef<Path>) -> Command {
    let mut command = Command::new(program.as_ref());
    for (name, _) in env::vars_os() {
        if name.to_string_lossy().starts_with("YUKMOK_") {
            command.env_remove(name);
        }
    }
    command.env("YUKMOK_UNGUARDED", "true");
    command
}

/// The bot with a small effort and moves that repeat. `flags`, split at blanks, override that.
pub fn yukmok(flags: &str) -> Command {
    let mut command = isolated(BINARY);
    command.envs([("YUKMOK_PLAYOUTS", "100"), ("YUKMOK_THREADS", "1"), ("YUKMOK_SEED", "1")]);
    command.env("YUKMOK_MEMORY", "16").args(flags.split_whitespace());
    command
}

/// What a process did.
#[derive(Debug, PartialEq, Eq)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: Vec<String>,
    pub stderr: String,
}

/// Feeds `command` all of `input`, then the end of input.
pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let (stdout, stderr) = (child.stdout.take().unwrap(), child.stderr.take().unwrap());
    thread::scope(|scope| {
        // The process is free to exit before it has read everything.
        scope.spawn(move || stdin.write_all(input));
        let stdout = scope.spawn(|| io::read_to_string(stdout).unwrap());
        let stderr = scope.spawn(|| io::read_to_string(stderr).unwrap());
        Run {
            status: exit_status(&mut child),
            stdout: stdout.join().unwrap().lines().map(str::to_owned).collect(),
            stderr: stderr.join().unwrap(),
        }
    })
}

/// The bot's replies to `script`, whose lines are separated by `;`.
pub fn replies(flags: &str, script: &str) -> Vec<String> {
    let run = run(&mut yukmok(flags), script.replace(';', "\n"));
    assert_eq!(run.status, Some(0), "{run:?}");
    run.stdout
}

/// A bot on pipes that stay open. Nobody reads its stderr.
pub struct Bot {
    pub child: Child,
    stdin: ChildStdin,
    lines: Receiver<String>,
}

impl Bot {
    pub fn start(command: &mut Command) -> Self {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        let (stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(stdout).lines().map_while(Result::ok).try_for_each(|l| sender.send(l))
        });
        Self { child, stdin, lines }
    }

    pub fn send(&mut self, line: &str) {
        self.stdin.write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    pub fn receive(&mut self) -> String {
        self.lines.recv_timeout(PATIENCE).expect("a reply")
    }

    pub fn ask(&mut self, line: &str) -> String {
        self.send(line);
        self.receive()
    }

    /// A figure of `/proc/PID/status`, such as `VmHWM`, in kB.
    #[cfg(target_os = "linux")]
    pub fn memory_kb(&self, label: &str) -> usize {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with(label)).unwrap();
        line.split_whitespace().nth(1).unwrap().parse().unwrap()
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The status of a process that should exit by itself.
pub fn exit_status(child: &mut Child) -> Option<i32> {
    let start = Instant::now();
    while child.try_wait().unwrap().is_none() && start.elapsed() < PATIENCE {
        thread::sleep(Duration::from_millis(1));
    }
    let _ = child.kill();
    child.wait().unwrap().code()
}

/// Reads `x,y x,y`, strictly.
pub fn spots(text: &str) -> Vec<Spot> {
    let spot = |word: &str| {
        let (x, y) = word.split_once(',')?;
        Some((x.parse().ok()?, y.parse().ok()?))
    };
    text.split(' ')
        .map(|word| spot(word).unwrap_or_else(|| panic!("{text:?} is no turn")))
        .collect()
}

pub fn written(spots: &[Spot]) -> String {
    spots.iter().map(|(x, y)| format!("{x},{y}")).collect::<Vec<_>>().join(" ")
}

/// The position after the bot's `turn`, which must be whole and legal.
pub fn after_own_turn(referee: &Referee, turn: &[Spot]) -> Referee {
    assert_eq!(turn.len(), referee.stones_left(), "{turn:?} in {referee:?}");
    referee.with_turn(turn).unwrap_or_else(|| panic!("{turn:?} is illegal in {referee:?}"))
}
