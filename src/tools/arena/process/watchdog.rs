//! A second process, which kills the programs if the arena itself is killed before it can.

use std::collections::HashSet;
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

/// Tells the watchdog that a process group has started, or has been killed.
pub fn announce(group: u32) {
    let _ = PIPE.get().map(|mut pipe| pipe.write_all(format!("{group}\n").as_bytes()));
}

/// Runs in the watchdog. Once the arena is gone, it kills each group that was announced only once.
pub fn watch() {
    let mut running = HashSet::new();
    for group in io::stdin().lines().map_while(Result::ok).flat_map(|line| line.parse()) {
        if !running.remove(&group) && group > 1 {
            running.insert(group);
        }
    }
    running.into_iter().for_each(|group| _ = killpg(Pid::from_raw(group), Signal::SIGKILL));
}
