//! Signals, and the two cases that killing process groups does not cover: the arena is killed
//! outright and cleans up nothing, or a program starts a daemon.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::thread;

use anyhow::{Context, Result};
use nix::sys::signal::{Signal, killpg};
use nix::unistd::{Pid, getpgid, getpgrp};
use signal_hook::consts::{SIGCONT, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

/// A second copy of the arena, which does nothing but [`watch`].
static WATCHDOG: Mutex<Option<Child>> = Mutex::new(None);

/// Keeps the watchdog running, and when dropped kills whatever is left.
pub struct Sweeper {
    /// Children that a shell left us, such as the `tee` of `> >(tee)`. They are not ours to kill.
    inherited: Vec<Pid>,
}

impl Sweeper {
    pub fn start() -> Result<Self> {
        // Orphans then become our children, where they can be found. Some sandboxes refuse.
        #[cfg(target_os = "linux")]
        let _ = nix::sys::prctl::set_child_subreaper(true);
        let inherited = children().collect();
        let mut watchdog = Command::new(std::env::current_exe()?);
        watchdog.arg("watchdog").process_group(0);
        watchdog.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        *WATCHDOG.lock().unwrap() = Some(watchdog.spawn().context("cannot start the watchdog")?);
        Ok(Self { inherited })
    }
}

impl Drop for Sweeper {
    fn drop(&mut self) {
        if let Some(mut watchdog) = WATCHDOG.lock().unwrap().take() {
            let _ = watchdog.wait();
        }
        kill_orphans(&self.inherited);
    }
}

/// Calls `interrupt` at each SIGINT or SIGTERM, and `resume` at each SIGCONT. SIGHUP is left as it
/// is, so that `nohup` works.
pub fn on_signals(interrupt: fn(), resume: fn()) -> Result<()> {
    let mut signals = Signals::new([SIGCONT, SIGINT, SIGTERM])?;
    let handle = move |signal| if signal == SIGCONT { resume() } else { interrupt() };
    thread::spawn(move || signals.forever().for_each(handle));
    Ok(())
}

/// Tells the watchdog which process groups are running now.
pub fn announce<'a>(groups: impl Iterator<Item = &'a u32>) {
    let line: String = groups.map(|group| format!("{group} ")).chain(["\n".into()]).collect();
    if let Some(Child { stdin: Some(pipe), .. }) = &mut *WATCHDOG.lock().unwrap() {
        let _ = pipe.write_all(line.as_bytes());
    }
}

/// The watchdog's life: once the arena is gone, kill the groups that it announced last.
pub fn watch() {
    let last = io::stdin().lines().map_while(Result::ok).last().unwrap_or_default();
    for group in last.split_whitespace().flat_map(str::parse).filter(|&group| group > 1) {
        let _ = killpg(Pid::from_raw(group), Signal::SIGKILL);
    }
}

/// Each orphan killed hands its own children on to us, so this goes on until none is left.
fn kill_orphans(inherited: &[Pid]) {
    let is_orphan =
        |&child: &Pid| !inherited.contains(&child) && getpgid(Some(child)) != Ok(getpgrp());
    let kill = |&child: &Pid| nix::sys::signal::kill(child, Signal::SIGKILL).is_ok();
    while let Some(child) = children().filter(is_orphan).find(kill) {
        let _ = nix::sys::wait::waitpid(child, None);
    }
}

/// Empty on systems other than Linux.
fn children() -> impl Iterator<Item = Pid> {
    let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| {
        let id = entry.file_name().to_str()?.parse().ok()?;
        let status = std::fs::read_to_string(entry.path().join("status")).ok()?;
        let parent = status.lines().find_map(|line| line.strip_prefix("PPid:"))?;
        (parent.trim().parse() == Ok(std::process::id())).then(|| Pid::from_raw(id))
    })
}
