//! Notes for people, on stderr. A host that never reads stderr cannot stall the caller: a thread
//! of its own does the writing, and notes that find its queue full are dropped.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use crate::base::text::shortened;

const QUEUED_NOTES: usize = 4096;
const LONGEST_NOTE: usize = 500;
const FLUSH_PATIENCE: Duration = Duration::from_millis(250);

static QUEUE: LazyLock<SyncSender<String>> = LazyLock::new(start_writer);
static MUTED: AtomicBool = AtomicBool::new(false);
static UNWRITTEN_NOTES: AtomicUsize = AtomicUsize::new(0);

/// Drops every note while `muted`.
pub fn set_muted(muted: bool) {
    MUTED.store(muted, Ordering::SeqCst);
}

/// Writes one line, or drops it.
pub fn write(note: impl Display) {
    if MUTED.load(Ordering::SeqCst) {
        return;
    }
    let line = format!("yukmok: {}\n", shortened(&note.to_string(), LONGEST_NOTE));
    UNWRITTEN_NOTES.fetch_add(1, Ordering::SeqCst);
    if QUEUE.try_send(line).is_err() {
        UNWRITTEN_NOTES.fetch_sub(1, Ordering::SeqCst);
    }
}

/// Gives the queued notes a moment to get out before the process exits.
pub fn flush() {
    let start = Instant::now();
    while UNWRITTEN_NOTES.load(Ordering::SeqCst) > 0 && start.elapsed() < FLUSH_PATIENCE {
        thread::sleep(Duration::from_millis(1));
    }
}

fn start_writer() -> SyncSender<String> {
    let (queue, lines) = mpsc::sync_channel::<String>(QUEUED_NOTES);
    let write_all = move || {
        for line in lines {
            // A closed stderr is no reason to stop playing, and leaves nowhere to complain.
            let _ = io::stderr().write_all(line.as_bytes());
            UNWRITTEN_NOTES.fetch_sub(1, Ordering::SeqCst);
        }
    };
    let _ = thread::Builder::new().stack_size(64 << 10).spawn(write_all);
    queue
}
