//! The schedule of one match, or of a tournament's matches in their order.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};

use super::attendance::Attendance;
use super::runner::{Record, Schedule};
use crate::tools::arena::games::referee::CannotPlay;
use crate::tools::arena::log::resume::ensure_same;
use crate::tools::arena::results::score::Match;
use crate::tools::matches::log_format::{MatchSettings, PlayedGame};

#[derive(Default)]
pub struct MatchSchedule {
    pub matches: Vec<Match>,
    pub attendance: Attendance,
    /// Whether the log may be of fewer games or pairings than this run.
    extend: bool,
    /// The match and number of each game in the log.
    logged: HashSet<(usize, u32)>,
    /// The greatest [`size`] in the log. One that was extended before holds several.
    logged_size: Option<[u32; 2]>,
    /// For each match, the numbers of the games that have not been handed out.
    numbers: Vec<Box<dyn Iterator<Item = u32> + Send>>,
    /// The matches before this one have no game left to hand out.
    first_open: usize,
}

/// The games of a match, and the pairings of its tournament.
fn size(settings: &MatchSettings) -> [u32; 2] {
    [settings.games, settings.pairing.map_or(0, |pairing| pairing.of)]
}

fn other_pairings(old: u32, new: u32) -> String {
    format!("there were {old} pairings, and are now {new}; --extend allows new entrants at the end")
}

impl MatchSchedule {
    pub fn new(all: &[MatchSettings], extend: bool) -> Self {
        let matches = all.iter().cloned().map(Match::new).collect();
        let numbers = all.iter().map(|it| Box::new(it.game_numbers()) as Box<_>).collect();
        Self { matches, numbers, extend, ..Self::default() }
    }
}

impl Schedule for MatchSchedule {
    type Settings = MatchSettings;

    fn restore(&mut self, logged: MatchSettings, game: PlayedGame) -> Result<Option<usize>> {
        let index = logged.index();
        self.logged_size = self.logged_size.max(Some(size(&logged)));
        match (size(&logged)[1], size(&self.matches[0].settings)[1]) {
            (0, 1..) => bail!("it is the log of a match, not of a tournament"),
            (1.., 0) => bail!("it is the log of a tournament, not of a match"),
            (old, new) => {
                ensure!(old <= new && index < self.matches.len(), other_pairings(old, new))
            }
        }
        let played = &mut self.matches[index];
        let MatchSettings { games, pairing, .. } = played.settings;
        let same = ensure_same(&MatchSettings { games, pairing, ..logged }, &played.settings);
        if pairing.is_some() { same.with_context(|| played.settings.title()) } else { same }?;
        if self.logged.insert((index, game.number)) {
            self.attendance.note(&played.settings, &game);
            played.add(game);
            played.restored += 1;
        }
        Ok(Some(index))
    }

    fn start(&mut self) -> Result<[usize; 2]> {
        let [games, pairings] = size(&self.matches[0].settings);
        let [old_games, old_pairings] = self.logged_size.unwrap_or([games, pairings]);
        let fits = |old, new| old == new || self.extend && old < new;
        let hint = if old_games < games { "; --extend allows that" } else { "" };
        let cause = "the log has other settings";
        ensure!(
            fits(old_games, games),
            "{cause}: --games was {old_games}, and is now {games}{hint}"
        );
        ensure!(
            fits(old_pairings, pairings),
            "{cause}: {}",
            other_pairings(old_pairings, pairings)
        );
        Ok([
            self.logged.len(),
            self.matches.iter().map(|it| it.settings.game_numbers().count()).sum(),
        ])
    }

    fn next_game(&mut self) -> Option<(usize, u32)> {
        (self.first_open..self.matches.len()).find_map(|index| {
            let Match { settings, score, .. } = &self.matches[index];
            self.attendance.are_present(settings).then_some(())?;
            let missing = self.numbers[index].find(|&it| !self.logged.contains(&(index, it)));
            let number = missing.filter(|_| score.accepted().is_none());
            self.first_open += usize::from(number.is_none() && index == self.first_open);
            Some((index, number?))
        })
    }

    fn enter(&mut self, index: usize, game: Result<PlayedGame>, record: &mut Record) -> Result<()> {
        let settings = &self.matches[index].settings;
        let game = match game {
            Ok(game) => game,
            Err(error) => {
                let CannotPlay { side, cause } = error.downcast()?;
                self.attendance.rule_out(settings, side, cause);
                return Ok(());
            }
        };
        for (index, game) in self.attendance.admit(settings, game) {
            let played = &mut self.matches[index];
            record.log(index, &played.settings, &game)?;
            played.add(game);
            record.progress.show_last_game(played);
        }
        Ok(())
    }
}
