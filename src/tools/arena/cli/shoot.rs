//! `yukmok-arena shoot`: counts the shots that a program needs to sink fleets.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Args;

use super::entrant_flags::TimeLimit;
use crate::bot::game_request::Size;
use crate::tools::arena::games::battleship::placement::{
    Placement, describe_layouts, read_layouts,
};
use crate::tools::arena::games::battleship::referee::{BattleshipFlags, BattleshipReferee};
use crate::tools::arena::games::battleship::shoot::ShootSettings;
use crate::tools::arena::results::report::{ReportFlags, Reporter};
use crate::tools::arena::results::shots::Shooter;
use crate::tools::arena::run::runner::{RunFlags, Runner};
use crate::tools::arena::run::shooting;
use crate::tools::matches::log_format::Timeouts;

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
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    report: ReportFlags,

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
    let referee = BattleshipReferee::new(args.size, &args.battleship)?;
    let variant = referee.placer.variant();
    let fleets = args.layouts.as_deref().map(|path| read_layouts(path, variant)).transpose()?;
    let has_habits = args.hider.is_none() && fleets.is_none();
    let settings = |shooter: &String| ShootSettings {
        shooter: shooter.clone(),
        placement: if has_habits { args.placement.clone() } else { Vec::new() },
        hider: args.hider.clone(),
        layouts: fleets.as_deref().map(describe_layouts),
        terms: referee.terms.clone(),
        games: args.games,
        warm_up: args.warm_up,
        seed: args.seed,
        time: args.time.0,
        restart: args.restart,
    };
    let all: Vec<_> = args.shooters.iter().map(settings).collect();
    for (index, it) in all.iter().enumerate() {
        ensure!(!all[..index].contains(it), "`{}` is named twice", it.shooter);
    }
    let programs = Vec::from_iter(all.iter().flat_map(ShootSettings::programs));
    let runner = Runner::new(&args.run, &programs, Vec::from_iter(args.layouts.clone()));
    let reporter = Reporter::new(&args.report, runner.files_in_use())?;
    let mut shooters = all.into_iter().map(Shooter::new).collect::<Result<Vec<_>>>()?;
    shooting::run(runner, &mut shooters, args.timeouts, |settings, number, seats| {
        settings.play(&referee, fleets.as_deref().unwrap_or_default(), number, seats)
    })?;
    reporter.shooters(&shooters)
}
