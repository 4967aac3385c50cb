//! One shooter's games, added up.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Context, Result};
use serde::Serialize;

use super::settings::{ShootSettings, Sinking};
use crate::battleship::Grid;
use crate::battleship::rules::{Fleet, Variant};

/// The share of the board whose shots count as a game's early ones.
const EARLY_SHARE: usize = 8;

pub struct Series {
    pub settings: ShootSettings,
    pub variant: Variant,
    /// The shots of each game, by its number.
    pub shots: BTreeMap<u32, u32>,
    /// For each cell, the games in which it held a ship, and those in which it drew an early shot.
    pub occupied: Grid,
    pub fired_early: Grid,
    /// With a file of layouts, the fleet of each game by its number.
    fleets: BTreeMap<u32, String>,
    micros: u64,
}

/// What `shoot` prints. The warm-up is left out of all but the time.
#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Figures {
    version: u32,
    pub shooter: String,
    pub against: String,
    pub game: String,
    pub games: usize,
    #[serde(flatten)]
    pub mean: Mean,
    pub median: f64,
    pub least: u32,
    pub most: u32,
    pub milliseconds_a_game: f64,
    /// Each layout of a file, in its order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    layouts: Vec<LayoutFigures>,
}

#[derive(Serialize)]
struct LayoutFigures {
    fleet: String,
    games: usize,
    #[serde(flatten)]
    mean: Mean,
}

#[derive(Serialize)]
pub struct Mean {
    mean: f64,
    /// The standard error, which one game does not have.
    error: Option<f64>,
}

impl Series {
    pub fn new(settings: ShootSettings) -> Result<Self> {
        let variant = settings.terms.variant()?;
        let (occupied, fired_early) = (Grid::zeros(variant.board()), Grid::zeros(variant.board()));
        Ok(Self {
            settings,
            variant,
            shots: BTreeMap::new(),
            occupied,
            fired_early,
            fleets: BTreeMap::new(),
            micros: 0,
        })
    }

    pub fn played(&self) -> usize {
        self.shots.len()
    }

    pub fn has(&self, number: u32) -> bool {
        self.shots.contains_key(&number)
    }

    /// How many of a game's first shots are early.
    pub fn early(&self) -> usize {
        self.variant.board().area().div_ceil(EARLY_SHARE)
    }

    /// Counts a game, unless its number has been counted.
    pub fn add(&mut self, Sinking { number, target, micros }: &Sinking) -> Result<()> {
        if self.has(*number) {
            return Ok(());
        }
        let damaged = || format!("game {number} is damaged");
        let fleet = Fleet::parse(&self.variant, &target.fleet).with_context(damaged)?;
        let shots =
            target.shots.split_whitespace().map(|cell| self.variant.board().checked(cell.parse()?));
        let shots = shots.collect::<Result<Vec<_>>>().with_context(damaged)?;
        fleet.cells().for_each(|cell| self.occupied[cell] += 1.0);
        shots.iter().take(self.early()).for_each(|&cell| self.fired_early[cell] += 1.0);
        self.shots.insert(*number, shots.len() as u32);
        self.fleets.extend(self.settings.layouts.as_ref().map(|_| (*number, target.fleet.clone())));
        self.micros = self.micros.saturating_add(*micros);
        Ok(())
    }

    /// The shots of each game after the warm-up.
    pub fn counted(&self) -> impl Iterator<Item = u32> {
        self.shots
            .iter()
            .filter(|&(&number, _)| number > self.settings.warm_up)
            .map(|(_, &shots)| shots)
    }

    pub fn running_mean(&self) -> String {
        self.figures().map_or("warming up".into(), |figures| format!("{} shots", figures.mean))
    }

    /// `None` until a game counts.
    pub fn figures(&self) -> Option<Figures> {
        let mut shots: Vec<u32> = self.counted().collect();
        shots.sort_unstable();
        let (&least, &most, games) = (shots.first()?, shots.last()?, shots.len());
        Some(Figures {
            version: 1,
            shooter: self.settings.shooter.clone(),
            against: self.settings.opponent(),
            game: self.settings.terms.to_string(),
            games,
            mean: Mean::of(&shots),
            median: f64::from(shots[(games - 1) / 2]).midpoint(shots[games / 2].into()),
            least,
            most,
            milliseconds_a_game: self.micros as f64 / 1000.0 / self.played() as f64,
            layouts: self.layout_figures(),
        })
    }

    fn layout_figures(&self) -> Vec<LayoutFigures> {
        let mut by_fleet: BTreeMap<&String, (u32, Vec<u32>)> = BTreeMap::new();
        for (number, fleet) in
            self.fleets.iter().filter(|(number, _)| **number > self.settings.warm_up)
        {
            by_fleet.entry(fleet).or_insert((*number, Vec::new())).1.push(self.shots[number]);
        }
        let mut layouts: Vec<_> = by_fleet.into_iter().collect();
        layouts.sort_by_key(|&(_, (first_game, _))| first_game);
        let figures = |(fleet, (_, shots)): (&String, (_, Vec<u32>))| LayoutFigures {
            fleet: fleet.clone(),
            games: shots.len(),
            mean: Mean::of(&shots),
        };
        layouts.into_iter().map(figures).collect()
    }
}

impl Mean {
    fn of(shots: &[u32]) -> Self {
        let count = shots.len() as f64;
        let mean = shots.iter().map(|&shots| f64::from(shots)).sum::<f64>() / count;
        let squares: f64 = shots.iter().map(|&shots| (f64::from(shots) - mean).powi(2)).sum();
        Self { mean, error: (count > 1.0).then(|| (squares / (count - 1.0) / count).sqrt()) }
    }
}

impl fmt::Display for Mean {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.2}", self.mean)?;
        self.error.map_or(Ok(()), |error| write!(f, " ± {error:.2}"))
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { shooter, against, game, games, mean, median, least, most, .. } = self;
        writeln!(f, "Shooter  {shooter}\nAgainst  {against}\nGame     {game}\nGames    {games}")?;
        writeln!(f, "Shots    mean {mean}, median {median}, least {least}, most {most}")?;
        write!(f, "Time     {:.1} ms a game", self.milliseconds_a_game)?;
        self.layouts
            .iter()
            .try_for_each(|it| write!(f, "\nLayout   {}  mean {}", it.fleet, it.mean))
    }
}
