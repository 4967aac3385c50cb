//! What the log of `shoot` holds: one shooter's settings, and one game.

use serde::{Deserialize, Serialize};

use crate::tools::arena::games::battleship::placement::Placement;
use crate::tools::matches::log_format::{BattleshipTerms, Entrant, Seconds, ShotFleet};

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
#[derive(Serialize, Deserialize)]
pub struct Sinking {
    /// From 1.
    pub number: u32,
    #[serde(flatten)]
    pub target: ShotFleet,
    /// The time that the shooter took over all its shots.
    pub micros: u64,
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

    /// The habit in force in game `number`.
    pub fn placement_of(&self, number: u32) -> Placement {
        self.placement[(number as usize - 1) * self.placement.len() / self.games as usize]
    }

    /// Who or what hides the fleets.
    pub fn opponent(&self) -> String {
        let habits: Vec<String> = self.placement.iter().map(Placement::to_string).collect();
        let listed = self.layouts.as_ref().map(|layouts| format!("layouts, {layouts}"));
        self.hider
            .clone()
            .or(listed)
            .unwrap_or_else(|| format!("{} placement", habits.join(", then ")))
    }
}
