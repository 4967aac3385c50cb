//! Has a shooter sink fleets. A fault ends the run: there is nobody to lose to.

use anyhow::{Result, anyhow};

use super::series::Series;
use super::settings::{ShootSettings, Sinking};
use crate::battleship::Placer;
use crate::battleship::rules::{Fleet, Target};
use crate::tools::arena::games::battleship::exchange;
use crate::tools::arena::log::checksums::ProgramFiles;
use crate::tools::arena::log::file::Log;
use crate::tools::arena::process::seat::Seat;
use crate::tools::arena::process::tree::interrupted;
use crate::tools::arena::run::progress::Progress;
use crate::tools::matches::log_format::{Fault, LogLine, Timeouts};

/// Without a terminal, a run says this many times how far it has come.
const PROGRESS_LINES: u32 = 10;

/// What all the shooters of a run share.
pub struct ShootRun {
    /// The layouts of a file, if there is one.
    pub fleets: Vec<Fleet>,
    pub timeouts: Timeouts,
    pub quiet: bool,
    pub log: Option<(Log, ProgramFiles)>,
}

impl ShootRun {
    /// Plays the games that `series` lacks.
    pub fn play(&mut self, series: &mut Series) -> Result<()> {
        let settings = series.settings.clone();
        let (placer, programs) = (Placer::new(&series.variant)?, settings.programs());
        let mut shooter = Seat::new(&programs[0], self.timeouts);
        let mut hider = programs.get(1).map(|hider| Seat::new(hider, self.timeouts));
        let progress = Progress::new(series.played(), settings.games as usize, self.quiet);
        for number in 1..=settings.games {
            if series.has(number) {
                continue;
            }
            let sinking = self.sink(&settings, &placer, number, &mut shooter, hider.as_mut());
            if interrupted() {
                break;
            }
            let sinking = sinking?;
            if let Some((log, files)) = &mut self.log {
                let checksums = programs.iter().map(|program| files.checksums(program)).collect();
                log.append(&LogLine::new(&settings, &sinking, checksums))?;
            }
            series.add(&sinking)?;
            if number % settings.games.div_ceil(PROGRESS_LINES) == 0 {
                progress.advance(
                    &format!("{}: game {number}", settings.shooter),
                    series.running_mean(),
                );
            } else {
                progress.advance_silently();
            }
        }
        Ok(())
    }

    fn sink(
        &self,
        settings: &ShootSettings,
        placer: &Placer,
        number: u32,
        shooter: &mut Seat,
        mut hider: Option<&mut Seat>,
    ) -> Result<Sinking> {
        let (variant, terms) = (placer.variant(), &settings.terms);
        let fleet = match (&mut hider, &self.fleets[..]) {
            (Some(hider), _) => or_stop(hider, number, |hider| {
                exchange::start(hider, variant)?;
                exchange::ask_fleet(hider, variant)
            })?,
            (None, []) => settings.placement_of(number).layout(placer, settings.seed, number)?,
            (None, fleets) => fleets[(number as usize - 1) % fleets.len()].clone(),
        };
        let mut target = Target::new(variant, fleet);
        or_stop(shooter, number, |it| exchange::start(it, variant))?;
        while !target.chart().is_cleared() {
            let shot = or_stop(shooter, number, |it| exchange::shoot(it, &mut target, terms))?;
            if let Some(hider) = &mut hider {
                or_stop(hider, number, |it| exchange::report_shot(it, shot))?;
            }
        }
        or_stop(shooter, number, |it| exchange::finish(it, &target, terms))?;
        if settings.restart {
            shooter.quit();
        }
        let micros = shooter.take_turn_times().iter().map(|time| time.as_micros() as u64).sum();
        Ok(Sinking { number, target: exchange::logged(&target), micros })
    }
}

/// Lets a program `act` in game `number`, and turns its fault into an error that names it.
fn or_stop<T>(
    seat: &mut Seat,
    number: u32,
    act: impl FnOnce(&mut Seat) -> Result<T, Fault>,
) -> Result<T> {
    seat.launch()?;
    let label = seat.entrant.label();
    act(seat).map_err(|fault| anyhow!("`{label}` in game {number}, {}", seat.dismiss(fault)))
}
