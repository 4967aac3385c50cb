//! `yukmok-train`: self-play, fitting and quantising, outside the bot's binary.
//!
//! Self-play ([`play`]) makes labelled games ([`data`]). A floating-point network ([`net`]) is fitted
//! to them and quantised, a duel tests the result, and the loop ([`run`]) repeats all that.

mod battleship;
pub mod data;
mod kinds;
mod net;
mod play;
mod run;
mod solver;
#[cfg(test)]
mod tests;
mod threads;

use std::process::ExitCode;
use std::str::FromStr;

use clap::Parser;

use self::play::{duel, proving, spsa};
use self::run::{commands, cycle};

/// Trains the evaluator of the yukmok Connect6 engine
#[derive(Parser)]
#[command(name = "yukmok-train", version)]
enum Command {
    /// Repeat self-play, fitting and a match; the same command resumes
    Loop(cycle::Args),
    /// Play games against itself, and write them with labels
    Selfplay(commands::Selfplay),
    /// Convert a corpus labelled by another model, and correct it with the solver
    Import(commands::Import),
    /// Fit weights to labelled games; the same command resumes
    Fit(commands::Fit),
    /// Play two sets of weights or of search constants against each other
    Duel(duel::Args),
    /// Tune the search's constants by games; the same command resumes
    Tune(spsa::Args),
    /// Count the wins that the engine proves in a file of positions
    Prove(proving::Args),
    /// Fit the weights by which the threat solver orders its attacks and gives up on them
    Solver(solver::Args),
    /// Fit the policy that chooses Battleship shots
    Battleship(battleship::Args),
}

/// The whole of the `yukmok-train` binary.
pub fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Loop(args) => args.threads.run(|| cycle::run(&args)),
        Command::Selfplay(command) => command.threads.run(|| command.run()),
        Command::Import(command) => command.threads.run(|| command.run()),
        Command::Fit(command) => command.threads.run(|| command.run()),
        Command::Duel(args) => args.threads.run(|| duel::run(&args)),
        Command::Tune(args) => args.threads.run(|| spsa::run(&args)),
        Command::Solver(args) => args.threads.run(|| solver::run(&args)),
        Command::Prove(args) => proving::run(&args),
        Command::Battleship(args) => battleship::run(&args),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

/// Reads a flag's value.
fn positive<T: FromStr + PartialOrd + Default>(text: &str) -> Result<T, &'static str> {
    let is_finite = text.parse::<f32>().is_ok_and(f32::is_finite);
    let number = text.parse().ok().filter(|number| is_finite && *number > T::default());
    number.ok_or("it must be a number above zero")
}
