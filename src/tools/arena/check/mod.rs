//! `yukmok-arena check`: puts a Connect6 bot through the protocol's awkward cases.

mod cases;
mod trial;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Args;

use self::cases::{CASES, Case};
use self::trial::{Finding, Trial};
use super::output::{counted, print};
use super::process::seat::Seat;
use super::process::tree::{interrupted, supervise};
use crate::inarow::drawing::draw;
use crate::inarow::notation::Notation;
use crate::inarow::rules::{Game, RuleSet};
use crate::tools::matches::log_format::{Entrant, FaultKind, Seconds, Timeouts};

/// The limit announced where time is not at issue, so that a bot which heeds it is checked quickly.
const BRISK: f64 = 1.0;
const SILENCE_HINT: &str = "\n  A reply that stays in a buffer is silence: end it with a line break, and flush stdout \
    (fflush(stdout) in C, print(..., flush=True) in Python).";

#[derive(Args)]
pub struct CheckArgs {
    /// The program with its arguments, in quotes
    command: String,
    /// The rules that it plays by: 2017, 2017-strict, 2018 or standard
    #[arg(long, default_value = "2017")]
    rules: RuleSet,
    /// Seconds allowed for a turn, outside the cases on short limits
    #[arg(long, value_name = "S", default_value = "7")]
    time: Seconds,
    /// Seconds to launch, and to answer each command that asks for no turn
    #[arg(long, value_name = "S", default_value = "30")]
    launch_time: Seconds,
    /// The folder that it runs in, and that its command starts from
    #[arg(long)]
    dir: Option<PathBuf>,
    /// It reads LimitTime as a whole number: leave out the case of a decimal limit
    #[arg(long)]
    whole_seconds: bool,
}

pub fn run(args: &CheckArgs) -> Result<ExitCode> {
    supervise()?;
    let (mut tried, mut failed) = (0, 0);
    let is_fair =
        |case: &&Case| !args.whole_seconds || case.limit.is_none_or(|it| it.fract() == 0.0);
    for case in CASES.iter().filter(is_fair) {
        let Case { name, demand, .. } = case;
        let (finding, game) = try_case(case, args)?;
        ensure!(!interrupted(), "interrupted");
        tried += 1;
        print(match finding {
            Finding::Passed => format!("ok    {name}"),
            Finding::NotReached => format!("skip  {name}: its play avoided the case"),
            Finding::Note(note) => format!("note  {name}: {note}"),
            Finding::Wrong(cause) => {
                failed += 1;
                format!("FAIL  {name}: {demand}\n  {cause}{}", position(&game))
            }
        })?;
        if (tried, failed) == (1, 1) {
            print("The other cases depend on this one.")?;
            break;
        }
    }
    print(format!("{failed} of {} failed", counted(tried, "case")))?;
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Each case gets a fresh process, so that one failure does not cause the next.
fn try_case(case: &Case, args: &CheckArgs) -> Result<(Finding, Game)> {
    let allowed = case.limit.unwrap_or(args.time.0);
    let announced = allowed.min(BRISK);
    let entrant = Entrant {
        command: args.command.clone(),
        dir: args.dir.clone(),
        time: Some(Seconds(announced)),
        ..Entrant::default()
    };
    let grace = (1000.0 * (allowed - announced)).round() as u32;
    let timeouts = Timeouts { launch_time: args.launch_time, hang_time: args.time, grace };
    let mut seat = Seat::new(&entrant, timeouts);
    seat.launch()?;
    let mut trial = Trial::new(&mut seat, args.rules);
    let finding = (case.run)(&mut trial).unwrap_or_else(|fault| {
        let hint = if fault.kind == FaultKind::Hang { SILENCE_HINT } else { "" };
        Finding::Wrong(format!("{}{hint}", trial.seat.dismiss(fault)))
    });
    Ok((finding, trial.game))
}

/// The board that the bot was asked about, unless it is empty.
fn position(game: &Game) -> String {
    if game.board().empty() == game.variant().cells() {
        return String::new();
    }
    draw(game, Notation::Numbers).lines().map(|line| format!("\n    {line}")).collect()
}
