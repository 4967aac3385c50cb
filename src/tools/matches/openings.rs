//! Random starting positions, for matches and for self-play.

use anyhow::{Context, Result, ensure};
use rand::seq::SliceRandom;

use crate::base::random::Random;
use crate::inarow::rules::{Cell, CellSet, Game, Variant};

/// A game with this many random stones, near enough to the centre to bear on each other.
pub fn random_opening(variant: Variant, stones: usize, random: &mut Random) -> Result<Game> {
    const ATTEMPTS: usize = 1000;
    let roomy = |area: &CellSet| area.len() / 6 >= stones;
    let mut areas = (3..Cell::MAX_SIDE).map(|radius| around_centre(variant, radius));
    let area = areas.find(roomy).unwrap_or(variant.cells());
    let attempt = |_| Game::from_cells(variant, &[], &sample(area, stones, random)).ok();
    let game = (0..ATTEMPTS).filter_map(attempt).find(|game| game.outcome().is_none());
    game.with_context(|| format!("{stones} random stones leave no game to play on this board"))
}

/// Blocks `count` random empty cells, each at most `radius` cells from the centre.
pub fn add_random_blocks(
    game: &mut Game,
    count: usize,
    radius: usize,
    random: &mut Random,
) -> Result<()> {
    let empty = game.board().empty();
    let area = around_centre(game.variant(), radius) & empty;
    ensure!(count <= area.len() && count < empty.len(), "there is no room for {count} blocks");
    game.block(&sample(area, count, random))
}

fn around_centre(variant: Variant, radius: usize) -> CellSet {
    variant.cells().into_iter().filter(|cell| cell.distance(variant.centre()) <= radius).collect()
}

fn sample(area: CellSet, count: usize, random: &mut Random) -> Vec<Cell> {
    let mut cells: Vec<Cell> = area.into_iter().collect();
    cells.partial_shuffle(random, count).0.to_vec()
}
