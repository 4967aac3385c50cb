//! The run of `shoot`: each shooter's games, in their order.
//!
//! A program may learn from game to game, and a new process has not seen the logged games. So an
//! unfinished series is played again from its first game, and must repeat what the log holds.

use anyhow::{Result, ensure};

use super::runner::Runner;
use crate::tools::arena::games::battleship::shoot::{ShootSettings, Sinking};
use crate::tools::arena::log::ensure_same;
use crate::tools::arena::process::seat::Seat;
use crate::tools::arena::results::shots::Shooter;
use crate::tools::matches::log_format::Timeouts;

/// Without a terminal, a run says this many times for each shooter how far it has come.
const PROGRESS_LINES: u32 = 10;

/// Gives each of the `shooters` its games: those in the log, and then those that `play` plays.
pub fn run(
    mut runner: Runner,
    shooters: &mut [Shooter],
    timeouts: Timeouts,
    play: impl Fn(&ShootSettings, u32, &mut [Seat]) -> Result<Sinking>,
) -> Result<()> {
    runner.resume(|logged: ShootSettings, game| {
        // A log may hold other shooters' games too.
        let own = shooters.iter_mut().find(|it| it.settings.shooter == logged.shooter);
        let Some(shooter) = own else { return Ok(Vec::new()) };
        ensure_same(&logged, &shooter.settings)?;
        shooter.add(game).map(|()| logged.programs())
    })?;
    let done = shooters.iter().map(|it| it.games.len()).sum();
    let progress =
        runner.start(done, shooters.iter().map(|it| it.settings.games as usize).sum())?;
    for (place, shooter) in (1..).zip(shooters) {
        let settings = &shooter.settings.clone();
        let (programs, &ShootSettings { games, restart, .. }) = (settings.programs(), settings);
        let mut seats = Vec::from_iter(programs.iter().map(|it| Seat::new(it, timeouts)));
        let can_skip = shooter.games.len() >= games as usize || restart && settings.hider.is_none();
        for number in 1..=games {
            let logged = shooter.games.get(&number);
            if logged.is_some() && can_skip {
                continue;
            }
            let name = format!("shooter-{place}-game-{number}");
            let game = runner.play(&name, &mut seats, |seats| play(settings, number, seats))?;
            let (Some(game), name) = (game, &settings.shooter) else { return Ok(()) };
            if let Some(logged) = logged {
                ensure!(
                    logged.target == game.target,
                    "cannot resume `{name}`: game {number} went differently from the log's, so \
                     the rest would not continue the same run; use a new --log"
                );
                continue;
            }
            runner.log(settings, &game, &programs)?;
            shooter.add(game)?;
            let is_shown = number.is_multiple_of(games.div_ceil(PROGRESS_LINES));
            let mean =
                || shooter.summary().map_or("warming up".into(), |it| format!("{} shots", it.mean));
            progress.advance(is_shown.then(|| (format!("{name}: game {number}"), mean())));
        }
    }
    Ok(())
}
