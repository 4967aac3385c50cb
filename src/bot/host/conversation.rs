//! One host's dialect with its session: a line, a command, a reply, a line.

use std::time::Instant;

use anyhow::{Result, anyhow};

use crate::base::stderr;
use crate::base::text::quoted;
use crate::bot::dialects::{Dialect, Protocol, Refusal};
use crate::bot::memory;
use crate::bot::session::{Action, Command, Reply, Session};
use crate::bot::settings::{CATALOG, Settings, given};
use crate::inarow::notation::Point;
use crate::inarow::player::Decision;

pub struct Conversation {
    dialect: Box<dyn Dialect>,
    session: Session,
}

/// What came of one line.
#[derive(Default)]
pub struct Answer {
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
    /// An error or an unknown command.
    Refused,
    Quit,
}

impl Conversation {
    pub fn open(mut settings: Settings, first_line: &str) -> Result<Self> {
        let protocol = Protocol::choose(&settings, first_line)?;
        // That host reads stderr and stdout from one pipe.
        stderr::set_muted(protocol == Protocol::Sau);
        let dialect = protocol.open(&mut settings);
        for name in given::unknown_variables(&CATALOG) {
            stderr::write(format_args!("the variable {name} is no setting, and is ignored"));
        }
        let room = memory::room_mb(settings.player.memory_mb);
        if room < settings.player.memory_mb {
            stderr::write(format_args!("the system's limit leaves the search {room} MB"));
        }
        Ok(Self { dialect, session: Session::new(settings) })
    }

    /// Answers a line without its comment, or `None` for a line that was too long to hold.
    pub fn answer(&mut self, line: Option<&str>, asked: Instant) -> Answer {
        let outcome = match line {
            None => Err(anyhow!("the line is over 64 KiB").into()),
            Some(line) => self.carry_out(line, asked),
        };
        let mut answer = Answer::default();
        let mut text = None;
        match outcome {
            Ok(reply) => {
                text = self.dialect.render(&reply);
                match reply {
                    Reply::Turn(decision) => answer.decision = Some(decision),
                    Reply::Quit => answer.status = Status::Quit,
                    _ => {}
                }
            }
            Err(Refusal::Malformed(cause)) => {
                text = self.dialect.render_error(&cause);
                answer.note = text.is_none().then(|| format!("{cause:#}"));
                answer.status = Status::Refused;
            }
            Err(Refusal::Unanswerable(cause)) => answer.note = Some(format!("{cause:#}")),
            Err(Refusal::Unknown) => {
                answer.note = line.map(|line| format!("unknown command {}", quoted(line)));
                answer.status = Status::Refused;
            }
        }
        answer.note.iter().for_each(stderr::write);
        for line in text.iter().flat_map(|text| text.lines()) {
            answer.text.extend([line, self.dialect.line_end()]);
        }
        answer
    }

    /// Makes the bot's last turn the one that a log says it played.
    pub fn follow(&mut self, stones: Vec<Point>) {
        let amend = Command::Play(Action::Amend(stones));
        if let Err(cause) = self.session.handle(amend, Instant::now()) {
            stderr::write(format_args!("cannot follow the log: {cause:#}"));
        }
    }

    fn carry_out(&mut self, line: &str, asked: Instant) -> Result<Reply, Refusal> {
        let mut reply = Reply::Nothing;
        for command in self.dialect.parse(line)? {
            reply = self.session.handle(command, asked)?;
        }
        Ok(reply)
    }
}
