//! `yukmok-arena`: a judge and match runner for any program that speaks a known protocol.
//!
//! A command of [`cli`] starts a [`run`], which hands each game to a referee of [`games`]. The
//! referee talks to each program's [`process`]. Every finished game goes into the [`log`], and at
//! the end the [`results`] are printed. [`check`] plays test positions against a single program.

mod check;
pub mod cli;
pub mod games;
mod log;
mod output;
mod process;
mod results;
mod run;

use std::process::ExitCode;

use clap::Parser;

use self::cli::{match_command, openings, report, shoot, tournament};
use crate::os::interrupt;

/// A judge and match runner for Connect6 and other contest bots
#[derive(Parser)]
#[command(name = "yukmok-arena", version)]
enum Command {
    /// Play two programs against each other, and say which is stronger
    Match(Box<match_command::MatchArgs>),
    /// Play a round robin or a gauntlet, and rate all its programs on one scale
    Tournament(Box<tournament::TournamentArgs>),
    /// Merge logs, sum them up, and write a page on which the games can be replayed
    Report(report::ReportArgs),
    /// Count the shots that programs need to sink Battleship fleets
    Shoot(Box<shoot::ShootArgs>),
    /// List what a Connect6 bot gets wrong in the protocol's awkward cases
    Check(check::CheckArgs),
    /// Print Connect6 openings that the engine rates as even, for `match --openings FILE`
    Openings(openings::OpeningsArgs),
    /// Kills the programs of an arena that was itself killed
    #[cfg(unix)]
    #[command(hide = true)]
    Watchdog,
}

/// The whole of the `yukmok-arena` binary.
pub fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Match(args) => match_command::run(*args),
        Command::Tournament(args) => tournament::run(&args),
        Command::Report(args) => report::run(&args),
        Command::Shoot(args) => shoot::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Openings(args) => openings::run(&args),
        #[cfg(unix)]
        Command::Watchdog => {
            process::watchdog::watch();
            Ok(ExitCode::SUCCESS)
        }
    };
    if interrupt::is_raised() {
        return interrupt::STATUS.into();
    }
    result.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}
