//! An entrant at the table: its process, its clock, and the faults that any game can have.

use std::mem;
use std::time::Duration;

use anyhow::Result;

use super::process::{Process, Silence, Transcript};
use crate::bot::dialects::Protocol;
use crate::tools::matches::log_format::{Entrant, Fault, FaultKind, Seconds, Timeouts};

/// How long past its limit a reply is awaited, only to tell a late program from a hung one.
const OVERTIME: Duration = Duration::from_secs(1);
/// How long a program may take to quit before it is killed.
const TIME_TO_QUIT: Duration = Duration::from_secs(1);
/// The most that a program may write in answer to [`Seat::ask_all`].
const LONGEST_OUTPUT: usize = 1 << 20;

/// Picks the answer out of a line, or passes over the line as chatter.
pub type ReplyFilter = fn(&str) -> Option<&str>;

/// The contest's judge takes any line that says something as the answer.
pub fn any_line(line: &str) -> Option<&str> {
    Some(line.trim()).filter(|line| !line.is_empty())
}

/// What a program has asked the host to keep for its later processes.
#[derive(Default)]
pub struct Saved {
    pub for_game: String,
    pub for_match: String,
}

/// One process serves game after game, until it commits a fault or is told to [`Self::quit`].
pub struct Seat<'a> {
    pub entrant: &'a Entrant,
    pub transcript: Transcript,
    /// Whether the program has ever accepted `SETUP`. `None` until it is asked.
    pub knows_setup: Option<bool>,
    pub saved: Saved,
    timeouts: Timeouts,
    process: Option<Process>,
    /// How long a reply is awaited now.
    patience: Duration,
    /// How long the replies of the turn under way have taken.
    spent: Duration,
    turn_times: Vec<Duration>,
}

impl<'a> Seat<'a> {
    pub fn new(entrant: &'a Entrant, timeouts: Timeouts) -> Self {
        Self {
            entrant,
            transcript: Transcript::default(),
            knows_setup: None,
            saved: Saved::default(),
            timeouts,
            process: None,
            patience: timeouts.launch_time.duration(),
            spent: Duration::ZERO,
            turn_times: Vec::new(),
        }
    }

    /// Starts the program unless it is running.
    pub fn launch(&mut self) -> Result<()> {
        if self.process.is_none() {
            let Entrant { command, dir, init, .. } = self.entrant;
            self.transcript.take_last_lines();
            self.process = Some(Process::launch(command, dir.as_deref(), &self.transcript)?);
            init.iter().for_each(|line| self.tell(line));
        }
        Ok(())
    }

    /// Replaces the process in mid-game, where a failure to start is the program's own fault.
    pub fn relaunch(&mut self) -> Result<(), Fault> {
        self.kill();
        self.launch().map_err(|error| Fault::new(FaultKind::Crash, format!("{error:#}")))
    }

    /// Whether a process is running that has written something.
    pub fn has_spoken(&self) -> bool {
        self.process.as_ref().is_some_and(Process::has_spoken)
    }

    /// Begins a game in the contest's protocol: `START` with these words, then the time limit.
    pub fn start(&mut self, game: &str) -> Result<(), Fault> {
        self.command(&format!("START {game}"))?;
        let longest = Seconds(self.timeouts.hang_time.0.floor().max(1.0));
        if let Some(limit) = self.entrant.time.or(self.entrant.whole_seconds.then_some(longest)) {
            self.tell(&format!("LimitTime {limit}"));
        }
        Ok(())
    }

    /// Sends lines that get no answer.
    pub fn tell(&mut self, lines: &str) {
        self.process().send(lines);
    }

    /// Sends a command that must be answered with `OK`.
    pub fn command(&mut self, request: &str) -> Result<(), Fault> {
        match self.ask(request, any_line)? {
            reply if reply.eq_ignore_ascii_case("OK") => Ok(()),
            reply => Err(Fault::unexpected(&reply, "OK")),
        }
    }

