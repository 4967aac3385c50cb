//! An entrant at the table: its process, its clock, and the faults that any game can have.

use std::mem;
use std::time::Duration;

use anyhow::Result;

use super::process::{Line, Process, Silence};
use crate::tools::arena_log::{Entrant, Fault, FaultKind, Protocol, Timeouts};

/// How long past its limit a reply is awaited, only to tell a late program from a hung one.
const OVERTIME: Duration = Duration::from_secs(1);
/// How long a program may take to quit before it is killed.
const TIME_TO_QUIT: Duration = Duration::from_secs(1);

/// Picks the answer out of a line, or passes over the line as chatter.
pub type ReplyFilter = fn(&str) -> Option<&str>;

/// The contest's judge takes any line that says something as the answer.
pub fn any_line(line: &str) -> Option<&str> {
    Some(line.trim()).filter(|line| !line.is_empty())
}

/// One process serves game after game, until it commits a fault or is told to [`Self::quit`].
pub struct Seat<'a> {
    pub entrant: &'a Entrant,
    /// Whether the program has ever accepted `SETUP`. `None` until it is asked.
    pub knows_setup: Option<bool>,
    timeouts: Timeouts,
    process: Option<Process>,
    turn_times: Vec<Duration>,
}

impl<'a> Seat<'a> {
    pub fn new(entrant: &'a Entrant, timeouts: Timeouts) -> Self {
        Self { entrant, knows_setup: None, timeouts, process: None, turn_times: Vec::new() }
    }

    /// Starts the program unless it is running. Do this before each game.
    pub fn launch(&mut self) -> Result<()> {
        if self.process.is_none() {
            let Entrant { command, dir, init, .. } = self.entrant;
            let process = self.process.insert(Process::launch(command, dir.as_deref())?);
            init.iter().for_each(|line| process.send(line));
        }
        Ok(())
    }

    /// Begins a game in the contest's protocol: `START` with these words, then the time limit.
    pub fn start(&mut self, game: &str) -> Result<(), Fault> {
        self.command(&format!("START {game}"))?;
        if let Some(limit) = self.entrant.time {
            self.tell(&format!("LimitTime {limit}"));
        }
        Ok(())
    }

    /// Sends lines that get no answer.
    pub fn tell(&mut self, lines: &str) {
        self.process().send(lines);
    }

    /// Sends a command that must be answered with `OK`, off the clock.
    pub fn command(&mut self, request: &str) -> Result<(), Fault> {
        match self.ask(request, any_line)? {
            reply if reply.eq_ignore_ascii_case("OK") => Ok(()),
            reply => Err(Fault::unexpected(&reply, "OK")),
        }
    }

    /// Asks something off the clock.
    pub fn ask(&mut self, request: &str, filter: ReplyFilter) -> Result<String, Fault> {
        Ok(self.exchange(request, filter, self.timeouts.launch_time.duration())?.text)
    }

    /// Asks for a turn, on the clock.
    pub fn ask_turn(&mut self, request: &str, filter: ReplyFilter) -> Result<String, Fault> {
        let grace = Duration::from_millis(self.timeouts.grace.into());
        let allowed = self.entrant.time.map(|limit| limit.duration() + grace);
        let patience = allowed.map_or(self.timeouts.hang_time.duration(), |time| time + OVERTIME);
        let Line { text, delay } = self.exchange(request, filter, patience)?;
        self.turn_times.push(delay);
        match allowed {
            Some(allowed) if delay > allowed => {
                let cause = format!("answered after {delay:.1?}, with {allowed:?} allowed");
                Err(Fault::new(FaultKind::Late, cause))
            }
            _ => Ok(text),
        }
    }

    /// The time of each turn since the last call.
    pub fn take_turn_times(&mut self) -> Vec<Duration> {
        mem::take(&mut self.turn_times)
    }

    /// Kills a program that is at fault, and adds its last lines to the fault.
    pub fn dismiss(&mut self, fault: Fault) -> Fault {
        Fault { last_lines: self.process.take().map_or(Vec::new(), Process::kill), ..fault }
    }

    /// Asks the program to end, and kills what is left. Tells whether it ended by itself.
    pub fn quit(&mut self) -> bool {
        let Some(mut process) = self.process.take() else { return true };
        process.send(if self.entrant.protocol == Protocol::Contest { "QUIT" } else { "quit" });
        loop {
            if let Err(silence) = process.receive(TIME_TO_QUIT) {
                return matches!(silence, Silence::Gone(Some(_)));
            }
        }
    }

    fn exchange(
        &mut self,
        request: &str,
        filter: ReplyFilter,
        patience: Duration,
    ) -> Result<Line, Fault> {
        let process = self.process();
        process.send(request);
        loop {
            let line =
                process.receive(patience).map_err(|why| unanswered(request, why, patience))?;
            if let Some(answer) = filter(&line.text) {
                return Ok(Line { text: answer.to_owned(), ..line });
            }
        }
    }

    fn process(&mut self) -> &mut Process {
        self.process.as_mut().expect("a seat is launched before each game")
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.quit();
    }
}

fn unanswered(request: &str, silence: Silence, patience: Duration) -> Fault {
    let command = request.lines().last().and_then(|line| line.split(' ').next()).unwrap_or("");
    let (kind, what) = match silence {
        Silence::TimedOut => (FaultKind::Hang, format!("let {patience:?} pass")),
        Silence::Gone(Some(status)) => (FaultKind::Crash, format!("ended ({status})")),
        Silence::Gone(None) => (FaultKind::Crash, "closed its stdout".to_owned()),
    };
    Fault::new(kind, format!("{what} without answering {command}"))
}
