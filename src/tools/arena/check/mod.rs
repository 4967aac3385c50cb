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
use super::process::tree::interrupted;
use super::seat::Seat;
use crate::inarow::rules::RuleSet;
use crate::tools::arena_log::{Entrant, Fault, Seconds, Timeouts};

/// The limit announced where time is not at issue, so that a bot which heeds it is checked quickly.
const BRISK: f64 = 1.0;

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
}

pub fn run(args: &CheckArgs) -> Result<ExitCode> {
    let (mut tried, mut failed) = (0, 0);
    for case in &CASES {
        let Case { name, demand, .. } = case;
        let finding = try_case(case, args)?;
        ensure!(!interrupted(), "interrupted");
        tried += 1;
        match &finding {
            Ok(Finding::Passed) => print(format!("ok    {name}"))?,
            Ok(Finding::NotReached) => print(format!("skip  {name}: its play avoided the case"))?,
            Ok(Finding::Wrong(cause)) => print(format!("FAIL  {name}: {demand}\n  {cause}"))?,
            Err(fault) => print(format!("FAIL  {name}: {demand}\n  {fault}"))?,
        }
        failed += u64::from(matches!(finding, Ok(Finding::Wrong(_)) | Err(_)));
        if (tried, failed) == (1, 1) {
            print("The other cases depend on this one.")?;
            break;
        }
    }
    print(format!("{failed} of {} failed", counted(tried, "case")))?;
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Each case gets a fresh process, so that one failure does not cause the next.
fn try_case(case: &Case, args: &CheckArgs) -> Result<Result<Finding, Fault>> {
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
    let finding = (case.run)(&mut Trial::new(&mut seat, args.rules));
    Ok(finding.map_err(|fault| seat.dismiss(fault)))
}