    /// Sends a request, and waits for its answer. Only [`Self::on_clock`] makes that part of a turn.
    pub fn ask(&mut self, request: &str, filter: ReplyFilter) -> Result<String, Fault> {
        let command = request.lines().last().and_then(|line| line.split(' ').next()).unwrap_or("");
        let (patience, process) = (self.patience, self.process());
        process.send(request);
        loop {
            let failed = |why| unanswered(&format!("answering {command}"), why, patience);
            let line = process.receive(patience).map_err(failed)?;
            if let Some(answer) = filter(&line) {
                let delay = process.delay();
                self.spent += delay;
                return Ok(answer.to_owned());
            }
        }
    }

    /// Sends a request, and takes all that the program writes until it ends well, or writes `stay`
    /// to stay for another request. Without that choice its input ends after the request.
    pub fn ask_all(&mut self, request: &str, stay: Option<&str>) -> Result<String, Fault> {
        let (patience, process) = (self.patience, self.process());
        process.send(request);
        if stay.is_none() {
            process.close_input();
        }
        let mut output = String::new();
        let stays = loop {
            match process.receive(patience) {
                Ok(line) if Some(line.trim()) == stay => break true,
                Ok(_) if output.len() > LONGEST_OUTPUT => {
                    return Err(Fault::new(FaultKind::Malformed, "wrote over 1 MB in one turn"));
                }
                Ok(line) => output += &(line + "\n"),
                Err(Silence::Gone(status))
                    if !output.is_empty() && status.is_none_or(|status| status.success()) =>
                {
                    break false;
                }
                Err(why) => return Err(unanswered("finishing its turn", why, patience)),
            }
        };
        let delay = process.delay();
        self.spent += delay;
        if !stays {
            self.kill();
        }
        Ok(output)
    }

    /// Asks for a turn that takes one request.
    pub fn ask_turn(&mut self, request: &str, filter: ReplyFilter) -> Result<String, Fault> {
        self.on_clock(1, |seat| seat.ask(request, filter))
    }

    /// Counts the answers that `turn` waits for as one turn, which may take `times` the limit.
    pub fn on_clock<T>(
        &mut self,
        times: u32,
        turn: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let grace = Duration::from_millis(self.timeouts.grace.into());
        let allowed = self.entrant.time.map(|limit| times * limit.duration() + grace);
        self.patience = allowed.map_or(self.timeouts.hang_time.duration(), |time| time + OVERTIME);
        self.spent = Duration::ZERO;
        let answer = turn(self);
        self.patience = self.timeouts.launch_time.duration();
        let (answer, spent) = (answer?, self.spent);
        self.turn_times.push(spent);
        match allowed {
            Some(allowed) if spent > allowed => {
                let cause = format!("answered after {spent:.1?}, with {allowed:?} allowed");
                Err(Fault::new(FaultKind::Late, cause))
            }
            _ => Ok(answer),
        }
    }

    /// The time of each turn since the last call.
    pub fn take_turn_times(&mut self) -> Vec<Duration> {
        mem::take(&mut self.turn_times)
    }

    /// Kills a program that is at fault, and adds its last lines to the fault.
    pub fn dismiss(&mut self, fault: Fault) -> Fault {
        self.kill();
        Fault { last_lines: self.transcript.take_last_lines(), ..fault }
    }

    /// Asks the program to end, and kills what is left. Tells whether it ended by itself.
    pub fn quit(&mut self) -> bool {
        let Some(process) = &mut self.process else { return true };
        process.send(if self.entrant.protocol == Protocol::Contest { "QUIT" } else { "quit" });
        let silence =
            std::iter::repeat_with(|| process.receive(TIME_TO_QUIT)).find_map(Result::err);
        self.kill();
        matches!(silence, Some(Silence::Gone(Some(_))))
    }

    pub fn kill(&mut self) {
        if let Some(process) = self.process.take() {
            process.kill();
        }
    }

    fn process(&mut self) -> &mut Process {
        self.process.as_mut().expect("a program is launched before it is spoken to")
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.quit();
    }
}

fn unanswered(duty: &str, silence: Silence, patience: Duration) -> Fault {
    let (kind, what) = match silence {
        Silence::TimedOut => (FaultKind::Hang, format!("let {patience:?} pass")),
        Silence::Gone(Some(status)) => (FaultKind::Crash, format!("ended ({status})")),
        Silence::Gone(None) => (FaultKind::Crash, "closed its stdout".to_owned()),
    };
    Fault::new(kind, format!("{what} without {duty}"))
}
