//! `yukmok-arena shoot`: counts the shots that a program needs to sink fleets.

mod page;
mod play;
pub mod report;
mod series;
mod settings;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Args;

use self::play::ShootRun;
use self::report::conclude;
use self::series::Series;
use self::settings::{ShootSettings, Sinking};
use super::flags::BattleshipFlags;
use super::layouts;
use super::placement::Placement;
use crate::bot::game_request::Size;
use crate::tools::arena::cli::entrant_flags::TimeLimit;
use crate::tools::arena::log::checksums::ProgramFiles;
use crate::tools::arena::log::differences::ensure_same;
use crate::tools::arena::log::file::Log;
use crate::tools::arena::process::tree::supervise;
use crate::tools::matches::log_format::{LogLine, Timeouts};

#[derive(Args)]
pub struct ShootArgs {
    /// Each shooter's command, with its arguments, in quotes; all face the same layouts
    #[arg(value_name = "CMD", required = true)]
    shooters: Vec<String>,
    /// How the fleets are hidden; several habits, such as corner,cluster, take equal turns
    #[arg(long, value_enum, value_delimiter = ',', default_value = "random", ignore_case = true)]
    placement: Vec<Placement>,
    /// Let this program hide the fleets instead, and hear the shots at them
    #[arg(long, value_name = "CMD", conflicts_with = "placement")]
    hider: Option<String>,
    /// Hide the fleets of this file in turn instead: one a line, as PLACE answers
    #[arg(long, value_name = "FILE", conflicts_with_all = ["placement", "hider"])]
    layouts: Option<PathBuf>,
    /// Launch the shooter anew for each game, so that it has not seen the fleet before
    #[arg(long)]
    restart: bool,
    /// How many fleets each shooter has to sink
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Leave the first N games out of the figures
    #[arg(long, value_name = "N", default_value_t = 0)]
    warm_up: u32,
    /// Decides the layouts
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Append each game to this file, and resume from the games already in it
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Also write one self-contained page with histograms, learning curves and heat maps
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print each shooter's figures as one line of JSON
    #[arg(long)]
    json: bool,
    /// Show no progress
    #[arg(long)]
    quiet: bool,

    /// The board, as N or WxH [default: 8]
    #[arg(long, help_heading = "The game")]
    size: Option<Size>,
    #[command(flatten, next_help_heading = "The game")]
    battleship: BattleshipFlags,
    /// Seconds a shot, or `none` for no clock
    #[arg(long, value_name = "S", default_value = "none", help_heading = "The programs")]
    time: TimeLimit,
    #[command(flatten, next_help_heading = "The programs")]
    timeouts: Timeouts,
}

pub fn run(args: &ShootArgs) -> Result<ExitCode> {
    ensure!(args.warm_up < args.games, "--warm-up leaves none of the {} games", args.games);
    let terms = args.battleship.terms(args.size)?;
    let variant = terms.variant()?;
    let fleets = args.layouts.as_deref().map(|path| layouts::read(path, &variant)).transpose()?;
    let has_habits = args.hider.is_none() && fleets.is_none();
    let settings = |shooter: &String| ShootSettings {
        shooter: shooter.clone(),
        placement: if has_habits { args.placement.clone() } else { Vec::new() },
        hider: args.hider.clone(),
        layouts: fleets.as_deref().map(layouts::describe),
        terms: terms.clone(),
        games: args.games,
        warm_up: args.warm_up,
        seed: args.seed,
        time: args.time.0,
        restart: args.restart,
    };
    let mut all: Vec<Series> = Vec::new();
    for settings in args.shooters.iter().map(settings) {
        ensure!(
            all.iter().all(|series| series.settings != settings),
            "`{}` is named twice",
            settings.shooter
        );
        all.push(Series::new(settings)?);
    }
    let open = |path| -> Result<_> {
        let programs: Vec<_> = all.iter().flat_map(|series| series.settings.programs()).collect();
        let files = ProgramFiles::new(&programs);
        Ok((Log::resume(path, |line| take_logged(line, &mut all, &files))?, files))
    };
    let log = args.log.as_deref().map(open).transpose()?;
    let (fleets, timeouts, quiet) = (fleets.unwrap_or_default(), args.timeouts, args.quiet);
    let mut run = ShootRun { fleets, timeouts, quiet, log };
    supervise()?;
    all.iter_mut().try_for_each(|series| run.play(series))?;
    conclude(&all, args.html.as_deref(), args.log.as_slice(), args.json)
}

/// Hands a logged game to its shooter. A log may hold other shooters' games too.
fn take_logged(line: &str, all: &mut [Series], files: &ProgramFiles) -> Result<()> {
    let line: LogLine<ShootSettings, Sinking> = LogLine::parse(line)?;
    let series = all.iter_mut().find(|series| series.settings.shooter == line.settings.shooter);
    let Some(series) = series else { return Ok(()) };
    ensure_same(&line.settings, &series.settings)?;
    let programs = series.settings.programs();
    programs
        .iter()
        .zip(&line.files)
        .try_for_each(|(program, logged)| files.check(program, logged))?;
    series.add(&line.game)
}
