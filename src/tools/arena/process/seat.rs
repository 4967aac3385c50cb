//! A program in a game: its process, its clock, and the faults that any game can have.

use std::time::Duration;

use anyhow::Result;
use serde_json::Value;

use super::running::{Process, Silence};
use super::transcript::Transcript;
use crate::bot::dialects::Protocol;
use crate::tools::matches::log_format::{Entrant, Fault, FaultKind, Seconds, Timeouts};

/// How long past its limit a reply is awaited, only to tell a late program from a hung one.
const OVERTIME: Duration = Duration::from_secs(1);
/// How long a program may take to quit before it is killed.
const TIME_TO_QUIT: Duration = Duration::from_secs(1);
/// The most that a program may write in answer to [`Seat::ask_all`].
const LONGEST_OUTPUT: usize = 1 << 20;

/// Picks the answer out of a line, or gives `None` for a line that is to be skipped.
type ReplyFilter = fn(&str) -> Option<&str>;

/// What the drivers of the protocols keep about a program, over all its processes.
#[derive(Default)]
pub struct Notes {
    /// Set with a fault that would repeat in every game, so that the match stops. It says why.
    pub cannot_play: Option<String>,
    pub has_accepted_setup: bool,
    /// Whether it accepted GTP's `time_settings`.
    pub has_gtp_clock: bool,
    /// A Botzone bot's responses in this game, and what it has asked the host to store.
    pub responses: Vec<Value>,
    pub data: Value,
    pub globaldata: Value,
}

/// One process serves game after game, until it commits a fault or is told to [`Self::quit`].
pub struct Seat<'a> {
    pub entrant: &'a Entrant,
    pub timeouts: Timeouts,
    pub transcript: Transcript,
    pub notes: Notes,
    process: Option<Process>,
    /// How long a reply is awaited now.
    patience: Duration,
    /// How long the replies of the turn under way have taken.
    spent: Duration,
    /// The time of each finished turn of this game.
    turn_times: Vec<Duration>,
}

impl<'a> Seat<'a> {
    pub fn new(entrant: &'a Entrant, timeouts: Timeouts) -> Self {
        Self {
            entrant,
            timeouts,
            transcript: Transcript::default(),
            notes: Notes::default(),
            process: None,
            patience: timeouts.launch_time.duration(),
            spent: Duration::ZERO,
            turn_times: Vec::new(),
        }
    }

