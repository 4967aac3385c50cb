//! `yukmok-arena check`: puts a Connect6 bot through the protocol's awkward cases.

mod cases;
mod trial;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Args;

use self::cases::{CASES, Case};
use self::trial::{Finding, Trial};
use super::games::inarow::referee::variant_for;
use super::output::print;
use super::process::seat::Seat;
use super::process::signals::supervise;
use crate::bot::dialects::Protocol;
use crate::bot::game_request::{GameKind, GameRequest};
use crate::inarow::drawing::draw;
use crate::inarow::notation::Notation;
use crate::inarow::rules::{Game, RuleSet, Variant};
use crate::os::interrupt;
use crate::tools::matches::log_format::{Entrant, FaultKind, Seconds, Timeouts};
use crate::tools::wording::counted;

/// The seconds that a bot is told it has. It may take up to `--time`, but most finish sooner this way.
const ANNOUNCED_LIMIT: f64 = 1.0;
const SILENCE_HINT: &str = "\n  A reply that stays in a buffer is silence: end it with a line break, and flush stdout \
    (fflush(stdout) in C, print(..., flush=True) in Python).";

#[derive(Args)]
pub struct CheckArgs {
    /// The program with its arguments, in quotes
    command: String,
    /// The protocol that it speaks
    #[arg(long, value_name = "NAME", default_value = "contest", ignore_case = true)]
    protocol: Protocol,
    /// The rules that it plays by: 2017, 2017-strict, 2018 or standard [default: 2017, or standard
    /// with any protocol but the contest's]
    #[arg(long)]
    rules: Option<RuleSet>,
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
    /// A line to send after each launch, such as "depth 4"; may be repeated
    #[arg(long, value_name = "LINE")]
    init: Vec<String>,
    /// Let a Botzone bot ask to stay for its next turn
    #[arg(long)]
    keep_running: bool,
}

pub fn run(args: &CheckArgs) -> Result<ExitCode> {
    let request = GameRequest { rules: args.rules, ..GameRequest::of(GameKind::Connect6) };
    let variant = variant_for(request, &[args.protocol], false)?;
    ensure!(args.protocol != Protocol::Gtp || args.time.0 >= 1.0, "GTP takes whole seconds only");
    supervise()?;
    let (mut tried, mut failed) = (0, 0);
    let is_fair =
        |case: &&Case| !args.whole_seconds || case.limit.is_none_or(|it| it.fract() == 0.0);
    for case in CASES.iter().filter(is_fair).filter(|case| case.protocols.contains(&args.protocol))
    {
        let passed = try_case(case, args, variant)?;
        (tried, failed) = (tried + 1, failed + usize::from(!passed));
        if (tried, failed) == (1, 1) {
            print("The other cases depend on this one.")?;
            break;
        }
    }
    print(format!("{failed} of {} failed", counted(tried, "case")))?;
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Prints how a case went, and gives `false` if it failed. Each case gets a fresh process, so that
/// one failure does not cause the next.
fn try_case(case: &Case, args: &CheckArgs, variant: Variant) -> Result<bool> {
    let allowed = case.limit.unwrap_or(args.time.0);
    let announced = allowed.min(ANNOUNCED_LIMIT);
    let entrant = Entrant {
        command: args.command.clone(),
        dir: args.dir.clone(),
        time: Some(Seconds(announced)),
        protocol: args.protocol,
        init: args.init.clone(),
        keep_running: args.keep_running,
        ..Entrant::default()
    };
    let grace = (1000.0 * (allowed - announced)).round() as u32;
    let timeouts = Timeouts { launch_time: args.launch_time, hang_time: args.time, grace };
    let mut trial = Trial { seat: Seat::new(&entrant, timeouts), game: Game::new(variant) };
    trial.seat.launch()?;
    let (checked, Case { name, demand, .. }) = ((case.run)(&mut trial), case);
    ensure!(!interrupt::is_raised(), "interrupted");
    let cause = match checked {
        Ok(()) => return print(format!("ok    {name}")).map(|()| true),
        Err(Finding::NotReached) => {
            return print(format!("skip  {name}: its play avoided the case")).map(|()| true);
        }
        Err(Finding::Note(note)) => return print(format!("note  {name}: {note}")).map(|()| true),
        Err(Finding::Wrong(cause)) => cause,
        Err(Finding::Fault(fault)) => {
            let hint = if fault.kind == FaultKind::Hang { SILENCE_HINT } else { "" };
            format!("{}{hint}", trial.seat.dismiss(fault))
        }
    };
    print(format!("FAIL  {name}: {demand}\n  {cause}{}", position(&trial.game))).map(|()| false)
}

/// The board that the bot was asked about, unless it is empty.
fn position(game: &Game) -> String {
    if game.board().empty() == game.variant().cells() {
        return String::new();
    }
    draw(game, Notation::Numbers).lines().map(|line| format!("\n    {line}")).collect()
}
