//! One shooter's games in `shoot`, and their summary.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Context, Result};
use serde::Serialize;

use crate::battleship::Grid;
use crate::battleship::rules::{Fleet, Variant};
use crate::tools::arena::games::battleship::shoot::{ShootSettings, Sinking};

pub struct Shooter {
    pub settings: ShootSettings,
    pub variant: Variant,
    /// By their numbers.
    pub games: BTreeMap<u32, Sinking>,
    /// For each cell, the games in which it held a ship, and those in which it drew an early shot.
    pub occupied: Grid,
    pub fired_early: Grid,
}

/// The warm-up is left out of all but the time.
#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct ShotSummary {
    version: u32,
    pub shooter: String,
    pub against: String,
    pub game: String,
    #[serde(flatten)]
    pub mean: Mean,
    pub median: f64,
    pub least: u32,
    pub most: u32,
    milliseconds_a_game: f64,
    /// Each layout of a file, in its order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    layouts: Vec<LayoutMean>,
}

#[derive(Serialize)]
struct LayoutMean {
    fleet: String,
    #[serde(flatten)]
    mean: Mean,
}

#[derive(Serialize)]
pub struct Mean {
    pub games: usize,
    mean: f64,
    /// The standard error, which one game does not have.
    error: Option<f64>,
}

impl Shooter {
    pub fn new(settings: ShootSettings) -> Result<Self> {
        let variant = settings.terms.variant()?;
        let (occupied, fired_early) = (Grid::zeros(variant.board()), Grid::zeros(variant.board()));
        Ok(Self { settings, variant, games: BTreeMap::new(), occupied, fired_early })
    }

    /// How many of a game's first shots count as early: enough for an eighth of the board.
    pub fn early(&self) -> usize {
        self.variant.board().area().div_ceil(8)
    }

    /// Counts a game, unless its number has been counted.
    pub fn add(&mut self, game: Sinking) -> Result<()> {
        if self.games.contains_key(&game.number) {
            return Ok(());
        }
        let (board, damaged) =
            (self.variant.board(), || format!("game {} is damaged", game.number));
        let fleet = Fleet::parse(&self.variant, &game.target.fleet).with_context(damaged)?;
        let shots = game.target.shots.split_whitespace().map(|cell| board.checked(cell.parse()?));
        let shots = shots.collect::<Result<Vec<_>>>().with_context(damaged)?;
        fleet.cells().for_each(|cell| self.occupied[cell] += 1.0);
        shots.iter().take(self.early()).for_each(|&cell| self.fired_early[cell] += 1.0);
        self.games.insert(game.number, game);
        Ok(())
    }

    pub fn after_warm_up(&self) -> impl Iterator<Item = &Sinking> {
        self.games.values().filter(|game| game.number > self.settings.warm_up)
    }

    /// `None` during the warm-up.
    pub fn summary(&self) -> Option<ShotSummary> {
        let mut shots: Vec<u32> = self.after_warm_up().map(Sinking::shots).collect();
        shots.sort_unstable();
        let (&least, &most, count) = (shots.first()?, shots.last()?, shots.len());
        let micros: f64 = self.games.values().map(|game| game.micros as f64).sum();
        // For each fleet of a file, its first game and the shots of all its games.
        let mut layouts: BTreeMap<&String, (u32, Vec<u32>)> = BTreeMap::new();
        for game in self.after_warm_up().filter(|_| self.settings.layouts.is_some()) {
            layouts.entry(&game.target.fleet).or_insert((game.number, vec![])).1.push(game.shots());
        }
        let mut layouts = Vec::from_iter(layouts);
        layouts.sort_by_key(|(_, (first_game, _))| *first_game);
        let layouts =
            layouts.into_iter().map(|(fleet, (_, shots))| (fleet.clone(), Mean::of(&shots)));
        Some(ShotSummary {
            version: 1,
            shooter: self.settings.shooter.clone(),
            against: self.settings.opponent(),
            game: self.settings.terms.to_string(),
            mean: Mean::of(&shots),
            median: f64::from(shots[(count - 1) / 2]).midpoint(shots[count / 2].into()),
            least,
            most,
            milliseconds_a_game: micros / 1000.0 / self.games.len() as f64,
            layouts: layouts.map(|(fleet, mean)| LayoutMean { fleet, mean }).collect(),
        })
    }
}

impl Mean {
    fn of(shots: &[u32]) -> Self {
        let (games, count) = (shots.len(), shots.len() as f64);
        let mean = shots.iter().map(|&shots| f64::from(shots)).sum::<f64>() / count;
        let squares: f64 = shots.iter().map(|&shots| (f64::from(shots) - mean).powi(2)).sum();
        Self { games, mean, error: (games > 1).then(|| (squares / (count - 1.0) / count).sqrt()) }
    }
}

impl fmt::Display for Mean {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.2}", self.mean)?;
        self.error.map_or(Ok(()), |error| write!(f, " ± {error:.2}"))
    }
}

impl fmt::Display for ShotSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { shooter, against, game, mean, median, least, most, layouts, .. } = self;
        writeln!(f, "Shooter  {shooter}\nAgainst  {against}\nGame     {game}")?;
        writeln!(f, "Games    {}", mean.games)?;
        writeln!(f, "Shots    mean {mean}, median {median}, least {least}, most {most}")?;
        write!(f, "Time     {:.1} ms a game", self.milliseconds_a_game)?;
        layouts.iter().try_for_each(|it| write!(f, "\nLayout   {}  mean {}", it.fleet, it.mean))
    }
}
