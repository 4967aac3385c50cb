//! The schedule of `shoot`: each shooter's games, in their order.
//!
//! A program may learn from game to game, and a new process has not seen the logged games. So an
//! unfinished series is played again from its first game, and must repeat what the log holds.

use anyhow::{Result, ensure};

use super::runner::{Record, Schedule};
use crate::tools::arena::games::battleship::shoot::{ShootSettings, Sinking};
use crate::tools::arena::log::resume::ensure_same;
use crate::tools::arena::results::shots::Shooter;

/// Without a terminal, a run says this many times for each shooter how far it has come.
const PROGRESS_LINES: u32 = 10;

pub struct ShootSchedule {
    pub shooters: Vec<Shooter>,
    /// The shooter and the number of the game that was handed out last.
    pub last: (usize, u32),
}

impl Schedule for ShootSchedule {
    type Settings = ShootSettings;

    /// A log may hold other shooters' games too.
    fn restore(&mut self, logged: ShootSettings, game: Sinking) -> Result<Option<usize>> {
        let index = self.shooters.iter().position(|it| it.settings.shooter == logged.shooter);
        if let Some(shooter) = index.map(|index| &mut self.shooters[index]) {
            ensure_same(&logged, &shooter.settings)?;
            shooter.add(game)?;
        }
        Ok(index)
    }

    fn start(&mut self) -> Result<[usize; 2]> {
        let done = self.shooters.iter().map(|it| it.games.len()).sum();
        Ok([done, self.shooters.iter().map(|it| it.settings.games as usize).sum()])
    }

    fn next_game(&mut self) -> Option<(usize, u32)> {
        let (mut index, mut after) = self.last;
        loop {
            let Shooter { settings, games, .. } = self.shooters.get(index)?;
            let is_finished = games.len() >= settings.games as usize;
            let can_skip = is_finished || settings.restart && settings.hider.is_none();
            let is_due = |number: &u32| !(can_skip && games.contains_key(number));
            if let Some(number) = (after..settings.games).map(|it| it + 1).find(is_due) {
                self.last = (index, number);
                return Some(self.last);
            }
            (index, after) = (index + 1, 0);
        }
    }

    fn enter(&mut self, index: usize, game: Result<Sinking>, record: &mut Record) -> Result<()> {
        let (shooter, game) = (&mut self.shooters[index], game?);
        let (name, number) = (shooter.settings.shooter.clone(), game.number);
        if let Some(logged) = shooter.games.get(&number) {
            ensure!(
                logged.target == game.target,
                "cannot resume `{name}`: game {number} went differently from the log's, so the \
                 rest would not continue the same run; use a new --log"
            );
            return Ok(());
        }
        record.log(index, &shooter.settings, &game)?;
        shooter.add(game)?;
        let is_shown = number.is_multiple_of(shooter.settings.games.div_ceil(PROGRESS_LINES));
        let mean =
            || shooter.summary().map_or("warming up".into(), |it| format!("{} shots", it.mean));
        record.progress.advance(is_shown.then(|| (format!("{name}: game {number}"), mean())));
        Ok(())
    }
}
