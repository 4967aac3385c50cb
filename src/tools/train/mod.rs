//! `yukmok-train`: self-play, fitting and quantising, outside the bot's binary.
//!
//! [`selfplay`] and [`corpus`] make labelled games ([`data`]). [`fit`] trains a floating-point
//! [`model`] on them and quantises it, a [`duel`] tests the result, and [`cycle`] repeats all that.

mod adam;
mod backprop;
mod battleship;
mod commands;
pub mod corpus;
mod correction;
mod curve;
mod cycle;
pub mod data;
mod duel;
mod fit;
mod linear;
mod model;
mod optimiser;
mod parallel;
mod selfplay;
mod starts;
#[cfg(test)]
mod tests;

use std::process::ExitCode;

use clap::Parser;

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
    /// Fit the policy that chooses Battleship shots
    Battleship(battleship::Args),
}

/// The whole of the `yukmok-train` binary.
pub fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Loop(args) => cycle::run(&args),
        Command::Selfplay(command) => command.run(),
        Command::Import(command) => command.run(),
        Command::Fit(command) => command.run(),
        Command::Battleship(args) => battleship::run(&args),
    };
    result.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
