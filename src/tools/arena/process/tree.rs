//! Makes sure that no program, and nothing that a program starts, outlives the arena.
//!
//! Each program leads a process group, or on Windows a job, which is killed as a whole.

use std::collections::BTreeMap;
use std::process::{self, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use anyhow::{Result, ensure};
use process_wrap::std::{ChildWrapper, CommandWrap};

/// The exit status that shells give a program stopped by Ctrl-C.
pub const INTERRUPTED_STATUS: u8 = 130;

static RUNNING: Mutex<BTreeMap<u32, Box<dyn ChildWrapper>>> = Mutex::new(BTreeMap::new());
static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static PAUSES: AtomicU32 = AtomicU32::new(0);

/// Prepares for starting programs. From now on Ctrl-C or a request to terminate kills them all, and
/// the caller should then wind up. A second one ends the arena at once.
pub fn supervise() -> Result<()> {
    cfg_select! {
        unix => {
            use signal_hook::consts::{SIGCONT, SIGINT, SIGTERM};
            // SIGHUP is left as it is, so that `nohup` works.
            let mut signals = signal_hook::iterator::Signals::new([SIGCONT, SIGINT, SIGTERM])?;
            let handle = |signal| match signal {
                SIGCONT => _ = PAUSES.fetch_add(1, Ordering::SeqCst),
                _ => interrupt(),
            };
            std::thread::spawn(move || signals.forever().for_each(handle));
            super::watchdog::start()
        }
        _ => Ok(ctrlc::set_handler(interrupt)?),
    }
}

fn interrupt() {
    if INTERRUPTED.swap(true, Ordering::SeqCst) {
        process::exit(INTERRUPTED_STATUS.into());
    }
    for child in RUNNING.lock().unwrap().values_mut() {
        let _ = child.start_kill();
    }
}

/// Whether the programs were killed on request, so that what they did last is not their fault.
pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::SeqCst)
}

/// How often the arena has been stopped and continued, as by Ctrl-Z and `fg`.
pub fn pauses() -> u32 {
    PAUSES.load(Ordering::SeqCst)
}

/// A program with all its descendants, killed when dropped.
pub struct Tree {
    leader: u32,
}

impl Tree {
    pub fn spawn(mut command: Command) -> Result<(Self, ChildStdin, ChildStdout, ChildStderr)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);

        // Held throughout, so that an interrupt either finds the child or prevents it.
        let mut running = RUNNING.lock().unwrap();
        ensure!(!interrupted(), "interrupted");
        let mut child = command.spawn()?;
        let stdin = child.stdin().take().expect("stdin is piped");
        let stdout = child.stdout().take().expect("stdout is piped");
        let stderr = child.stderr().take().expect("stderr is piped");
        let leader = child.id();
        running.insert(leader, child);
        #[cfg(unix)]
        super::watchdog::announce(running.keys());
        Ok((Self { leader }, stdin, stdout, stderr))
    }

    pub fn kill(&self) {
        let _ = RUNNING.lock().unwrap().get_mut(&self.leader).map(|child| child.start_kill());
    }

    /// How the program itself ended, if it has.
    pub fn exit_status(&self) -> Option<ExitStatus> {
        RUNNING.lock().unwrap().get_mut(&self.leader)?.inner_mut().try_wait().ok()?
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        let mut running = RUNNING.lock().unwrap();
        let Some(mut child) = running.remove(&self.leader) else { return };
        let _ = child.start_kill();
        #[cfg(unix)]
        super::watchdog::announce(running.keys());
        drop(running);
        let _ = child.wait();
    }
}
