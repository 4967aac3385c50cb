//! `yukmok-arena match`: two programs, each with flags of its own.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::Args;

use super::entrant_flags::{EntrantFlags, TimeLimit};
use super::match_flags::MatchFlags;
use super::process::tree::interrupted;
use crate::bot::dialects::Protocol;

#[derive(Args)]
pub struct MatchArgs {
    /// The program whose score is given, with its arguments, in quotes
    command_a: String,
    /// Its opponent
    command_b: String,
    #[command(flatten)]
    flags: MatchFlags,
    #[command(flatten, next_help_heading = "One program alone")]
    sides: SideFlags,
}

#[derive(Args)]
struct SideFlags {
    /// What to call A in the results [default: its command]
    #[arg(long, value_name = "NAME")]
    name_a: Option<String>,
    /// The same for B
    #[arg(long, value_name = "NAME")]
    name_b: Option<String>,
    /// --time for A
    #[arg(long, value_name = "S")]
    time_a: Option<TimeLimit>,
    /// --time for B
    #[arg(long, value_name = "S")]
    time_b: Option<TimeLimit>,
    /// --protocol for A
    #[arg(long, value_name = "NAME", value_enum, ignore_case = true)]
    protocol_a: Option<Protocol>,
    /// --protocol for B
    #[arg(long, value_name = "NAME", value_enum, ignore_case = true)]
    protocol_b: Option<Protocol>,
    /// --dir for A
    #[arg(long, value_name = "DIR")]
    dir_a: Option<PathBuf>,
    /// --dir for B
    #[arg(long, value_name = "DIR")]
    dir_b: Option<PathBuf>,
    /// --init for A
    #[arg(long, value_name = "LINE")]
    init_a: Vec<String>,
    /// --init for B
    #[arg(long, value_name = "LINE")]
    init_b: Vec<String>,
    /// --whole-seconds for A
    #[arg(long)]
    whole_seconds_a: bool,
    /// --whole-seconds for B
    #[arg(long)]
    whole_seconds_b: bool,
    /// --keep-running for A
    #[arg(long)]
    keep_running_a: bool,
    /// --keep-running for B
    #[arg(long)]
    keep_running_b: bool,
}

pub fn run(MatchArgs { command_a, command_b, flags, sides }: MatchArgs) -> Result<ExitCode> {
    let a = EntrantFlags {
        command: command_a,
        name: sides.name_a,
        time: sides.time_a,
        protocol: sides.protocol_a,
        dir: sides.dir_a,
        init: sides.init_a,
        whole_seconds: sides.whole_seconds_a,
        keep_running: sides.keep_running_a,
    };
    let b = EntrantFlags {
        command: command_b,
        name: sides.name_b,
        time: sides.time_b,
        protocol: sides.protocol_b,
        dir: sides.dir_b,
        init: sides.init_b,
        whole_seconds: sides.whole_seconds_b,
        keep_running: sides.keep_running_b,
    };
    let entrants = [a.entrant(&flags.programs)?, b.entrant(&flags.programs)?];
    let (matches, absent) = flags.play(&entrants, [([0, 1], None)])?;
    if let Some(absence) = absent.first().filter(|_| !interrupted()) {
        bail!("{absence}");
    }
    flags.conclude(&matches, &[])
}
