//! One game played for training, with the inputs of the helper networks at each shot.

use std::array;

use anyhow::{Context, Result};
use rand::seq::IndexedRandom;

use crate::base::budget::Budget;
use crate::base::math::exp;
use crate::base::random::Random;
use crate::battleship::Placer;
use crate::battleship::aim::Policy;
use crate::battleship::aim::features::{Features, Prospects};
use crate::battleship::aim::hunt::Hunt;
use crate::battleship::inference::{Density, Prior};
use crate::battleship::rules::{Cell, Ship, Target};

/// The longest ship of the games that are trained on.
const LONGEST: usize = 5;
/// A shot can strike a ship that was hit before, or a hidden ship of each length.
pub const STRIKES: usize = 1 + LONGEST;
pub const FACTS: usize = 48;
/// A score this much higher makes a shot e times as likely to be tried.
const TEMPERATURE: f32 = 1.0 / 70.0;
/// Shots less likely than this, relative to the favourite, are left out.
const LEAST_ODDS: f32 = 1e-3;

pub struct Shot {
    pub is_miss: bool,
    /// The state of the game and the chosen shot, as far as the shooter knew them.
    pub seen: [f32; FACTS],
    /// The state with the truth about which ships are hidden. No choice changes that truth, so it
    /// may sharpen the forecast without biasing the lesson.
    pub known: [f32; FACTS],
    /// For each kind of strike: whether it happened, less its chance.
    pub surprises: [f32; STRIKES],
    /// For each shot that was in question: whether it was taken, less its chance.
    pub choices: Vec<(Features, f32)>,
}

/// Sinks a random fleet, trying shots in proportion to how well `policy` likes them.
pub fn play(
    placer: &Placer,
    prior: &Prior,
    policy: &Policy,
    random: &mut Random,
) -> Result<Vec<Shot>> {
    let mut target = Target::new(placer.variant(), placer.random(random));
    let mut shots = Vec::new();
    while !target.chart().is_cleared() {
        let density = Density::infer(target.chart(), prior, Budget::UNLIMITED, random)
            .context("no layout")?;
        let prospects = Prospects::new(&density, placer.variant().board());
        let (cell, choices) = explore(&prospects, policy, random)?;
        let state = state(&prospects, placer.variant().gap());
        let shot = [prospects.hit[cell], prospects.found[cell], prospects.progress[cell]];
        shots.push(Shot {
            is_miss: target.fleet().ship_at(cell).is_none(),
            seen: padded(state.iter().chain(&shot)),
            known: padded(state.iter().chain(&truth(&prospects, &target))),
            surprises: surprises(&prospects, &target, cell),
            choices,
        });
        target.fire(cell);
    }
    Ok(shots)
}

fn explore(
    prospects: &Prospects,
    policy: &Policy,
    random: &mut Random,
) -> Result<(Cell, Vec<(Features, f32)>)> {
    let scored = |(cell, features)| (cell, features, policy.outputs(&features)[0]);
    let mut options: Vec<(Cell, Features, f32)> =
        prospects.candidates().into_iter().map(scored).collect();
    let top = options.iter().map(|option| option.2).fold(f32::MIN, f32::max);
    options.iter_mut().for_each(|option| option.2 = exp((option.2 - top) / TEMPERATURE));
    options.retain(|option| option.2 > LEAST_ODDS);
    let total: f32 = options.iter().map(|option| option.2).sum();
    let taken = options.choose_weighted(random, |option| option.2)?.0;
    let choice = |(cell, features, odds)| (features, f32::from(cell == taken) - odds / total);
    Ok((taken, options.into_iter().map(choice).collect()))
}

/// Facts about the hunts and the ships that are hit, each scaled to about one.
fn state(prospects: &Prospects, gap: u8) -> Vec<f32> {
    let mut facts = Vec::new();
    for length in 1..=LONGEST as u8 {
        facts.extend(prospects.hunt(length).map_or([0.0; 5], |hunt| {
            let places =
                hunt.ships * hunt.ships / (hunt.places.dot(hunt.places) + f32::MIN_POSITIVE);
            let shots = hunt.ships / hunt.top_chance;
            [
                hunt.ships,
                hunt.cost / 20.0,
                hunt.gain / 10.0,
                shots / 30.0,
                places / f32::from(40 * length),
            ]
        }));
    }
    let (found, top_found) = (prospects.found.sum(), prospects.found.max());
    let doubt = found - prospects.found.dot(prospects.found);
    facts.extend([prospects.cost / 20.0, prospects.hit.max(), gap.into()]);
    facts.extend([top_found, f32::from(top_found > 0.0), found / 2.0, doubt / 2.0]);
    facts
}

fn truth(prospects: &Prospects, target: &Target) -> Vec<f32> {
    let (mut ships, mut costs) = ([0.0; LONGEST], [0.0; LONGEST]);
    let (mut damaged, mut cells_left, mut squares) = (0.0, 0.0, 0.0);
    for &ship in target.fleet().ships() {
        if is_hidden(ship, target) {
            let cost = prospects.hunt(ship.length()).map_or(0.0, |hunt| hunt.cost / 20.0);
            ships[usize::from(ship.length()) - 1] += 1.0;
            costs[usize::from(ship.length()) - 1] += cost;
            squares += cost * cost;
        } else {
            let open = ship.cells().filter(|&cell| target.chart().is_open(cell)).count();
            damaged += f32::from(open > 0);
            cells_left += open as f32 / 3.0;
        }
    }
    let dearest = costs.into_iter().fold(0.0, f32::max);
    [ships, costs, [damaged, cells_left, squares.sqrt(), dearest, f32::from(squares > 0.0)]]
        .concat()
}

fn surprises(prospects: &Prospects, target: &Target, cell: Cell) -> [f32; STRIKES] {
    let kind = |ship: Ship| if is_hidden(ship, target) { ship.length() } else { 0 };
    let struck = target.fleet().ship_at(cell).map(kind);
    array::from_fn(|kind| {
        let chance = match kind {
            0 => prospects.found[cell],
            _ => prospects.hunt(kind as u8).map_or(0.0, |hunt| hunt.chances[cell]),
        };
        f32::from(struck == Some(kind as u8)) - chance
    })
}

fn is_hidden(ship: Ship, target: &Target) -> bool {
    ship.cells().all(|cell| target.chart().is_open(cell))
}

fn padded<'a>(mut facts: impl Iterator<Item = &'a f32>) -> [f32; FACTS] {
    array::from_fn(|_| facts.next().copied().unwrap_or(0.0))
}

impl Prospects<'_> {
    fn hunt(&self, length: u8) -> Option<&Hunt<'_>> {
        self.hunts.iter().find(|hunt| hunt.length() == length)
    }
}