    /// Starts the program unless it is running.
    pub fn launch(&mut self) -> Result<()> {
        if self.process.is_none() {
            let Entrant { command, dir, init, protocol, .. } = self.entrant;
            self.transcript.take_last_lines();
            self.process = Some(Process::launch(command, dir.as_deref(), &self.transcript)?);
            // GTP answers every line, so its driver sends these.
            init.iter().filter(|_| *protocol != Protocol::Gtp).for_each(|line| self.tell(line));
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

    /// What is left on its clock for the whole game, if it has one.
    pub fn time_left(&self) -> Option<Seconds> {
        let used: Duration = self.turn_times.iter().sum();
        Some(Seconds::rounded_down(self.entrant.game_time?.duration().saturating_sub(used)))
    }

    /// The limit to announce for the next turn. Under a game clock it is at most a twentieth of
    /// what is left, so that a program which knows only this limit stays within both.
    pub fn turn_limit(&self) -> Option<Seconds> {
        let Some(left) = self.time_left() else { return self.entrant.time };
        let own = self.entrant.time.map_or(Duration::MAX, Seconds::duration);
        let limit = Seconds::rounded_down(own.min(left.duration() / 20));
        let whole = Seconds(limit.0.max(1.0).min(left.0).floor());
        Some(if self.entrant.reads_whole_seconds() { whole } else { limit })
    }

    /// Sends lines that get no answer.
    pub fn tell(&mut self, lines: &str) {
        self.process().send(lines);
    }

    /// Sends a request, and waits for its answer. Only [`Self::on_clock`] makes that part of a turn.
    pub fn ask(&mut self, request: &str, filter: ReplyFilter) -> Result<String, Fault> {
        let command = request.lines().last().and_then(|line| line.split(' ').next()).unwrap_or("");
        self.tell(request);
        self.listen(&format!("answering {command}"), filter)
    }

    /// Waits for a line that passes `filter`. If none comes, the fault reads "… without `duty`".
    pub fn listen(&mut self, duty: &str, filter: ReplyFilter) -> Result<String, Fault> {
        let (patience, process) = (self.patience, self.process());
        loop {
            let line = process.receive(patience).map_err(|why| unanswered(duty, why, patience))?;
            if let Some(answer) = filter(&line) {
                let delay = process.delay();
                self.spent += delay;
                return Ok(answer.to_owned());
            }
        }
    }

    /// Sends a request, and takes all that the program writes until it exits, or until it writes
    /// the line `stay` to wait for another request. Without `stay`, its input is closed.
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

    /// Runs `turn` on the clock: all the answers that it waits for count as one turn. The limit on a
    /// turn is multiplied by `times`.
    pub fn on_clock<T>(
        &mut self,
        times: u32,
        turn: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let grace = Duration::from_millis(self.timeouts.grace.into());
        let used: Duration = self.turn_times.iter().sum();
        let for_game =
            self.entrant.game_time.map(|it| (it.duration() + grace).saturating_sub(used));
        let for_turn = self.entrant.time.map(|limit| times * limit.duration() + grace);
        let allowed = for_game.into_iter().chain(for_turn).min();
        self.patience = allowed.map_or(self.timeouts.hang_time.duration(), |time| time + OVERTIME);
        self.spent = Duration::ZERO;
        let answer = turn(self);
        self.patience = self.timeouts.launch_time.duration();
        let (answer, spent) = (answer?, self.spent);
        self.turn_times.push(spent);
        let Some(limit) = allowed.filter(|&limit| spent > limit) else { return Ok(answer) };
        let which = if allowed == for_game { "left for the game" } else { "allowed" };
        let cause = format!("answered after {spent:.1?}, with {limit:.1?} {which}");
        Err(Fault::new(FaultKind::Late, cause))
    }

    /// The microseconds of each turn since the last call. This also resets the game clock.
    pub fn take_turn_micros(&mut self) -> Vec<u64> {
        self.turn_times.drain(..).map(|time| time.as_micros() as u64).collect()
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
        self.process = None;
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
        Silence::TimedOut => (FaultKind::Hang, format!("let {patience:.1?} pass")),
        Silence::Gone(Some(status)) => (FaultKind::Crash, format!("ended ({status})")),
        Silence::Gone(None) => (FaultKind::Crash, "closed its stdout".to_owned()),
    };
    Fault::new(kind, format!("{what} without {duty}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The cause of the fault, if turns of these milliseconds make one.
    fn fault(time: Option<f64>, game_time: Option<f64>, grace: u32, turns: &[u64]) -> String {
        let [time, game_time] = [time, game_time].map(|seconds| seconds.map(Seconds));
        let entrant = Entrant { time, game_time, ..Entrant::default() };
        let timeouts = Timeouts { launch_time: Seconds(1.0), hang_time: Seconds(1.0), grace };
        let mut seat = Seat::new(&entrant, timeouts);
        let play = |&ms: &u64| {
            seat.on_clock(1, |seat| {
                seat.spent = Duration::from_millis(ms);
                Ok(())
            })
        };
        turns.iter().try_for_each(play).map_or_else(|it| it.to_string(), |()| "none".into())
    }

    #[test]
    fn a_turn_is_late_once_it_passes_either_limit_and_the_grace() {
        let late = |text| format!("late: answered after {text}");
        assert_eq!(fault(Some(1.0), None, 0, &[1000; 9]), "none");
        assert_eq!(fault(Some(1.0), Some(9.0), 0, &[1100]), late("1.1s, with 1.0s allowed"));
        assert_eq!(fault(Some(1.0), None, 100, &[1100]), "none");
        assert_eq!(fault(None, Some(9.0), 0, &[8000, 1000]), "none");
        let over = late("2.0s, with 1.1s left for the game");
        assert_eq!(fault(Some(5.0), Some(9.0), 100, &[4000, 4000, 2000]), over);
    }
}
