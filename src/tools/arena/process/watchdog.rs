//! A second process, which kills the programs if the arena itself is killed before it can.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{ChildStdin, Command, Stdio};
use std::sync::OnceLock;

use anyhow::{Context, Result};
use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;

/// The watchdog's input, which the system closes when the arena ends.
static PIPE: OnceLock<ChildStdin> = OnceLock::new();

pub fn start() -> Result<()> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg("watchdog").process_group(0);
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    let pipe = command.spawn().context("cannot start the watchdog")?.stdin;
    PIPE.get_or_init(|| pipe.expect("stdin is piped"));
    Ok(())
}

/// Tells the watchdog which process groups are running now.
pub fn announce<'a>(groups: impl Iterator<Item = &'a u32>) {
    let line: String = groups.map(|group| format!("{group} ")).chain(["\n".into()]).collect();
    let _ = PIPE.get().map(|mut pipe| pipe.write_all(line.as_bytes()));
}

/// Runs in the watchdog. Once the arena is gone, it kills the groups that were announced last.
pub fn watch() {
    let last = io::stdin().lines().map_while(Result::ok).last().unwrap_or_default();
    for group in last.split_whitespace().flat_map(str::parse).filter(|&group| group > 1) {
        let _ = killpg(Pid::from_raw(group), Signal::SIGKILL);
    }
}
