//! `yukmok-arena match`: from the flags to the settings, and from the games to an exit status.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Args;

use super::battleship::duel::DuelReferee;
use super::battleship::flags::BattleshipFlags;
use super::inarow::referee::InarowReferee;
use super::inarow::starts::InarowFlags;
use super::referee::Referee;
use super::runner::{self, RunOptions};
use super::summary::Summary;
use super::verdict::Gates;
use crate::bot::game_request::{GameKind, Size};
use crate::tools::arena_log::{Entrant, MatchSettings, Protocol, Shard, TimeLimit, Timeouts};
use crate::tools::stats::Sprt;

#[derive(Args)]
pub struct MatchArgs {
    /// The program whose score is given, with its arguments, in quotes
    command_a: String,
    /// Its opponent
    command_b: String,
    /// How many games: an even number, as they come in pairs [default: 100, or 20000 with --sprt]
    #[arg(long, value_name = "N", value_parser = even_number)]
    games: Option<u32>,
    /// Decides the blocks and openings
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Stop once it is clear whether A is ELO0 or ELO1 stronger; the error rates are 0.05
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Play only part I of N, counted from 1; `report` merges the parts' logs
    #[arg(long, value_name = "I/N", conflicts_with = "sprt")]
    shard: Option<Shard>,
    #[command(flatten)]
    run: RunOptions,

    /// connect6, tictactoe or battleship
    #[arg(long, default_value = "connect6", help_heading = "The game")]
    game: GameKind,
    /// The board, as N or WxH [default: the game's own]
    #[arg(long, help_heading = "The game")]
    size: Option<Size>,
    #[command(flatten, next_help_heading = "The game")]
    inarow: InarowFlags,
    #[command(flatten)]
    battleship: BattleshipFlags,
    #[command(flatten, next_help_heading = "The programs")]
    sides: SideFlags,
    #[command(flatten)]
    timeouts: Timeouts,
    /// Launch both programs anew for each game
    #[arg(long)]
    restart: bool,

    #[command(flatten, next_help_heading = "The result")]
    gates: Gates,
}

#[derive(Args)]
struct SideFlags {
    /// Seconds a turn for both programs, or `none` for no clock
    #[arg(long, value_name = "S", default_value = "1")]
    time: TimeLimit,
    /// The same for A alone
    #[arg(long, value_name = "S")]
    time_a: Option<TimeLimit>,
    /// The same for B alone
    #[arg(long, value_name = "S")]
    time_b: Option<TimeLimit>,
    /// The protocol that A speaks
    #[arg(long, value_name = "NAME", value_enum, default_value_t, ignore_case = true)]
    protocol_a: Protocol,
    /// The same for B
    #[arg(long, value_name = "NAME", value_enum, default_value_t, ignore_case = true)]
    protocol_b: Protocol,
    /// The folder that A runs in, and that its command starts from
    #[arg(long, value_name = "DIR")]
    dir_a: Option<PathBuf>,
    /// The same for B
    #[arg(long, value_name = "DIR")]
    dir_b: Option<PathBuf>,
    /// A line to send to A after each launch, such as "depth 4"; may be repeated
    #[arg(long, value_name = "LINE")]
    init_a: Vec<String>,
    /// The same for B
    #[arg(long, value_name = "LINE")]
    init_b: Vec<String>,
    /// What to call A in the results [default: its command]
    #[arg(long, value_name = "NAME")]
    name_a: Option<String>,
    /// The same for B
    #[arg(long, value_name = "NAME")]
    name_b: Option<String>,
}

pub fn run(args: MatchArgs) -> Result<ExitCode> {
    let (a, b) = args.sides.entrants(args.command_a, args.command_b);
    let referee: Box<dyn Referee> = if args.game == GameKind::Battleship {
        let is_plain = args.inarow == InarowFlags::default();
        ensure!(is_plain, "battleship takes no --rules, --k, --blocks or --openings");
        Box::new(DuelReferee::new(args.size, &args.battleship, [&a, &b])?)
    } else {
        let is_plain = args.battleship == BattleshipFlags::default();
        ensure!(is_plain, "--fleet, --touch, --no-lengths and --reveal need --game battleship");
        Box::new(InarowReferee::new(args.game, args.size, &args.inarow, [&a, &b], args.seed)?)
    };
    let MatchArgs { seed, shard, sprt, restart, timeouts, .. } = args;
    let games = args.games.unwrap_or(if sprt.is_some() { 20_000 } else { 100 });
    let settings =
        MatchSettings { terms: referee.terms(), a, b, games, seed, shard, sprt, restart, timeouts };
    let played = runner::run(&settings, &*referee, &args.run)?;
    args.gates.conclude(&[Summary::new(&settings, &played)])
}

impl SideFlags {
    fn entrants(self, command_a: String, command_b: String) -> (Entrant, Entrant) {
        let a = Entrant {
            command: command_a,
            name: self.name_a,
            dir: self.dir_a,
            protocol: self.protocol_a,
            init: self.init_a,
            time: self.time_a.unwrap_or(self.time).0,
            whole_seconds: false,
        };
        let b = Entrant {
            command: command_b,
            name: self.name_b,
            dir: self.dir_b,
            protocol: self.protocol_b,
            init: self.init_b,
            time: self.time_b.unwrap_or(self.time).0,
            whole_seconds: false,
        };
        (a, b)
    }
}

fn even_number(text: &str) -> Result<u32> {
    let games: u32 = text.parse()?;
    ensure!(games > 0 && games.is_multiple_of(2), "games come in pairs: give 2, 4, 6, …");
    Ok(games)
}
