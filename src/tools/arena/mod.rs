//! `yukmok-arena`: a judge and match runner for any program that speaks a known protocol.
//!
//! The [`runner`] hands a match's games to a [`referee`], which talks to two [`seat`]s, each a
//! [`process`] with a clock. Every game goes into the [`log`], and the games add up to a
//! [`summary`].

mod battleship;
mod check;
mod differences;
pub mod inarow;
mod log;
mod match_command;
mod output;
mod process;
mod progress;
mod referee;
pub mod report;
mod runner;
mod seat;
mod summary;
mod tally;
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
        Command::Match(args) => supervise(|| match_command::run(*args)),
        Command::Report(args) => report::run(&args),
        Command::Shoot(args) => supervise(|| battleship::shoot::run(&args)),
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
