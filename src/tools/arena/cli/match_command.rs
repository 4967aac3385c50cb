//! `yukmok-arena match`: two programs, each with flags of its own.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;

use super::entrant_flags::{EntrantFlags, TimeLimit};
use super::match_flags::MatchFlags;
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
    a: FlagsOfA,
    #[command(flatten, next_help_heading = "One program alone")]
    b: FlagsOfB,
}

/// Declares the flags of [`EntrantFlags`] again for one side, such as `--time-a` for `--time`.
macro_rules! side_flags {
    ($name:ident, $side:literal, $suffix:literal) => {
        side_flags! { $name, $side, $suffix,
            time: Option<TimeLimit>, "time" (value_name = "S");
            game_time: Option<TimeLimit>, "game-time" (value_name = "S");
            protocol: Option<Protocol>, "protocol" (value_name = "NAME", ignore_case = true, hide_possible_values = true);
            dir: Option<PathBuf>, "dir" (value_name = "DIR");
            init: Vec<String>, "init" (value_name = "LINE");
            whole_seconds: bool, "whole-seconds" ();
            keep_running: bool, "keep-running" ();
        }
    };
    ($name:ident, $side:literal, $suffix:literal,
     $($field:ident: $type:ident $(<$item:ty>)?, $flag:literal ($($more:tt)*);)*) => {
        #[derive(Args)]
        struct $name {
            #[arg(id = concat!("name", $suffix), long = concat!("name", $suffix), value_name = "NAME")]
            #[arg(help = concat!("What to call ", $side, " in the results [default: its command]"))]
            name: Option<String>,
            $(#[arg(id = concat!($flag, $suffix), long = concat!($flag, $suffix), help = concat!("--", $flag, " for ", $side), $($more)*)]
            $field: $type $(<$item>)?,)*
        }

        impl $name {
            fn with(self, command: String) -> EntrantFlags {
                EntrantFlags { command, name: self.name, $($field: self.$field,)* }
            }
        }
    };
}

side_flags!(FlagsOfA, "A", "-a");
side_flags!(FlagsOfB, "B", "-b");

pub fn run(MatchArgs { command_a, command_b, flags, a, b }: MatchArgs) -> Result<ExitCode> {
    let [a, b] = [a.with(command_a), b.with(command_b)];
    let entrants = [a.entrant(&flags.programs)?, b.entrant(&flags.programs)?];
    flags.play(&entrants, [([0, 1], None)].into_iter(), None)
}
