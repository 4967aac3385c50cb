//! Notes for people, on stderr. A host that never reads stderr cannot stall the caller: a thread
//! of its own does the writing, and notes that find its queue full are dropped.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use crate::base::text::shortened;

const QUEUED_NOTES: usize = 4096;
const LONGEST_NOTE: usize = 500;
/// What may be written without the thread: less than the smallest pipe holds.
const UNQUEUED_BYTES: usize = 2048;
const FLUSH_PATIENCE: Duration = Duration::from_millis(250);

static QUEUE: OnceLock<Option<SyncSender<String>>> = OnceLock::new();
static MUTED: AtomicBool = AtomicBool::new(false);
static UNWRITTEN_NOTES: AtomicUsize = AtomicUsize::new(0);
static BYTES_OFFERED_UNQUEUED: AtomicUsize = AtomicUsize::new(0);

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
    if let Some(queue) = QUEUE.get_or_init(start_writer) {
        UNWRITTEN_NOTES.fetch_add(1, Ordering::SeqCst);
        if queue.try_send(line).is_err() {
            UNWRITTEN_NOTES.fetch_sub(1, Ordering::SeqCst);
        }
    } else if BYTES_OFFERED_UNQUEUED.fetch_add(line.len(), Ordering::SeqCst) + line.len()
        <= UNQUEUED_BYTES
    {
        write_now(&line);
    }
}

/// Gives the queued notes a moment to get out before the process exits.
pub fn flush() {
    let start = Instant::now();
    while UNWRITTEN_NOTES.load(Ordering::SeqCst) > 0 && start.elapsed() < FLUSH_PATIENCE {
        thread::sleep(Duration::from_millis(1));
    }
}

fn start_writer() -> Option<SyncSender<String>> {
    let (queue, lines) = mpsc::sync_channel::<String>(QUEUED_NOTES);
    let write_all = move || {
        for line in lines {
            write_now(&line);
            UNWRITTEN_NOTES.fetch_sub(1, Ordering::SeqCst);
        }
    };
    thread::Builder::new().stack_size(64 << 10).spawn(write_all).ok().map(|_| queue)
}

fn write_now(line: &str) {
    // A closed stderr is no reason to stop playing, and leaves nowhere to complain.
    let _ = io::stderr().write_all(line.as_bytes());
}
