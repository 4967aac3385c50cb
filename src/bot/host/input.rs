//! Reads ahead of the session on a thread of its own, so that `STOP` reaches a search under way.

use std::io::{self, BufRead};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, SyncSender, TrySendError};
use std::thread;

use crate::bot::dialects::{contest, without_comment};
use crate::bot::session::{Action, Command, Effort};
use crate::os::lines::{Line, LineReader};

const MOST_LINES_AHEAD: usize = 4096;
const STACK_BYTES: usize = 256 << 10;

/// A line, and the flag that stops the search which it begins.
pub type Incoming = (io::Result<Line>, Arc<AtomicBool>);

/// Where the system grants no thread, lines are read as they are needed and nothing stops early.
pub fn read_ahead<R: BufRead + Send + 'static>(input: R) -> Box<dyn Iterator<Item = Incoming>> {
    let (queue, lines) = mpsc::sync_channel(MOST_LINES_AHEAD);
    let (hand_over, handed) = mpsc::channel::<R>();
    let read = move || handed.into_iter().for_each(|input| forward(input, &queue));
    // It is never joined, as it may wait for input for ever.
    let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn(read);
    match hand_over.send(input) {
        Ok(()) => Box::new(lines.into_iter()),
        Err(mpsc::SendError(input)) => {
            Box::new(LineReader::new(input).map(|line| (line, Arc::default())))
        }
    }
}

fn forward(input: impl BufRead, queue: &SyncSender<Incoming>) {
    // The flags of the last search, and of those that only the host can end.
    let (mut last, mut endless) = (Arc::default(), Vec::new());
    for line in LineReader::new(input) {
        let (stop, has_failed) = (Arc::default(), line.is_err());
        match command(&line) {
            Some(Command::Stop) => raise(Arc::clone(&last)),
            Some(Command::Quit) => endless.drain(..).for_each(raise),
            Some(Command::Play(Action::Analyze(query)))
                if query.effort == Some(Effort::ENDLESS) =>
            {
                endless.retain(|unanswered| Arc::strong_count(unanswered) > 1);
                endless.push(Arc::clone(&stop));
                last = Arc::clone(&stop);
            }
            Some(Command::Play(Action::Analyze(_) | Action::Begin | Action::Turn(_))) => {
                last = Arc::clone(&stop);
            }
            _ => {}
        }
        let is_heard = match queue.try_send((line, stop)) {
            Err(TrySendError::Full(incoming)) => {
                // No STOP can be read from here on, so none may be waited for.
                endless.drain(..).for_each(raise);
                queue.send(incoming).is_ok()
            }
            sent => sent.is_ok(),
        };
        if has_failed || !is_heard {
            break;
        }
    }
    endless.into_iter().for_each(raise);
}

/// Only the contest dialect has `STOP`, and no other has a search that reads as one of its commands.
fn command(line: &io::Result<Line>) -> Option<Command> {
    let Ok(Line::Text(text)) = line else { return None };
    contest::parse(without_comment(text)).ok()
}

fn raise(stop: Arc<AtomicBool>) {
    stop.store(true, Ordering::Relaxed);
}
