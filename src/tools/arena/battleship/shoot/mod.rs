//! `yukmok-arena shoot`: counts the shots that a program needs to sink fleets.

mod page;
mod report;
mod series;
mod settings;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, anyhow, ensure};
use clap::Args;

use self::report::conclude;
pub use self::report::{report, wrote};
use self::series::Series;
use self::settings::{ShootSettings, Sinking};
use super::exchange;
use super::flags::BattleshipFlags;
use super::placement::Placement;
use crate::battleship::Placer;
use crate::battleship::rules::Target;
use crate::bot::game_request::Size;
use crate::tools::arena::differences::differences;
use crate::tools::arena::log::Log;
use crate::tools::arena::process::tree::interrupted;
use crate::tools::arena::progress::Progress;
use crate::tools::arena::seat::Seat;
use crate::tools::arena_log::{Entrant, Fault, LogLine, TimeLimit, Timeouts};

/// Without a terminal, a run says this many times how far it has come.
const PROGRESS_LINES: u32 = 10;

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
    let settings = |shooter: &String| ShootSettings {
        shooter: shooter.clone(),
        placement: if args.hider.is_some() { Vec::new() } else { args.placement.clone() },
        hider: args.hider.clone(),
        terms: terms.clone(),
        games: args.games,
        warm_up: args.warm_up,
        seed: args.seed,
        time: args.time.0,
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
    let resume = |path| Log::resume(path, |lines| take_logged(lines, &mut all));
    let mut log = args.log.as_deref().map(resume).transpose()?.map(|(log, ())| log);
    for series in &mut all {
        play(series, args, log.as_mut())?;
    }
    conclude(&all, args.html.as_deref(), args.log.as_slice(), args.json)
}

/// Hands each logged game to its shooter. A log may hold other shooters' games too.
fn take_logged(lines: Vec<LogLine<ShootSettings, Sinking>>, all: &mut [Series]) -> Result<()> {
    for LogLine { settings, game, .. } in lines {
        if let Some(series) =
            all.iter_mut().find(|series| series.settings.shooter == settings.shooter)
        {
            let differences = differences(&settings, &series.settings);
            ensure!(differences.is_empty(), "it has other settings: {}", differences.join("; "));
            series.add(&game)?;
        }
    }
    Ok(())
}

/// Plays the games that `series` lacks. A fault ends the run: there is nobody to lose to.
fn play(series: &mut Series, args: &ShootArgs, mut log: Option<&mut Log>) -> Result<()> {
    let settings = series.settings.clone();
    let placer = Placer::new(&settings.terms.variant()?)?;
    let entrant = |command: &String| Entrant {
        command: command.clone(),
        time: args.time.0,
        ..Entrant::default()
    };
    let (shooter, hider) = (entrant(&settings.shooter), settings.hider.as_ref().map(entrant));
    let mut shooter = Seat::new(&shooter, args.timeouts);
    let mut hider = hider.as_ref().map(|hider| Seat::new(hider, args.timeouts));
    let progress = Progress::new(series.played(), settings.games as usize, args.quiet);
    for number in 1..=settings.games {
        if series.has(number) {
            continue;
        }
        let sinking = sink(&settings, &placer, number, &mut shooter, hider.as_mut());
        if interrupted() {
            break;
        }
        let sinking = sinking?;
        log.as_mut().map(|log| log.append(&settings, &sinking)).transpose()?;
        series.add(&sinking)?;
        if number % settings.games.div_ceil(PROGRESS_LINES) == 0 {
            progress
                .advance(&format!("{}: game {number}", settings.shooter), series.running_mean());
        } else {
            progress.advance_silently();
        }
    }
    Ok(())
}

fn sink(
    settings: &ShootSettings,
    placer: &Placer,
    number: u32,
    shooter: &mut Seat,
    mut hider: Option<&mut Seat>,
) -> Result<Sinking> {
    fn fatal_on_fault<T>(
        seat: &mut Seat,
        number: u32,
        act: impl FnOnce(&mut Seat) -> Result<T, Fault>,
    ) -> Result<T> {
        seat.launch()?;
        let label = seat.entrant.label();
        act(seat).map_err(|fault| anyhow!("`{label}` in game {number}, {}", seat.dismiss(fault)))
    }
    let variant = placer.variant();
    let fleet = match &mut hider {
        Some(hider) => fatal_on_fault(hider, number, |hider| {
            exchange::start(hider, variant)?;
            exchange::ask_fleet(hider, variant)
        })?,
        None => settings.placement_of(number).layout(placer, settings.seed, number)?,
    };
    let mut target = Target::new(variant, fleet);
    fatal_on_fault(shooter, number, |shooter| exchange::start(shooter, variant))?;
    while !target.chart().is_cleared() {
        let shot = fatal_on_fault(shooter, number, |shooter| {
            exchange::shoot(shooter, &mut target, &settings.terms)
        })?;
        if let Some(hider) = &mut hider {
            fatal_on_fault(hider, number, |hider| exchange::report_shot(hider, shot))?;
        }
    }
    fatal_on_fault(shooter, number, |shooter| exchange::finish(shooter, &target, &settings.terms))?;
    let micros = shooter.take_turn_times().iter().map(|time| time.as_micros() as u64).sum();
    Ok(Sinking { number, target: exchange::logged(&target), micros })
}
