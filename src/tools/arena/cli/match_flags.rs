//! The flags that `match` and `tournament` share, and the way from them to an exit status.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use clap::Args;

use super::entrant_flags::EntrantFlags;
use crate::bot::dialects::Protocol;
use crate::bot::game_request::{GameKind, GameRequest, Size};
use crate::os::interrupt;
use crate::tools::arena::games::battleship::referee::{BattleshipFlags, BattleshipReferee};
use crate::tools::arena::games::inarow::referee::{InarowFlags, InarowReferee};
use crate::tools::arena::games::referee::Referee;
use crate::tools::arena::process::running::words;
use crate::tools::arena::results::gates::Gates;
use crate::tools::arena::results::report::{ReportFlags, Reporter};
use crate::tools::arena::run::matches::Schedule;
use crate::tools::arena::run::runner::{RunFlags, Runner};
use crate::tools::matches::log_format::{
    Entrant, GameTerms, MatchSettings, Pairing, Shard, Timeouts,
};
use crate::tools::matches::stats::{EloModel, Sprt};

#[derive(Args)]
pub struct MatchFlags {
    /// How many games a match has: an even number, as they come in pairs [default: 100, or 20000 with --sprt]
    #[arg(long, value_name = "N", value_parser = even_number)]
    games: Option<u32>,
    /// Decides the blocks and openings
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Stop once it is clear whether A is ELO0 or ELO1 stronger; the error rates are 0.05
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// What the bounds of --sprt measure
    #[arg(long, value_name = "MODEL", default_value = "logistic")]
    #[arg(requires = "sprt", ignore_case = true)]
    sprt_model: EloModel,
    /// Play only part I of N, counted from 1; `report` merges the parts' logs
    #[arg(long, value_name = "I/N", conflicts_with = "sprt")]
    shard: Option<Shard>,
    /// Games to play at the same time
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: u16,
    #[command(flatten)]
    run: RunFlags,
    /// Allow more --games than the log has, or more entrants at the end of a tournament's list
    #[arg(long, requires = "log")]
    extend: bool,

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
    pub programs: EntrantFlags,
    #[command(flatten)]
    timeouts: Timeouts,
    /// Launch the programs anew for each game
    #[arg(long)]
    restart: bool,

    #[command(flatten, next_help_heading = "The result")]
    report: ReportFlags,
    #[command(flatten)]
    gates: Gates,
    /// Let a gate count the games that were in the log before this run
    #[arg(long, requires = "log")]
    trust_log: bool,
}

impl MatchFlags {
    /// Plays a match for each of `pairings`, which name two entrants by their indices, and reports
    /// the results. `listed_in` is the file that the entrants came from.
    pub fn play(
        &self,
        entrants: &[Entrant],
        pairings: impl Iterator<Item = ([usize; 2], Option<Pairing>)>,
        listed_in: Option<PathBuf>,
    ) -> Result<ExitCode> {
        ensure!(self.sprt.is_some() || !self.gates.require_h1, "--require-h1 needs --sprt");
        let referee = self.referee(entrants)?;
        let &Self { seed, shard, restart, timeouts, .. } = self;
        let sprt = self.sprt.map(|sprt| sprt.in_model(self.sprt_model)).transpose()?;
        let games = self.games.unwrap_or(if sprt.is_some() { 20_000 } else { 100 });
        let settings = |(indices, pairing): ([usize; 2], _)| {
            let (terms, [a, b]) = (referee.terms(), indices.map(|it| entrants[it].clone()));
            MatchSettings { terms, a, b, games, seed, shard, pairing, sprt, restart, timeouts }
        };
        let all: Vec<_> = pairings.map(settings).collect();
        let openings = self.inarow.openings.iter().map(PathBuf::from).filter(|it| it.is_file());
        let mut runner = Runner::new(&self.run, entrants, openings.chain(listed_in).collect());
        let reporter = Reporter::new(&self.report, runner.files_in_use())?;
        warn_of_whole_seconds(&all[0].terms, entrants);
        let mut schedule = Schedule::resume(&all, &mut runner, self.extend)?;
        schedule.run(&runner, &*referee, self.jobs)?;

        let (mut matches, absent) = (schedule.matches, schedule.attendance.into_absences());
        if let Some(absence) =
            absent.first().filter(|_| all[0].pairing.is_none() && !interrupt::is_raised())
        {
            bail!("{absence}");
        }
        absent.iter().for_each(|absence| eprintln!("warning: {absence}"));
        let is_present = |entrant: &Entrant| absent.iter().all(|it| it.name != entrant.label());
        matches.retain(|it| {
            !it.games.is_empty() || is_present(&it.settings.a) && is_present(&it.settings.b)
        });
        ensure!(!matches.is_empty(), "no two of the programs could play each other");
        if self.trust_log {
            matches.iter_mut().for_each(|it| it.restored = 0);
        }
        reporter.matches(&matches, &absent, &self.gates)
    }

    fn referee(&self, entrants: &[Entrant]) -> Result<Box<dyn Referee>> {
        let Self { game, size, ref inarow, ref battleship, seed, .. } = *self;
        let protocols = Vec::from_iter(entrants.iter().map(|entrant| entrant.protocol));
        Ok(match game {
            GameKind::Battleship => {
                let is_plain = *inarow == InarowFlags::default();
                ensure!(is_plain, "battleship takes no --rules, --k, --blocks or --openings");
                let is_spoken = protocols.iter().all(|&it| it == Protocol::Contest);
                ensure!(is_spoken, "only the contest protocol knows Battleship");
                Box::new(BattleshipReferee::new(size, battleship)?)
            }
            GameKind::Connect6 | GameKind::TicTacToe => {
                let is_plain = *battleship == BattleshipFlags::default();
                ensure!(
                    is_plain,
                    "--fleet, --touch, --no-lengths and --reveal need --game battleship"
                );
                let game = GameRequest { size, ..GameRequest::of(game) };
                Box::new(InarowReferee::new(game, inarow, &protocols, seed)?)
            }
        })
    }
}

/// A bot that is built on the contest's skeleton reads `LimitTime 0.9` as 0, and takes no limit for
/// 0 too. It plays only Connect6 on 19×19 and knows no `SETUP`, so other matches need no warning.
fn warn_of_whole_seconds(terms: &GameTerms, entrants: &[Entrant]) {
    if !matches!(terms, GameTerms::Connect6(it) if it.size == "19x19" && it.openings == "none") {
        return;
    }
    let is_ours = |word: &String| Path::new(word).file_stem() == Some("yukmok".as_ref());
    let misread = entrants.iter().find(|it| {
        let shares = it.game_time.map(|time| time.0 / 20.0);
        let limit = it.time.map(|time| time.0).into_iter().chain(shares).reduce(f64::min);
        it.protocol == Protocol::Contest
            && !it.whole_seconds
            && limit.is_none_or(|limit| limit.floor() < 0.9 * limit)
            && !words(&it.command).unwrap_or_default().iter().any(is_ours)
    });
    if let Some(entrant) = misread {
        eprintln!(
            "warning: if `{}` is built on the contest's skeleton, it reads whole seconds only and \
             will use too little time; see --whole-seconds",
            entrant.label()
        );
    }
}

fn even_number(text: &str) -> Result<u32> {
    let games: u32 = text.parse()?;
    ensure!(games > 0 && games.is_multiple_of(2), "games come in pairs: give 2, 4, 6, …");
    Ok(games)
}
