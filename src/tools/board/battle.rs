//! Battleship between the user, who is side 0, and the engine.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use super::line::optional;
use super::search::Slice;
use crate::base::random::Random;
use crate::base::text::Point;
use crate::battleship::rules::{Cell, Fleet, Ship, Target, Variant};
use crate::battleship::{Placer, aim, player};
use crate::bot::game_request::{GameKind, GameRequest};
use crate::bot::level::Level;
use crate::tools::wording;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Battle {
    rules: Rules,
    /// The side that fires first.
    first: u8,
    /// An empty one is drawn at random.
    fleets: [String; 2],
    /// Those that each side has fired.
    shots: [Vec<String>; 2],
    has_resigned: bool,
}

#[derive(Deserialize)]
struct Rules {
    size: String,
    fleet: String,
    touch: String,
}

impl Battle {
    pub fn describe(&self, random: &mut Random) -> Result<Value> {
        let (variant, [own, enemy]) = (self.variant()?, self.seas(random)?);
        let winner = [&enemy, &own].iter().position(|sea| sea.chart().is_cleared());
        let is_over = winner.is_some() || self.has_resigned;
        Ok(json!({
            "width": variant.board().width(),
            "height": variant.board().height(),
            "rules": wording::fleet_rules(&variant),
            "fleets": ([&own, &enemy].map(|sea| sea.fleet().to_string())),
            "seas": [sea(&own, true), sea(&enemy, is_over)],
            "mover": (usize::from(self.first) + self.shots.concat().len()) % 2,
            "winner": winner,
        }))
    }

    /// The engine's shot.
    pub fn aim(&self, level: Level, effort: Slice, random: &mut Random) -> Result<Value> {
        let [own, _] = self.seas(random)?;
        ensure!(!own.chart().is_cleared(), "the battle is over");
        let name = player::NAMES[level as usize - 1];
        let mut player = player::create(name, &Placer::new(&self.variant()?)?)?;
        Ok(json!({ "cell": player.aim(own.chart(), effort.budget(), random).to_string() }))
    }

    /// Each cell's chance of a hit, the best shot first. It goes by the user's own shots alone.
    pub fn heat(&self, effort: Slice, random: &mut Random) -> Result<Value> {
        let [_, enemy] = self.seas(random)?;
        let shots = aim::rate_shots(enemy.chart(), effort.budget(), random)?;
        let rated =
            shots.iter().map(|it| json!({ "cell": it.cell.to_string(), "chance": it.chance }));
        Ok(json!({ "shots": Vec::from_iter(rated) }))
    }

    fn variant(&self) -> Result<Variant> {
        let Rules { size, fleet, touch } = &self.rules;
        let (size, fleet, touch) = (optional(size)?, optional(fleet)?, optional(touch)?);
        GameRequest { size, fleet, touch, ..GameRequest::of(GameKind::Battleship) }.battleship()
    }

    /// Each side's fleet, under the other's fire.
    fn seas(&self, random: &mut Random) -> Result<[Target; 2]> {
        let variant = self.variant()?;
        let mut sea = |side: usize| -> Result<Target> {
            let fleet = match self.fleets[side].as_str() {
                "" => Placer::new(&variant)?.random(random),
                ships => Fleet::parse(&variant, ships)?,
            };
            let mut sea = Target::new(&variant, fleet);
            for shot in &self.shots[1 - side] {
                let cell = Cell::try_from(shot.parse::<Point>()?).context("a shot")?;
                sea.fire(variant.board().checked(cell)?);
            }
            Ok(sea)
        };
        Ok([sea(0)?, sea(1)?])
    }
}

fn sea(target: &Target, shows_ships: bool) -> Value {
    let (ships, chart) = (target.fleet().ships().iter(), target.chart());
    let shots = chart.shots().iter();
    let shots = shots
        .map(|(cell, answer)| json!({ "cell": cell.to_string(), "answer": answer.to_string() }));
    let ship = |ship: &Ship| {
        let cells = Vec::from_iter(ship.cells().map(|cell| cell.to_string()));
        json!({ "ends": ship.to_string(), "cells": cells })
    };
    json!({
        "ships": Vec::from_iter(ships.filter(|_| shows_ships).map(ship)),
        "shots": Vec::from_iter(shots),
        "afloat": Vec::from_iter(target.afloat()),
    })
}
