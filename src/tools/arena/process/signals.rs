//! What the arena does when it is interrupted, or stopped and continued.

use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::Result;

use crate::os::interrupt;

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
                _ => interrupt::raise(),
            };
            std::thread::spawn(move || signals.forever().for_each(handle));
            super::watchdog::start()
        }
        _ => interrupt::catch(),
    }
}

/// How often the arena has been stopped and continued, as by Ctrl-Z and `fg`.
pub fn pauses() -> u32 {
    PAUSES.load(Ordering::SeqCst)
}
