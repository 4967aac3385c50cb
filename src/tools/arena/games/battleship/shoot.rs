//! A game of `shoot`, in which one program sinks a fleet, and what the log holds of it.

use anyhow::{Result, anyhow};
use serde::{Deserialize, Serialize};

use super::placement::Placement;
use super::referee::{BattleshipReferee, logged};
use crate::battleship::rules::{Fleet, Target};
use crate::tools::arena::process::seat::Seat;
use crate::tools::matches::log_format::{BattleshipTerms, Entrant, Fault, Seconds, ShotFleet};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct ShootSettings {
    pub shooter: String,
    /// Empty if there is a hider, or a file of layouts.
    pub placement: Vec<Placement>,
    pub hider: Option<String>,
    /// The count and checksum of the layouts in a file.
    pub layouts: Option<String>,
    #[serde(flatten)]
    pub terms: BattleshipTerms,
    pub games: u32,
    pub warm_up: u32,
    pub seed: u64,
    pub time: Option<Seconds>,
    #[serde(default)]
    pub restart: bool,
}

/// One fleet sunk.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Sinking {
    /// From 1.
    pub number: u32,
    #[serde(flatten)]
    pub target: ShotFleet,
    /// The time that the shooter took over all its shots.
    pub micros: u64,
}

impl Sinking {
    pub fn shots(&self) -> u32 {
        self.target.shots.split_whitespace().count() as u32
    }
}

impl ShootSettings {
    /// The shooter, and the hider if there is one.
    pub fn programs(&self) -> Vec<Entrant> {
        let entrant = |command: &String| Entrant {
            command: command.clone(),
            time: self.time,
            ..Entrant::default()
        };
        [&self.shooter].into_iter().chain(&self.hider).map(entrant).collect()
    }

    /// Who or what hides the fleets.
    pub fn opponent(&self) -> String {
        let habits: Vec<String> = self.placement.iter().map(Placement::to_string).collect();
        let listed = self.layouts.as_ref().map(|layouts| format!("layouts, {layouts}"));
        self.hider.clone().or(listed).unwrap_or(format!("{} placement", habits.join(", then ")))
    }

    /// Plays game `number`. The `layouts` are those of a file, if there is one.
    pub fn play(
        &self,
        referee: &BattleshipReferee,
        layouts: &[Fleet],
        number: u32,
        seats: &mut [Seat],
    ) -> Result<Sinking> {
        let (shooter, hiders) = seats.split_first_mut().expect("there is a shooter");
        let (placer, index) = (&referee.placer, number as usize - 1);
        let fleet = match (&mut *hiders, layouts) {
            ([hider, ..], _) => or_stop(hider, number, |hider| {
                referee.start(hider)?;
                referee.ask_fleet(hider)
            })?,
            ([], []) => {
                let habit = self.placement[index * self.placement.len() / self.games as usize];
                habit.layout(placer, self.seed, number)?
            }
            ([], layouts) => layouts[index % layouts.len()].clone(),
        };
        let mut target = Target::new(placer.variant(), fleet);
        or_stop(shooter, number, |it| referee.start(it))?;
        while !target.chart().is_cleared() {
            let shot = or_stop(shooter, number, |it| referee.shoot(it, &mut target))?;
            for hider in &mut *hiders {
                or_stop(hider, number, |it| referee.report_shot(it, shot))?;
            }
        }
        or_stop(shooter, number, |it| referee.finish(it, &target))?;
        if self.restart {
            shooter.quit();
        }
        let micros = shooter.take_turn_micros().iter().sum();
        Ok(Sinking { number, target: logged(&target), micros })
    }
}

/// Lets a program `act` in game `number`. A fault ends the run, since there is nobody to lose to.
fn or_stop<T>(
    seat: &mut Seat,
    number: u32,
    act: impl FnOnce(&mut Seat) -> Result<T, Fault>,
) -> Result<T> {
    seat.launch()?;
    let label = seat.entrant.label();
    act(seat).map_err(|fault| anyhow!("`{label}` in game {number}, {}", seat.dismiss(fault)))
}
