//! Runs the arena in a scratch folder, with the bot on its path.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use serde_json::Value;
use tempfile::TempDir;

pub const RANDOM: &str = "yukmok --player random";
/// It plays the same game every time, and beats [`RANDOM`].
pub const CLASSIC: &str = "yukmok --player classic --seed 1";

pub struct Arena(TempDir);

pub struct Ended {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Arena {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// Writes a shell script that can be run by its name.
    pub fn write_program(&self, name: &str, script: &str) {
        self.write(name, format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(self.path(name), PermissionsExt::from_mode(0o755)).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// The command of a program that sets games up properly, and runs `on_turn` for each turn. It
    /// adds what it hears to the file `heard`.
    pub fn script(&self, on_turn: &str) -> &'static str {
        let script = format!(
            r#"while read -r line; do
                echo "$line" >> heard
                case $line in
                    START* | BLOCK* | SETUP*) echo OK ;;
                    BEGIN | TURN*) {on_turn} ;;
                    QUIT) exit ;;
                esac
            done"#
        );
        self.write("bot.sh", script);
        "sh bot.sh"
    }

    /// Starts the arena with these arguments, which are split as a shell would.
    pub fn start(&self, arguments: &str) -> Child {
        let bots = Path::new(env!("CARGO_BIN_EXE_yukmok")).parent().unwrap();
        Command::new(env!("CARGO_BIN_EXE_yukmok-arena"))
            .args(shell_words::split(arguments).unwrap())
            .env("PATH", format!("{}:{}", bots.display(), env::var("PATH").unwrap()))
            .env("YUKMOK_UNGUARDED", "true")
            .current_dir(&self.0)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    }

    pub fn run(&self, arguments: &str) -> Ended {
        Ended::of(self.start(arguments))
    }

    /// Plays a match, without a clock unless `flags` gives a side one, and returns its summary.
    pub fn play(&self, a: &str, b: &str, flags: &str) -> Value {
        self.run(&(match_of(a, b, flags) + " --json")).json()
    }

    /// Plays a tournament without a clock, and returns its summary.
    pub fn tournament(&self, programs: &[&str], flags: &str) -> Value {
        self.run(&(tournament_of(programs, flags) + " --json")).json()
    }

    /// The games in a log.
    pub fn games(&self, log: &str) -> Vec<Value> {
        let game = |line| serde_json::from_str::<Value>(line).unwrap()["game"].take();
        self.read(log).lines().map(game).collect()
    }
}

pub fn match_of(a: &str, b: &str, flags: &str) -> String {
    format!("match {} --time none {flags}", shell_words::join([a, b]))
}

pub fn tournament_of(programs: &[&str], flags: &str) -> String {
    format!("tournament {} --time none {flags}", shell_words::join(programs))
}

impl Ended {
    pub fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        serde_json::from_str(&self.stdout).unwrap()
    }

    #[track_caller]
    pub fn assert_refused(&self, cause: &str) {
        assert_eq!((self.status, self.stdout.as_str()), (Some(2), ""), "{}", self.stderr);
        assert_has(&self.stderr, cause);
    }
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

#[track_caller]
pub fn wait_until(mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < deadline, "waited in vain");
        thread::sleep(Duration::from_millis(10));
    }
}
