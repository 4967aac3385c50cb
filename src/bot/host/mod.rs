//! Serves a host on stdin and stdout.

mod conversation;
mod input;
mod log;

use std::io::{self, BufReader, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::process::ExitCode;
use std::sync::atomic::Ordering;

use anyhow::{Context, Result, ensure};

pub use input::Input;
pub use log::open as open_log;

use crate::base::time::Instant;
use crate::bot::dialects::without_comment;
use crate::bot::log_format::Entry;
use crate::bot::session::{Call, guard};
use crate::bot::settings::Settings;
use crate::os::lines::InputLine;
use conversation::{Conversation, Status};
use input::Incoming;
use log::Log;

/// Answers commands until `QUIT`, the end of input or a closed stdout.
pub fn serve(settings: Settings) -> Result<ExitCode> {
    let input = Input::read(BufReader::new(io::stdin()));
    guard::report_panics(settings.unguarded);
    converse(settings, &input, io::stdout().lock())
}

/// [`serve`] over any input and output.
pub fn converse(settings: Settings, input: &Input, output: impl Write) -> Result<ExitCode> {
    let launched = Instant::now();
    let mut next = input.next(|_| {});
    let is_replay = matches!(&next, Some(Incoming { line: Ok(InputLine::Text(it)), .. }) if Entry::is_header(it));
    // During a replay, the environment or yukmok.toml probably still names the log that is being
    // read. So a new log is written only if a flag asks for it.
    let path = settings.log.as_deref().filter(|_| !is_replay || settings.is_flag("log"));
    let log = Log::open(path, launched)?;
    let mut connection = Connection {
        settings,
        output,
        log,
        replied: None,
        replayed_settings: None,
        conversation: None,
    };
    while let Some(incoming) = next {
        if let Break(status) = connection.receive(incoming)? {
            return Ok(status);
        }
        next = input.next(|stop| connection.conversation.iter_mut().for_each(|it| it.ponder(stop)));
    }
    let is_cut_short = connection.conversation.is_some_and(|it| it.is_in_mid_request());
    ensure!(!is_cut_short, "the input ends in the middle of a request");
    Ok(ExitCode::SUCCESS)
}

/// The connection to a host, or to a log that stands in for one.
struct Connection<W> {
    settings: Settings,
    output: W,
    log: Log,
    /// When the last reply went out.
    replied: Option<Instant>,
    /// The settings that a log names. `None` unless the input is a log.
    replayed_settings: Option<Vec<(String, String)>>,
    /// `None` until the first command, which tells the dialect.
    conversation: Option<Conversation>,
}

impl<W: Write> Connection<W> {
    fn receive(&mut self, incoming: Incoming) -> Result<ControlFlow<ExitCode>> {
        let (line, stop) = (&incoming.line.context("cannot read the input")?, &*incoming.stop);
        // A command that waited in the pipe behind a search still gets its whole time.
        let asked = self.replied.map_or(incoming.arrived, |replied| replied.max(incoming.arrived));
        let command = match line {
            InputLine::Text(text) if without_comment(text).is_empty() || Entry::is_header(text) => {
                return self.skip(text);
            }
            InputLine::Text(text) => Some(without_comment(text)),
            InputLine::TooLong => None,
        };
        let conversation = match &mut self.conversation {
            Some(conversation) => conversation,
            vacant => {
                let settings = match &self.replayed_settings {
                    Some(logged) => self.settings.with_logged(logged)?,
                    None => self.settings.clone(),
                };
                self.log.settings(&settings);
                vacant.insert(Conversation::open(settings, command.unwrap_or_default()))
            }
        };
        self.log.received(line);
        let mut is_closed = false;
        let mut send = |text: &str| {
            // One write, as some hosts throw away part of a line.
            if self.output.write_all(text.as_bytes()).and_then(|()| self.output.flush()).is_err() {
                is_closed = true;
                stop.store(true, Ordering::Relaxed);
            }
            self.log.sent(text);
        };
        let answer = conversation.answer(command, Call { asked, stop: Some(stop) }, &mut send);
        send(&answer.text);
        if !answer.text.is_empty() {
            self.replied = Some(Instant::now());
        }
        self.log.answered(&answer, asked);
        Ok(match answer.status {
            _ if is_closed => Break(ExitCode::SUCCESS),
            // A log may go on with a later run.
            Status::Quit if self.replayed_settings.is_none() => Break(ExitCode::SUCCESS),
            Status::Failed => Break(ExitCode::FAILURE),
            _ => Continue(()),
        })
    }

    /// An empty line or a comment means nothing, unless it is an entry of a log.
    fn skip(&mut self, line: &str) -> Result<ControlFlow<ExitCode>> {
        if self.log.is_own_header(line) {
            // The input is the log being written, and would never end.
            return Ok(Break(ExitCode::SUCCESS));
        }
        self.log.skipped(line);
        match (Entry::parse(line)?, &mut self.replayed_settings, &mut self.conversation) {
            (Some(Entry::Header), settings, conversation) => {
                *settings = Some(Vec::new());
                if conversation.take().is_some() {
                    self.log.header();
                }
            }
            (Some(Entry::Setting { name, value }), Some(settings), None) => {
                settings.retain(|(earlier, _)| *earlier != name);
                settings.push((name, value));
            }
            (Some(Entry::Played(stones)), Some(_), Some(conversation)) => {
                conversation.follow(stones);
                self.log.write(line);
            }
            _ => {}
        }
        Ok(Continue(()))
    }
}
