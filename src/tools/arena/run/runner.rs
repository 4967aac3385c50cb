//! Plays the games that a schedule hands out, several at a time, and logs them.

use std::path::PathBuf;
use std::sync::Mutex;
use std::{fs, thread};

use anyhow::{Context, Result};
use clap::Args;

use super::progress::Progress;
use crate::os::output::Output;
use crate::tools::arena::log::checksums::ProgramFiles;
use crate::tools::arena::log::file::{LOG, Log};
use crate::tools::arena::log::merge::Settings;
use crate::tools::arena::process::seat::Seat;
use crate::tools::arena::process::tree::{interrupted, supervise};
use crate::tools::matches::log_format::{Entrant, LogLine, Side, Timeouts};

/// These may change when a run is resumed.
#[derive(Args)]
pub struct RunFlags {
    /// Append each game to this file, and resume from the games already in it
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Keep all that each program hears and writes, stderr too, in a file for each game and side
    #[arg(long, value_name = "DIR")]
    traffic: Option<PathBuf>,
    /// A file that a program's command names and the program writes, so that a change in it does
    /// not stop the run; may be repeated
    #[arg(long, value_name = "FILE")]
    writes: Vec<PathBuf>,
    /// Show no progress
    #[arg(long)]
    quiet: bool,
}

/// Decides which game is next, and keeps the results. Its games come in series, such as the
/// matches of a tournament, which are known by their indices.
pub trait Schedule: Send {
    type Settings: Settings;

    /// Takes a game from the log, and gives its series unless that is no part of this run.
    fn restore(&mut self, settings: Self::Settings, game: Game<Self>) -> Result<Option<usize>>;

    /// Called once the log is read. Gives how many games are played, and how many there will be.
    fn start(&mut self) -> Result<[usize; 2]>;

    /// A series, and the number of a game in it.
    fn next_game(&mut self) -> Option<(usize, u32)>;

    /// Takes a game that has ended, and passes those that count to `record`.
    fn enter(&mut self, series: usize, game: Result<Game<Self>>, record: &mut Record)
    -> Result<()>;
}

type Game<S> = <<S as Schedule>::Settings as Settings>::Game;

/// The programs of one series.
pub struct Lineup {
    pub programs: Vec<Entrant>,
    /// What the names of its files of `--traffic` begin with.
    pub prefix: String,
}

pub struct Runner<'a> {
    flags: &'a RunFlags,
    lineups: Vec<Lineup>,
    timeouts: Timeouts,
    files: ProgramFiles,
    inputs: Vec<PathBuf>,
}

/// Where finished games go.
pub struct Record<'a> {
    lineups: &'a [Lineup],
    files: ProgramFiles,
    log: Option<Log>,
    pub progress: Progress,
}

impl Record<'_> {
    pub fn log<S: Settings>(&mut self, series: usize, settings: &S, game: &S::Game) -> Result<()> {
        let Some(log) = &mut self.log else { return Ok(()) };
        let files = self.lineups[series].programs.iter().map(|it| self.files.checksums(it));
        log.append(&LogLine::new(settings, game, files.collect()))
    }
}

impl<'a> Runner<'a> {
    /// `inputs` are the files that the command has read. No output may replace one.
    pub fn new(
        flags: &'a RunFlags,
        lineups: Vec<Lineup>,
        timeouts: Timeouts,
        inputs: impl IntoIterator<Item = PathBuf>,
    ) -> Self {
        let files = ProgramFiles::new(lineups.iter().flat_map(|it| &it.programs), &flags.writes);
        let inputs = inputs.into_iter().chain(files.paths().cloned()).collect();
        Self { flags, lineups, timeouts, files, inputs }
    }

    /// Every file that the run reads or adds to.
    pub fn files_in_use(&self) -> impl Iterator<Item = &PathBuf> {
        self.inputs.iter().chain(&self.flags.log)
    }

    /// Takes up the log, and has `play` play each missing game, given its series and number.
    pub fn run<S: Schedule>(
        self,
        schedule: &mut S,
        jobs: u16,
        play: impl Fn(usize, u32, &mut [Seat]) -> Result<Game<S>> + Sync,
    ) -> Result<()> {
        let Self { flags, ref lineups, timeouts, mut files, inputs } = self;
        let restore = |line: &str| {
            let line: LogLine<S::Settings, Game<S>> = LogLine::parse(line)?;
            let Some(series) = schedule.restore(line.settings, line.game)? else { return Ok(()) };
            let mut programs = lineups[series].programs.iter().zip(&line.files);
            programs.try_for_each(|(program, logged)| files.compare(program, logged))
        };
        let resume = |path| Log::resume(&Output::claim(path, LOG, &inputs)?, restore);
        let log = flags.log.as_deref().map(resume).transpose()?;
        let [done, total] = schedule.start()?;
        if let Some(folder) = &flags.traffic {
            fs::create_dir_all(folder)
                .with_context(|| format!("--traffic {}", folder.display()))?;
        }
        let play = |series: usize, number, seats: &mut [Seat]| {
            for (side, seat) in Side::ALL.iter().zip(&*seats) {
                let name = format!("{}game-{number}-{side}.txt", lineups[series].prefix);
                let path = flags.traffic.as_ref().map(|folder| folder.join(name));
                path.map_or(Ok(()), |path| seat.transcript.write_to(&path, &inputs))?;
            }
            let game = play(series, number, seats)?;
            seats.iter().try_for_each(|seat| seat.transcript.check_written()).map(|()| game)
        };

        let record =
            Record { lineups, files, log, progress: Progress::new(done, total, flags.quiet) };
        let shared = Mutex::new(Shared { schedule, record, error: None });
        let job = || {
            let mut next = shared.lock().unwrap().next_game();
            // Each series gets new processes, so that what a program learns is of one opponent.
            while let Some((series, _)) = next {
                let programs = lineups[series].programs.iter();
                let mut seats: Vec<_> = programs.map(|it| Seat::new(it, timeouts)).collect();
                while let Some((_, number)) = next.filter(|next| next.0 == series) {
                    let game = play(series, number, &mut seats);
                    let mut shared = shared.lock().unwrap();
                    shared.enter(series, game);
                    next = shared.next_game();
                }
            }
        };
        supervise()?;
        thread::scope(|scope| (0..jobs).for_each(|_| drop(scope.spawn(job))));
        shared.into_inner().unwrap().error.map_or(Ok(()), Err)
    }
}

/// What the jobs share. The first error ends the run.
struct Shared<'a, S> {
    schedule: &'a mut S,
    record: Record<'a>,
    error: Option<anyhow::Error>,
}

impl<S: Schedule> Shared<'_, S> {
    fn next_game(&mut self) -> Option<(usize, u32)> {
        if self.error.is_some() || interrupted() { None } else { self.schedule.next_game() }
    }

    fn enter(&mut self, series: usize, game: Result<Game<S>>) {
        // An interrupt kills the programs, so the game says nothing of them.
        if !interrupted() {
            let mut programs = self.record.lineups[series].programs.iter();
            let unchanged = programs.try_for_each(|it| self.record.files.ensure_unchanged(it));
            let entered =
                unchanged.and_then(|()| self.schedule.enter(series, game, &mut self.record));
            self.error = self.error.take().or(entered.err());
        }
    }
}
