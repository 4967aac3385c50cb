//! Plays the games that some matches still lack, several at a time.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread;

use anyhow::{Context, Result};
use clap::Args;

use super::attendance::Absence;
use super::schedule::Scoreboard;
use crate::tools::arena::games::referee::{self, Referee};
use crate::tools::arena::log::checksums::ProgramFiles;
use crate::tools::arena::log::resume::resume;
use crate::tools::arena::process::seat::Seat;
use crate::tools::arena::process::tree::supervise;
use crate::tools::arena::results::matches::Match;
use crate::tools::matches::log_format::{MatchSettings, PlayedGame, Side};

/// How one run goes about a match. These may change when it is resumed.
#[derive(Args)]
pub struct RunOptions {
    /// Games to play at the same time
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: u16,
    /// Append each game to this file, and resume from the games already in it
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
    /// Allow more --games than the log has, or more entrants at the end of a tournament's list
    #[arg(long, requires = "log")]
    extend: bool,
    /// Keep all that each program hears and writes, stderr too, in a file for each game and side
    #[arg(long, value_name = "DIR")]
    traffic: Option<PathBuf>,
    /// Show no progress
    #[arg(long)]
    quiet: bool,
}

/// Plays one match, or a tournament's pairings in their order. The games of the log are included.
pub fn run(
    all: &[MatchSettings],
    referee: &dyn Referee,
    options: &RunOptions,
) -> Result<(Vec<Match>, Vec<Absence>)> {
    let mut matches: Vec<Match> = all.iter().cloned().map(Match::new).collect();
    let open = |path| -> Result<_> {
        let files = ProgramFiles::new(all.iter().flat_map(|it| [&it.a, &it.b]));
        Ok((resume(path, &mut matches, &files, options.extend)?, files))
    };
    let log = options.log.as_deref().map(open).transpose()?;
    let traffic = options.traffic.as_deref();
    if let Some(folder) = traffic {
        fs::create_dir_all(folder).with_context(|| format!("--traffic {}", folder.display()))?;
    }
    let scoreboard = Mutex::new(Scoreboard::new(matches, log, options.quiet));
    let next_game = || scoreboard.lock().unwrap().next_game();
    let job = || {
        let mut next = next_game();
        // Each pairing gets new processes, so that what a program learns is of one opponent.
        while let Some((place, _)) = next {
            let settings = &all[place];
            let mut seats =
                Side::ALL.map(|side| Seat::new(settings.entrant(side), settings.timeouts));
            while let Some((_, number)) = next.filter(|next| next.0 == place) {
                let result = play(referee, settings, number, &mut seats, traffic);
                scoreboard.lock().unwrap().enter(settings, result);
                next = next_game();
            }
        }
    };
    supervise()?;
    thread::scope(|scope| (0..options.jobs).for_each(|_| drop(scope.spawn(job))));
    scoreboard.into_inner().unwrap().finish()
}

fn play(
    referee: &dyn Referee,
    settings: &MatchSettings,
    number: u32,
    seats: &mut [Seat; 2],
    traffic: Option<&Path>,
) -> Result<PlayedGame> {
    if let Some(folder) = traffic {
        let pairing =
            settings.pairing.map_or(String::new(), |it| format!("pairing-{}-", it.number));
        for (side, seat) in Side::ALL.iter().zip(&*seats) {
            seat.transcript.write_to(&folder.join(format!("{pairing}game-{number}-{side}.txt")))?;
        }
    }
    let game = referee::play_game(referee, settings, number, seats)?;
    seats.iter().try_for_each(|seat| seat.transcript.check_written())?;
    Ok(game)
}
