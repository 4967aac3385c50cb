//! What every run of games needs: its log, its files of traffic, and a watch on the programs' files.

use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Context, Result};
use clap::Args;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::progress::Progress;
use crate::os::interrupt;
use crate::os::output::Output;
use crate::tools::arena::log::checksums::ProgramFiles;
use crate::tools::arena::log::file::{LOG, Log};
use crate::tools::arena::process::seat::Seat;
use crate::tools::arena::process::signals::supervise;
use crate::tools::matches::log_format::{Entrant, LogLine, Side};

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

/// The jobs of a run share it.
pub struct Runner<'a> {
    flags: &'a RunFlags,
    /// The files that the command reads. No output may replace one.
    inputs: Vec<PathBuf>,
    files: Mutex<ProgramFiles>,
    log: Option<Mutex<Log>>,
}

impl<'a> Runner<'a> {
    pub fn new(flags: &'a RunFlags, programs: &[Entrant], mut inputs: Vec<PathBuf>) -> Self {
        let files = ProgramFiles::new(programs, &flags.writes);
        inputs.extend(files.paths().cloned());
        Self { flags, inputs, files: Mutex::new(files), log: None }
    }

    /// Every file that the run reads or adds to.
    pub fn files_in_use(&self) -> impl Iterator<Item = &PathBuf> {
        self.inputs.iter().chain(&self.flags.log)
    }

    /// Hands each game of the log to `restore`, which gives the programs of this run that played it.
    pub fn resume<S: DeserializeOwned, G: DeserializeOwned>(
        &mut self,
        mut restore: impl FnMut(S, G) -> Result<Vec<Entrant>>,
    ) -> Result<()> {
        let Some(path) = &self.flags.log else { return Ok(()) };
        let files = self.files.get_mut().unwrap();
        let log = Log::resume(&Output::claim(path, LOG, &self.inputs)?, |line| {
            let line = LogLine::parse(line)?;
            let programs = restore(line.settings, line.game)?;
            programs.iter().zip(&line.files).try_for_each(|(it, logged)| files.compare(it, logged))
        })?;
        self.log = Some(Mutex::new(log));
        Ok(())
    }

    /// Prepares for the first game. `done` of the `total` games are in the log.
    pub fn start(&self, done: usize, total: usize) -> Result<Progress> {
        if let Some(folder) = &self.flags.traffic {
            fs::create_dir_all(folder)
                .with_context(|| format!("--traffic {}", folder.display()))?;
        }
        supervise()?;
        Ok(Progress::new(done, total, self.flags.quiet))
    }

    /// Lets `play` play one game, whose files of traffic begin with `name`. Gives `None` if the run
    /// was interrupted, since a game that was under way then says nothing of its programs.
    pub fn play<G>(
        &self,
        name: &str,
        seats: &mut [Seat],
        play: impl FnOnce(&mut [Seat]) -> Result<G>,
    ) -> Result<Option<G>> {
        if let Some(folder) = &self.flags.traffic {
            for (side, seat) in Side::ALL.iter().zip(&*seats) {
                seat.transcript
                    .write_to(&folder.join(format!("{name}-{side}.txt")), &self.inputs)?;
            }
        }
        let game = play(seats);
        if interrupt::is_raised() {
            return Ok(None);
        }
        for seat in seats {
            self.files.lock().unwrap().ensure_unchanged(seat.entrant)?;
            seat.transcript.check_written()?;
        }
        game.map(Some)
    }

    pub fn log(
        &self,
        settings: impl Serialize,
        game: impl Serialize,
        programs: &[Entrant],
    ) -> Result<()> {
        let Some(log) = &self.log else { return Ok(()) };
        let files = programs.iter().map(|it| self.files.lock().unwrap().checksums(it)).collect();
        log.lock().unwrap().append(&LogLine::new(settings, game, files))
    }
}
