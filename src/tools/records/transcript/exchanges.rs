//! Pairs a transcript's commands with their replies, in any dialect.

use std::iter::Peekable;

use anyhow::Result;

use crate::bot::dialects::{Dialect, Protocol, Refusal, without_comment};
use crate::bot::game_request::GameRequest;
use crate::bot::log_format::Entry as LogEntry;
use crate::bot::session::Command;
use crate::bot::settings::Settings;
use crate::tools::records::scanner::Scanner;

/// A line that the bot understood and did not refuse.
pub struct Exchange<'a> {
    pub line: Scanner<'a>,
    /// Each `Start` names its game in full, and the first exchange of a run begins with one.
    pub commands: Result<Vec<Command>>,
    /// The last line of the reply.
    pub reply: Option<Scanner<'a>>,
}

enum Part<'a> {
    Command(Scanner<'a>),
    Reply(Scanner<'a>),
    /// An `ERROR`, or a log's note in place of one.
    Refusal,
    /// A log's comment that begins or describes a run of the bot.
    Run(Scanner<'a>, Result<LogEntry>),
}

/// One run of the bot. A log may hold many.
struct Run {
    settings: Settings,
    /// The settings that its log names, as far as they bear on the game.
    logged: Vec<(String, String)>,
    /// `None` until a line tells it.
    dialect: Option<Box<dyn Dialect>>,
}

/// `game` stands in for the settings that the transcript does not name.
pub fn exchanges<'a>(text: Scanner<'a>, game: &GameRequest) -> impl Iterator<Item = Exchange<'a>> {
    let mut parts = text.lines().flat_map(parts).flatten().peekable();
    let mut run = Run { settings: Settings::default(), logged: Vec::new(), dialect: None };
    run.settings.game = game.clone();
    std::iter::from_fn(move || {
        loop {
            match parts.next()? {
                Part::Command(line) => {
                    let commands = run.parse(without_comment(line.rest()));
                    if let (Some(commands), Ok(reply)) = (commands, answer(&mut parts)) {
                        return Some(Exchange { line, commands, reply });
                    }
                }
                Part::Run(line, entry) => {
                    if let Err(cause) = entry.and_then(|entry| run.note(entry)) {
                        return Some(Exchange { line, commands: Err(cause), reply: None });
                    }
                }
                Part::Reply(_) | Part::Refusal => {}
            }
        }
    })
}

impl Run {
    fn note(&mut self, entry: LogEntry) -> Result<()> {
        match entry {
            LogEntry::Header => self.logged.clear(),
            LogEntry::Setting { name, value }
                if ["game", "rules", "size", "protocol"].contains(&name.as_str()) =>
            {
                self.logged.push((name, value));
            }
            _ => return Ok(()),
        }
        (self.settings, self.dialect) = (Settings::default().with_logged(&self.logged)?, None);
        Ok(())
    }

    /// `None` for a line that the bot would pass over.
    fn parse(&mut self, line: &str) -> Option<Result<Vec<Command>>> {
        let mut commands = Vec::new();
        let dialect = match &mut self.dialect {
            Some(dialect) => dialect,
            None => {
                let protocol = Protocol::choose(&self.settings, line).ok()?;
                let mut dialect = protocol.open(&mut self.settings);
                // A title above the transcript says nothing of its dialect.
                if matches!(dialect.parse(line), Err(Refusal::Unknown)) {
                    return None;
                }
                commands.push(Command::Start(GameRequest::default()));
                self.dialect.insert(dialect)
            }
        };
        match dialect.parse(line) {
            Ok(parsed) => commands.extend(parsed),
            Err(Refusal::Malformed(cause)) => return Some(Err(cause)),
            Err(Refusal::Unknown | Refusal::Unanswerable(_)) => {}
        }
        for command in &mut commands {
            if let Command::Start(request) = command {
                *request = request.clone().or(&self.settings.game);
            }
        }
        Some(Ok(commands))
    }
}

struct Refused;

fn answer<'a>(
    parts: &mut Peekable<impl Iterator<Item = Part<'a>>>,
) -> Result<Option<Scanner<'a>>, Refused> {
    let mut answer = Ok(None);
    while let Some(part) = parts.next_if(|part| matches!(part, Part::Reply(_) | Part::Refusal)) {
        answer = match part {
            Part::Reply(reply) => answer.map(|_| Some(reply)),
            _ => Err(Refused),
        };
    }
    answer
}

/// A line holds a command, a reply, or both. A log keeps its replies in comments.
fn parts(mut line: Scanner<'_>) -> [Option<Part<'_>>; 2] {
    if line.peek() == Some('#') {
        return [comment(line), None];
    }
    // In capitals only, since SAU has a command `error`.
    if line.at_digit() || ["OK", "ERROR", "OVER"].iter().any(|word| line.rest().starts_with(word)) {
        return [Some(reply(line)), None];
    }
    line.eat(">");
    let mut command = line.take(line.rest().find(['<', '#']).unwrap_or(line.rest().len()));
    [command.peek().map(|_| Part::Command(command)), line.eat("<").then(|| reply(line))]
}

fn reply(text: Scanner<'_>) -> Part<'_> {
    if { text }.eat("ERROR") { Part::Refusal } else { Part::Reply(text) }
}

fn comment(mut line: Scanner<'_>) -> Option<Part<'_>> {
    match LogEntry::parse(line.rest()).transpose() {
        Some(Ok(LogEntry::Played(_))) => line.eat("#PLAYED").then_some(Part::Reply(line)),
        Some(Ok(LogEntry::Refused)) => Some(Part::Refusal),
        entry => Some(Part::Run(line, entry?)),
    }
}
