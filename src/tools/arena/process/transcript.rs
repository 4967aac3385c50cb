//! The last things that a program heard and said, kept to explain a fault.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use crate::tools::arena_log::printable;

const LINES_KEPT: usize = 8;
const STDERR_BYTES_KEPT: usize = 2048;

pub struct Transcript {
    exchanged: VecDeque<String>,
    stderr_tail: Arc<Mutex<Vec<u8>>>,
    /// Disconnects at the end of stderr.
    stderr_open: Receiver<()>,
}

impl Transcript {
    /// Drains `stderr` from now on, so that the program never blocks on it.
    pub fn new(mut stderr: impl Read + Send + 'static) -> Self {
        let stderr_tail = Arc::new(Mutex::new(Vec::new()));
        let (open, stderr_open) = mpsc::channel();
        let tail = Arc::clone(&stderr_tail);
        thread::spawn(move || {
            let mut chunk = vec![0; 1 << 16];
            while let Ok(length @ 1..) = stderr.read(&mut chunk) {
                let mut tail = tail.lock().unwrap();
                tail.extend_from_slice(&chunk[..length]);
                let excess = tail.len().saturating_sub(STDERR_BYTES_KEPT);
                tail.drain(..excess);
            }
            drop(open);
        });
        Self { exchanged: VecDeque::new(), stderr_tail, stderr_open }
    }

    /// Records a line sent (`>`) or received (`<`).
    pub fn note(&mut self, direction: char, line: &str) {
        if self.exchanged.len() == LINES_KEPT {
            self.exchanged.pop_front();
        }
        self.exchanged.push_back(format!("{direction} {}", printable(line)));
    }

    /// The lines exchanged, then those of stderr marked `!`. Call it once the program is dead.
    pub fn finish(self) -> Vec<String> {
        let _ = self.stderr_open.recv_timeout(Duration::from_millis(500));
        let stderr = String::from_utf8_lossy(&self.stderr_tail.lock().unwrap()).into_owned();
        let earlier = stderr.lines().count().saturating_sub(LINES_KEPT);
        let stderr = stderr.lines().skip(earlier).map(|line| format!("! {}", printable(line)));
        self.exchanged.into_iter().chain(stderr).collect()
    }
}
