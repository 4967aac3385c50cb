//! Reads ahead of the session on a thread of its own, so that a line can end a search under way.

use std::io::{self, BufRead};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use crate::base::time::Instant;
use crate::bot::dialects::{contest, without_comment};
use crate::bot::session::{Action, Command, Limits};
use crate::os::lines::{InputLine, LineReader};

const MOST_LINES_AHEAD: usize = 4096;
const STACK_BYTES: usize = 256 << 10;
/// A host that our reply wakes may be waiting for our core, with the turn's clock still running.
const PAUSE_BEFORE_IDLING: Duration = Duration::from_millis(1);

/// A line from the host.
pub struct Incoming {
    pub line: io::Result<InputLine>,
    pub arrived: Instant,
    /// Raised to stop the search that this line begins.
    pub stop: Arc<AtomicBool>,
}

/// The host's lines, in order.
pub struct Input {
    queue: Receiver<Incoming>,
    /// Raised after each line is queued, and at the end of the input.
    has_news: Arc<AtomicBool>,
}

impl Input {
    pub fn read(stream: impl BufRead + Send + 'static) -> Self {
        let (sender, queue) = mpsc::sync_channel(MOST_LINES_AHEAD);
        let has_news = Arc::<AtomicBool>::default();
        let news = Arc::clone(&has_news);
        let read = move || {
            forward(stream, sender, &news);
            news.store(true, SeqCst);
        };
        // It is never joined, as it may wait for input for ever.
        thread::Builder::new().stack_size(STACK_BYTES).spawn(read).expect("a thread for the input");
        Self { queue, has_news }
    }

    /// Waits for the next line. Meanwhile `idle` runs, with a flag that the line will raise.
    pub fn next(&self, mut idle: impl FnMut(&AtomicBool)) -> Option<Incoming> {
        loop {
            self.has_news.store(false, SeqCst);
            match self.queue.recv_timeout(PAUSE_BEFORE_IDLING) {
                Err(RecvTimeoutError::Timeout) => idle(&self.has_news),
                result => return result.ok(),
            }
            // The flag may have been raised late, for the line before. Then `idle` gets another go.
            if !self.has_news.load(SeqCst) {
                return self.queue.recv().ok();
            }
        }
    }
}

/// A search that has been asked for, and neither answered nor stopped.
struct PendingSearch {
    stop: Weak<AtomicBool>,
    is_endless: bool,
}

impl PendingSearch {
    fn stop(self) {
        self.stop.upgrade().inspect(|flag| flag.store(true, SeqCst));
    }
}

fn stop_endless(searches: &mut Vec<PendingSearch>) {
    searches.extract_if(.., |search| search.is_endless).for_each(PendingSearch::stop);
}

fn forward(stream: impl BufRead, queue: SyncSender<Incoming>, has_news: &AtomicBool) {
    let mut searches: Vec<PendingSearch> = Vec::new();
    for line in LineReader::new(stream) {
        let incoming = Incoming { line, arrived: Instant::now(), stop: Arc::default() };
        let search =
            |is_endless| PendingSearch { stop: Arc::downgrade(&incoming.stop), is_endless };
        // Searches are answered in order, so those that are over come first.
        searches.drain(..searches.partition_point(|it| it.stop.strong_count() == 0));
        match command(&incoming.line) {
            Some(Command::Stop) => {
                searches.pop().into_iter().for_each(PendingSearch::stop);
                stop_endless(&mut searches);
            }
            Some(Command::Quit) => stop_endless(&mut searches),
            Some(Command::Play(Action::Analyze(query))) => {
                searches.push(search(query.limits == Some(Limits::NONE)));
            }
            Some(Command::Play(action)) if action.asks_for_move() => searches.push(search(false)),
            _ => {}
        }
        let has_failed = incoming.line.is_err();
        let is_heard = match queue.try_send(incoming) {
            Err(TrySendError::Full(incoming)) => {
                // No STOP can be read while the queue is full, so no search may wait for one.
                stop_endless(&mut searches);
                queue.send(incoming).is_ok()
            }
            sent => sent.is_ok(),
        };
        has_news.store(true, SeqCst);
        if has_failed || !is_heard {
            break;
        }
    }
    stop_endless(&mut searches);
}

/// Only the contest dialect has `STOP`. No line of another dialect reads as one of its searches.
fn command(line: &io::Result<InputLine>) -> Option<Command> {
    let Ok(InputLine::Text(text)) = line else { return None };
    contest::parse(without_comment(text)).ok()
}
