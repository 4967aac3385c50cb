//! The run of one match, or of a tournament's matches in their order, several games at a time.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::thread;

use anyhow::{Context, Result, bail, ensure};

use super::attendance::Attendance;
use super::progress::Progress;
use super::runner::Runner;
use crate::tools::arena::games::referee::{Referee, play_game};
use crate::tools::arena::log::ensure_same;
use crate::tools::arena::process::seat::Seat;
use crate::tools::arena::results::score::Match;
use crate::tools::matches::log_format::{MatchSettings, PlayedGame};

/// Knows which games are played, and hands out the others.
#[derive(Default)]
pub struct Schedule {
    pub matches: Vec<Match>,
    pub attendance: Attendance,
    /// The index of each open match, with the numbers of its games that are yet to be handed out.
    upcoming: VecDeque<(usize, Box<dyn Iterator<Item = u32> + Send>)>,
}

impl Schedule {
    /// Takes up the runner's log. With `extend`, that may be of fewer games or pairings than `all`.
    pub fn resume(all: &[MatchSettings], runner: &mut Runner, extend: bool) -> Result<Self> {
        let matches = all.iter().cloned().map(Match::new).collect();
        let upcoming = all.iter().map(|it| (it.index(), Box::new(it.game_numbers()) as Box<_>));
        let mut schedule = Self { matches, upcoming: upcoming.collect(), ..Self::default() };
        // A log that was extended before holds several sizes, and the greatest counts.
        let mut logged_size = None;
        runner.resume(|logged: MatchSettings, game| {
            logged_size = logged_size.max(Some(size(&logged)));
            schedule.restore(&logged, game).map(|()| vec![logged.a, logged.b])
        })?;
        let [games, pairings] = size(&all[0]);
        let [old_games, old_pairings] = logged_size.unwrap_or([games, pairings]);
        let fits = |old, new| old == new || extend && old < new;
        let hint = if old_games < games { "; --extend allows that" } else { "" };
        let cause = if !fits(old_games, games) {
            format!("--games was {old_games}, and is now {games}{hint}")
        } else if !fits(old_pairings, pairings) {
            other_pairings(old_pairings, pairings)
        } else {
            return Ok(schedule);
        };
        bail!("the log has other settings: {cause}")
    }

    fn restore(&mut self, logged: &MatchSettings, game: PlayedGame) -> Result<()> {
        let index = logged.index();
        match (size(logged)[1], size(&self.matches[0].settings)[1]) {
            (0, 1..) => bail!("it is the log of a match, not of a tournament"),
            (1.., 0) => bail!("it is the log of a tournament, not of a match"),
            (old, new) => {
                ensure!(old <= new && index < self.matches.len(), other_pairings(old, new))
            }
        }
        let played = &mut self.matches[index];
        let MatchSettings { games, pairing, .. } = played.settings;
        let same =
            ensure_same(&MatchSettings { games, pairing, ..logged.clone() }, &played.settings);
        if pairing.is_some() { same.with_context(|| played.settings.title()) } else { same }?;
        self.attendance.note(&played.settings, &game);
        played.add(game);
        played.restored = played.games.len();
        Ok(())
    }

    /// Plays the missing games. The first error, or an interrupt, ends the run.
    pub fn run(&mut self, runner: &Runner, referee: &dyn Referee, jobs: u16) -> Result<()> {
        let total = self.matches.iter().map(|it| it.settings.game_numbers().count()).sum();
        let progress = runner.start(self.matches.iter().map(|it| it.restored).sum(), total)?;
        let schedule = Mutex::new(self);
        let job = || {
            let ended = work(&schedule, runner, referee, &progress);
            ended.inspect_err(|_| schedule.lock().unwrap().upcoming.clear())
        };
        thread::scope(|scope| {
            let jobs = Vec::from_iter((0..jobs).map(|_| scope.spawn(job)));
            jobs.into_iter().try_for_each(|job| job.join().unwrap())
        })
    }

    /// The index of a match, and the number of a game in it.
    fn next_game(&mut self) -> Option<(usize, u32)> {
        loop {
            // A program that seems absent may still play in another job, so its matches stay open.
            let is_due =
                |it: &(usize, _)| self.attendance.are_present(&self.matches[it.0].settings);
            let place = self.upcoming.iter().position(is_due)?;
            let (index, numbers) = &mut self.upcoming[place];
            let played = &self.matches[*index];
            let missing = numbers.find(|&number| played.game(number).is_none());
            match missing.filter(|_| played.score.accepted().is_none()) {
                Some(number) => return Some((*index, number)),
                None => self.upcoming.remove(place),
            };
        }
    }
}

/// One job, which plays games until none is left.
fn work(
    schedule: &Mutex<&mut Schedule>,
    runner: &Runner,
    referee: &dyn Referee,
    progress: &Progress,
) -> Result<()> {
    let mut next = schedule.lock().unwrap().next_game();
    while let Some((index, _)) = next {
        // Each match gets new processes, so that what a program learns is of one opponent.
        let settings = &schedule.lock().unwrap().matches[index].settings.clone();
        let mut seats = [&settings.a, &settings.b].map(|it| Seat::new(it, settings.timeouts));
        let pairing =
            settings.pairing.map_or(String::new(), |it| format!("pairing-{}-", it.number));
        while let Some((_, number)) = next.filter(|next| next.0 == index) {
            let play = |seats: &mut [Seat]| play_game(referee, settings, number, seats);
            let game = runner.play(&format!("{pairing}game-{number}"), &mut seats, play)?;
            let Some(game) = game else { return Ok(()) };
            let mut schedule = schedule.lock().unwrap();
            for (index, game) in schedule.attendance.admit(settings, game) {
                let played = &mut schedule.matches[index];
                let MatchSettings { a, b, .. } = &played.settings;
                runner.log(&played.settings, &game, &[a.clone(), b.clone()])?;
                played.add(game);
                progress.show_last_game(played);
            }
            next = schedule.next_game();
        }
    }
    Ok(())
}

/// The games of a match, and the pairings of its tournament.
fn size(settings: &MatchSettings) -> [u32; 2] {
    [settings.games, settings.pairing.map_or(0, |pairing| pairing.of)]
}

fn other_pairings(old: u32, new: u32) -> String {
    format!("there were {old} pairings, and are now {new}; --extend allows new entrants at the end")
}
