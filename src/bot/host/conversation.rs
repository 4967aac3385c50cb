//! Joins a dialect to a session: it turns a line into commands, and their reply into a line.

use std::sync::atomic::AtomicBool;

use anyhow::{Result, anyhow};

use crate::base::text::{quoted, respell_with};
use crate::base::time::Instant;
use crate::bot::dialects::{Dialect, Protocol, Refusal};
use crate::bot::session::{Action, Call, Command, Reply, Session};
use crate::bot::settings::{Settings, sources};
use crate::inarow::notation::Point;
use crate::inarow::player::Decision;
use crate::os::limits;
use crate::os::stderr;

pub struct Conversation {
    dialect: Box<dyn Dialect>,
    session: Session,
    is_strict: bool,
}

/// What came of one line.
#[derive(Default)]
pub struct Exchange {
    /// Whole lines for the host, or nothing.
    pub text: String,
    /// What went to stderr instead.
    pub note: Option<String>,
    pub decision: Option<Decision>,
    pub status: Status,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Status {
    #[default]
    Open,
    Quit,
    /// An error or an unknown command, under `--strict`.
    Failed,
}

impl Conversation {
    pub fn open(mut settings: Settings, first_line: &str) -> Self {
        let protocol = Protocol::choose(&settings, first_line);
        let dialect = protocol.open(&mut settings);
        stderr::set_muted(dialect.shares_stderr());
        for name in sources::unknown_variables() {
            stderr::write(format_args!("the variable {name} is no setting, and is ignored"));
        }
        let room = limits::room_mb(settings.player.memory_mb);
        if room < settings.player.memory_mb {
            stderr::write(format_args!("the system's limit leaves the search {room} MB"));
        }
        Self { dialect, is_strict: settings.strict, session: Session::new(settings) }
    }

    /// Answers a line without its comment, or `None` for a line that was too long to hold. Lines
    /// that are due before the answer, as a long analysis has them, go to `send`.
    pub fn answer(
        &mut self,
        line: Option<&str>,
        call: Call,
        send: &mut dyn FnMut(&str),
    ) -> Exchange {
        let commands = match line {
            Some(line) => self.dialect.parse(line),
            None => Err(anyhow!("the line is over 64 KiB").into()),
        };
        let line = line.unwrap_or_default();
        let outcome = commands.and_then(|commands| Ok(self.carry_out(line, commands, call, send)?));
        outcome.unwrap_or_else(|refusal| self.refuse(line, &refusal))
    }

    pub fn ponder(&mut self, stop: &AtomicBool) {
        self.session.ponder(stop);
    }

    /// Makes the bot's last turn the one that a log says it played.
    pub fn follow(&mut self, stones: Vec<Point>) {
        let amend = Command::Play(Action::Amend(stones));
        let call = Call { asked: Instant::now(), stop: None };
        let mut report = |reply: &Reply| {
            if let Reply::Note(note) = reply {
                stderr::write(note);
            }
        };
        if let Err(cause) = self.session.handle(amend, call, &mut report) {
            stderr::write(format_args!("cannot follow the log: {cause:#}"));
        }
    }

    pub fn is_in_mid_request(&self) -> bool {
        self.dialect.is_in_mid_request()
    }

    fn carry_out(
        &mut self,
        line: &str,
        commands: Vec<Command>,
        call: Call,
        send: &mut dyn FnMut(&str),
    ) -> Result<Exchange> {
        let dialect = self.dialect.as_ref();
        let mut report = |reply: &Reply| match reply {
            Reply::Note(note) => {
                stderr::write(respell_with(note, |x, y| dialect.spell(x, y, line)))
            }
            reply => send(&lines(dialect, dialect.render(reply))),
        };
        let (mut reply, mut status) = (Reply::Nothing, Status::Open);
        for command in commands {
            match command {
                Command::Quit => status = Status::Quit,
                command => reply = self.session.handle(command, call, &mut report)?,
            }
        }
        let text = lines(dialect, dialect.render(&reply));
        let decision = if let Reply::Turn(decision) = reply { Some(decision) } else { None };
        Ok(Exchange { text, note: None, decision, status })
    }

    fn refuse(&self, line: &str, refusal: &Refusal) -> Exchange {
        let respell = |text: String| respell_with(&text, |x, y| self.dialect.spell(x, y, line));
        let text = lines(self.dialect.as_ref(), self.dialect.render_refusal(refusal).map(respell));
        let note = text.is_empty().then(|| match refusal {
            Refusal::Unknown => format!("unknown command {}", quoted(line)),
            Refusal::Malformed(cause) | Refusal::Unanswerable(cause) => {
                respell(format!("{cause:#}"))
            }
        });
        note.iter().for_each(stderr::write);
        let is_fatal = self.is_strict && !matches!(refusal, Refusal::Unanswerable(_));
        let status = if is_fatal { Status::Failed } else { Status::Open };
        Exchange { text, note, decision: None, status }
    }
}

fn lines(dialect: &dyn Dialect, text: Option<String>) -> String {
    text.iter()
        .flat_map(|text| text.split('\n'))
        .flat_map(|line| [line, dialect.line_end()])
        .collect()
}
