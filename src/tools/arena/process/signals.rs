//! What the arena does when it is interrupted, or stopped and continued.

use std::process;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use anyhow::Result;

/// The exit status that shells give a program stopped by Ctrl-C.
pub const INTERRUPTED_STATUS: u8 = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static PAUSES: AtomicU32 = AtomicU32::new(0);

/// Prepares for starting programs. From now on Ctrl-C or a request to terminate ends every wait
/// for one, and the caller should then wind up. A second one ends the arena at once.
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
}

/// Whether the user has ended the run. A game that was under way then says nothing of its programs.
pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::SeqCst)
}

/// How often the arena has been stopped and continued, as by Ctrl-Z and `fg`.
pub fn pauses() -> u32 {
    PAUSES.load(Ordering::SeqCst)
}
