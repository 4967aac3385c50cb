//! How the arena hides a fleet: by a habit, or as a user's file lists it.

use std::fmt;
use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use crate::base::random::{self, Random, digest};
use crate::battleship::Placer;
use crate::battleship::rules::{Board, Fleet, Ship, Variant, parse_ships};
use crate::bot::dialects::without_comment;
use crate::tools::records::text_file;

/// How often a layout is begun before the habit counts as impossible.
const TRIES: usize = 10_000;
/// The side of the square in which a cluster's ships start.
const CLUSTER_SIDE: usize = 4;

/// Ships are placed longest first, and one that collides is drawn again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Placement {
    /// Each ship anywhere
    Random,
    /// The four longest ships start in the four corners
    Corner,
    /// Every ship starts in the bottom-left 4x4 cells, and points up or right
    Cluster,
    /// No ship touches another, though the rules may allow it
    Apart,
    /// One random layout in every game
    Fixed,
}

impl Placement {
    /// The layout of game `number`, the same for every shooter.
    pub fn layout(self, placer: &Placer, seed: u64, number: u32) -> Result<Fleet> {
        let stream = if self == Self::Fixed { 0 } else { number };
        let random = &mut random::seeded(seed, stream.into());
        let variant = placer.variant();
        if matches!(self, Self::Random | Self::Fixed) {
            return Ok(placer.random(random));
        }
        let ships = (0..TRIES).find_map(|_| self.try_layout(variant, random));
        Fleet::new(variant, &ships.with_context(|| format!("no {self} placement fits {variant}"))?)
    }

    fn try_layout(self, variant: &Variant, random: &mut Random) -> Option<Vec<Ship>> {
        let gap = variant.gap().max(u8::from(self == Self::Apart));
        let mut ships = Vec::new();
        for &length in variant.longest_first().lengths() {
            let places = variant.board().ships(length);
            let allowed = places.filter(|&ship| self.allows(ship, ships.len(), variant.board()));
            let free: Vec<Ship> =
                allowed.filter(|ship| !ship.collides_with_any(&ships, gap)).collect();
            ships.push(*free.choose(random)?);
        }
        Some(ships)
    }

    /// Whether `ship` may lie where it does, after `earlier` ships.
    fn allows(self, ship: Ship, earlier: usize, board: Board) -> bool {
        let (first, last) = (ship.first(), ship.last());
        let (left, bottom) = (usize::from(first.x), usize::from(last.y));
        match self {
            Self::Corner if earlier < 4 => {
                (left == 0 || usize::from(last.x) + 1 == board.width())
                    && (first.y == 0 || bottom + 1 == board.height())
            }
            Self::Cluster => left < CLUSTER_SIDE && bottom + CLUSTER_SIDE >= board.height(),
            _ => true,
        }
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// A user's own layouts: a fleet on each line, as `PLACE` answers.
pub fn read_layouts(path: &Path, variant: &Variant) -> Result<Vec<Fleet>> {
    let read = || {
        let mut fleets = Vec::new();
        for (number, line) in (1..).zip(text_file::read(File::open(path)?)?.lines()) {
            // A spreadsheet may have quoted the ships, and put commas or semicolons between them.
            let line = without_comment(line.trim()).replace("\",\"", " ").replace([';', '"'], " ");
            if !line.trim().is_empty() {
                let fleet = parse_ships(&line).and_then(|ships| Fleet::new(variant, &ships));
                fleets.push(fleet.with_context(|| format!("line {number}"))?);
            }
        }
        ensure!(!fleets.is_empty(), "there is no layout in it");
        Ok(fleets)
    };
    read().with_context(|| format!("--layouts {}", path.display()))
}

/// Their count and checksum, for the log, so that a run is not resumed with another list.
pub fn describe_layouts(fleets: &[Fleet]) -> String {
    let text: String = fleets.iter().map(|fleet| format!("{fleet}\n")).collect();
    format!("{} listed ({:08x})", fleets.len(), digest(text.bytes().map(u64::from)) as u32)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    /// Every place that the ship at `index` of the usual fleet takes in many games.
    fn places(placement: Placement, index: usize) -> HashSet<String> {
        let placer = Placer::new(&Variant::default()).unwrap();
        let place = |game| placement.layout(&placer, 1, game).unwrap().ships()[index].to_string();
        (1..=600).map(place).collect()
    }

    #[test]
    fn corner_ships_run_either_way_from_any_corner() {
        let expected = "0,0-1,0 0,0-0,1 6,0-7,0 7,0-7,1 0,7-1,7 0,6-0,7 6,7-7,7 7,6-7,7";
        assert_eq!(places(Placement::Corner, 3), expected.split(' ').map(String::from).collect());
        assert!(places(Placement::Corner, 4).len() > 90);
    }

    #[test]
    fn cluster_ships_point_up_or_right_from_the_bottom_left() {
        let starts = (0..4).flat_map(|x| (4..8).map(move |y| (x, y)));
        let ships = |(x, y)| [format!("{x},{y}-{},{y}", x + 4), format!("{x},{}-{x},{y}", y - 4)];
        assert_eq!(places(Placement::Cluster, 0), starts.flat_map(ships).collect());
    }

    #[test]
    fn a_fixed_layout_never_moves() {
        assert_eq!(places(Placement::Fixed, 4).len(), 1);
    }
}
