//! What the jobs of a run share: the games still to play, and those that have ended.

use std::collections::HashSet;

use anyhow::Result;

use super::attendance::{Absence, Attendance};
use super::progress::Progress;
use crate::tools::arena::games::referee::CannotPlay;
use crate::tools::arena::log::checksums::ProgramFiles;
use crate::tools::arena::log::file::Log;
use crate::tools::arena::process::tree::interrupted;
use crate::tools::arena::results::matches::Match;
use crate::tools::arena::results::score::Tally;
use crate::tools::matches::log_format::{LogLine, MatchSettings, PlayedGame, Side};

pub struct Scoreboard {
    matches: Vec<Match>,
    /// For each match, its score and the numbers of its games that have not begun.
    running: Vec<(Tally, Box<dyn Iterator<Item = u32> + Send>)>,
    /// The matches before this place have no game left to begin.
    first_open: usize,
    attendance: Attendance,
    log: Option<(Log, ProgramFiles)>,
    progress: Progress,
    error: Option<anyhow::Error>,
}

impl Scoreboard {
    pub fn new(matches: Vec<Match>, log: Option<(Log, ProgramFiles)>, quiet: bool) -> Self {
        let (mut attendance, mut running) = (Attendance::default(), Vec::new());
        for it in &matches {
            it.games.iter().for_each(|game| _ = attendance.note(&it.settings, game));
            let played: HashSet<u32> = it.games.iter().map(|game| game.number).collect();
            let unplayed = it.settings.game_numbers().filter(move |game| !played.contains(game));
            running.push((it.tally(), Box::new(unplayed) as Box<_>));
        }
        let done = matches.iter().map(|it| it.games.len()).sum();
        let total = matches.iter().map(|it| it.settings.game_numbers().count()).sum();
        let progress = Progress::new(done, total, quiet);
        Self { matches, running, first_open: 0, attendance, log, progress, error: None }
    }

    /// The place of a match, and the number of a game in it.
    pub fn next_game(&mut self) -> Option<(usize, u32)> {
        if self.error.is_some() || interrupted() {
            return None;
        }
        (self.first_open..self.matches.len()).find_map(|place| {
            self.attendance.are_present(&self.matches[place].settings).then_some(())?;
            let (tally, unplayed) = &mut self.running[place];
            let number = unplayed.next().filter(|_| !tally.is_decided());
            self.first_open += usize::from(number.is_none() && place == self.first_open);
            Some((place, number?))
        })
    }

    pub fn enter(&mut self, settings: &MatchSettings, result: Result<PlayedGame>) {
        if interrupted() {
            return;
        }
        let entered = match result.map_err(anyhow::Error::downcast) {
            Ok(game) => {
                let counted = self.attendance.admit(settings, game);
                counted.into_iter().try_for_each(|(place, game)| self.add(place, game))
            }
            Err(Ok(CannotPlay { side, cause })) => {
                self.attendance.rule_out(settings, side, cause);
                Ok(())
            }
            Err(Err(error)) => Err(error),
        };
        self.error = self.error.take().or(entered.err());
    }

    /// The matches, with their games in the order that they ended.
    pub fn finish(self) -> Result<(Vec<Match>, Vec<Absence>)> {
        self.error.map_or(Ok((self.matches, self.attendance.into_absences())), Err)
    }

    fn add(&mut self, place: usize, game: PlayedGame) -> Result<()> {
        let (Match { settings, games, .. }, (tally, _)) =
            (&mut self.matches[place], &mut self.running[place]);
        if let Some((log, files)) = &mut self.log {
            let checksums = Side::ALL.map(|side| files.checksums(settings.entrant(side)));
            log.append(&LogLine::new(&*settings, &game, checksums.into()))?;
        }
        tally.add(&game);
        let number = game.number;
        let (title, score) = match settings.pairing {
            Some(_) => (format!("{}, game", settings.title()), tally.results.to_string()),
            None => ("Game".to_owned(), tally.to_string()),
        };
        self.progress.advance(&format!("{title} {number}: {game}"), score);
        if let Some((fault, winner)) = game.fault.as_ref().zip(game.winner) {
            self.progress.detail(&format!("  {} in game {number}, {fault}", !winner));
        }
        games.push(game);
        Ok(())
    }
}
