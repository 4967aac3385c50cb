//! Plays the games that a match still lacks, several at a time.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Mutex;
use std::thread;

use anyhow::{Result, ensure};
use clap::Args;

use super::differences::differences;
use super::log::Log;
use super::process::tree::interrupted;
use super::progress::Progress;
use super::referee::{self, Referee};
use super::seat::Seat;
use super::tally::Tally;
use crate::tools::arena_log::{LogLine, MatchSettings, PlayedGame, Side};

/// How one run goes about a match. These may change when it is resumed.
#[derive(Args)]
pub struct RunOptions {
    /// Games to play at the same time
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: u16,
    /// Append each game to this file, and resume from the games already in it
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Let --games differ from the log's, to make a match longer
    #[arg(long, requires = "log")]
    extend: bool,
    /// Show no progress
    #[arg(long)]
    quiet: bool,
}

/// What the jobs share.
struct Scoreboard<'a> {
    settings: &'a MatchSettings,
    unplayed: Box<dyn Iterator<Item = u32> + Send>,
    games: Vec<PlayedGame>,
    tally: Tally,
    log: Option<Log>,
    progress: Progress,
    error: Option<anyhow::Error>,
}

/// Every game of the match in the order that they ended, those from the log included.
pub fn run(
    settings: &MatchSettings,
    referee: &dyn Referee,
    options: &RunOptions,
) -> Result<Vec<PlayedGame>> {
    let scoreboard = Mutex::new(Scoreboard::open(settings, options)?);
    let job = || {
        let mut seats = Side::ALL.map(|side| Seat::new(settings.entrant(side), settings.timeouts));
        let next_game = || scoreboard.lock().unwrap().next_game();
        while let Some(number) = next_game() {
            let result = referee::play_game(referee, settings, number, &mut seats);
            scoreboard.lock().unwrap().enter(result);
        }
    };
    thread::scope(|scope| (0..options.jobs).for_each(|_| drop(scope.spawn(job))));
    let Scoreboard { games, error, .. } = scoreboard.into_inner().unwrap();
    error.map_or(Ok(games), Err)
}

impl<'a> Scoreboard<'a> {
    fn open(settings: &'a MatchSettings, options: &RunOptions) -> Result<Self> {
        let accept = |lines| logged_games(lines, settings, options.extend);
        let resumed = options.log.as_deref().map(|path| Log::resume(path, accept));
        let (log, games) = resumed.transpose()?.unzip();
        let games = games.unwrap_or_default();
        let played: HashSet<u32> = games.iter().map(|game| game.number).collect();
        Ok(Self {
            settings,
            unplayed: Box::new(settings.game_numbers().filter(move |game| !played.contains(game))),
            tally: Tally::of(&games, settings.sprt),
            progress: Progress::new(games.len(), settings.game_numbers().count(), options.quiet),
            games,
            log,
            error: None,
        })
    }

    fn next_game(&mut self) -> Option<u32> {
        let stopped = self.tally.is_decided() || self.error.is_some() || interrupted();
        if stopped { None } else { self.unplayed.next() }
    }

    fn enter(&mut self, result: Result<PlayedGame>) {
        if !interrupted()
            && let Err(error) = result.and_then(|game| self.add(game))
        {
            self.error.get_or_insert(error);
        }
    }

    fn add(&mut self, game: PlayedGame) -> Result<()> {
        if let Some(log) = &mut self.log {
            log.append(self.settings, &game)?;
        }
        self.tally.add(&game);
        let number = game.number;
        self.progress.advance(&format!("Game {number}: {game}"), self.tally.to_string());
        for side in Side::ALL {
            if let Some(fault) = game.fault_of(side) {
                self.progress.detail(&format!("  {side} in game {number}, {fault}"));
            }
        }
        self.games.push(game);
        Ok(())
    }
}

fn logged_games(
    lines: Vec<LogLine<MatchSettings, PlayedGame>>,
    settings: &MatchSettings,
    extend: bool,
) -> Result<Vec<PlayedGame>> {
    // A log that was extended before holds several lengths; the greatest is the one in force.
    let longest = lines.iter().map(|line| line.settings.games).max().unwrap_or(settings.games);
    let length = if extend { longest.max(settings.games) } else { longest };
    let (mut numbers, mut games) = (HashSet::new(), Vec::new());
    for LogLine { settings: logged, game, .. } in lines {
        let logged = MatchSettings { games: length, ..logged };
        ensure!(
            logged == *settings,
            "it has other settings: {}",
            differences(&logged, settings).join("; ")
        );
        if numbers.insert(game.number) {
            games.push(game);
        }
    }
    Ok(games)
}
