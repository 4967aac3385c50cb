//! `yukmok-arena`: a judge and match runner for any program that speaks a known protocol.
//!
//! The [`runner`] hands the games of some [`matches`] to a [`referee`], which talks to two
//! [`seat`]s, each a [`process`] with a clock. Every game goes to the [`scoreboard`] and into the
//! [`log`]. The [`verdict`] is a [`summary`] of each match, and [`standings`] where they share
//! programs.

mod attendance;
mod battleship;
mod check;
mod conduct;
mod contest;
mod differences;
mod entrant_flags;
mod gates;
pub mod inarow;
mod log;
mod match_command;
mod match_flags;
mod matches;
mod output;
mod overview;
mod pages;
mod process;
mod program_files;
mod progress;
mod referee;
pub mod report;
mod resume;
mod runner;
mod scoreboard;
mod seat;
mod standings;
mod summary;
mod tally;
mod tournament;
mod verdict;

use std::process::ExitCode;

use clap::Parser;

use self::process::tree::{self, supervise};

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
    Shoot(Box<battleship::shoot::ShootArgs>),
    /// List what a Connect6 bot gets wrong in the protocol's awkward cases
    Check(check::CheckArgs),
    /// Print Connect6 openings that the engine rates as even, for `match --openings FILE`
    Openings(inarow::balance::OpeningsArgs),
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
        Command::Shoot(args) => battleship::shoot::run(&args),
        Command::Check(args) => supervise(|| check::run(&args)),
        Command::Openings(args) => inarow::balance::run(&args),
        #[cfg(unix)]
        Command::Watchdog => {
            process::unix::watch();
            Ok(ExitCode::SUCCESS)
        }
    };
    if tree::interrupted() {
        return tree::INTERRUPTED_STATUS.into();
    }
    result.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}
