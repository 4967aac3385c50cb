//! The engine against slow and obvious references. `SCALE=N` makes the seeded tests N times longer.

mod analysis;
mod network;
mod records;
mod search;
mod solver;
mod threats;
mod variety;

use rand::Rng;
use rand::seq::IteratorRandom;

use super::net::{self, Network};
use super::patterns::potential;
use super::player::Connect6Player;
use super::position::Position;
use crate::base::random::{self, Random};
use crate::base::simd::Path;
use crate::connect6::Tuning;
use crate::inarow::notation::parse_cells;
use crate::inarow::rules::{Cell, Color, Game, RuleSet, Variant, Verdict};

fn scaled(count: usize) -> usize {
    count * std::env::var("SCALE").map_or(1, |scale| scale.parse().expect("SCALE is a count"))
}

fn game(rules: RuleSet, stones: &str) -> Game {
    let variant = Variant::full_connect6(rules);
    Game::from_cells(variant, &[], &parse_cells(stones, variant).unwrap()).unwrap()
}

fn network_player(threads: usize, memory_mb: usize) -> Connect6Player<Network> {
    let network = Network::new(net::embedded(), Path::fastest());
    Connect6Player::new(&network, threads, memory_mb, Tuning::default())
}

/// Every unfinished position of endless random games. Stones favour lines, so threats, overlines
/// and full boards are common.
pub fn positions(seed: u64, sizes: &'static [usize]) -> impl Iterator<Item = Game> {
    let mut random = random::seeded(seed, 0);
    let mut game = new_game(sizes, &mut random);
    std::iter::repeat_with(move || {
        let cell = lively_stone(&game, &mut random);
        game.play_stone(cell).unwrap();
        if game.outcome().is_some() || game.stones().count() > 110 {
            game = new_game(sizes, &mut random);
        }
        game.clone()
    })
}

fn new_game(sizes: &[usize], random: &mut Random) -> Game {
    let size = sizes[random.random_range(0..sizes.len())];
    let variant = Variant::connect6(size, RuleSet::ALL[random.random_range(0..4)]).unwrap();
    let count = random.random_range(0..size);
    Game::from_cells(variant, &variant.cells().into_iter().choose_multiple(random, count), &[])
        .unwrap()
}

fn lively_stone(game: &Game, random: &mut Random) -> Cell {
    let position = Position::new(game);
    let (count, goes_on) = (random.random_range(1..12), random.random_bool(0.9));
    let side = if random.random_bool(0.6) { game.mover() } else { !game.mover() };
    let cells = game.board().empty().into_iter().choose_multiple(random, count);
    let merit =
        |&cell: &Cell| (goes_on && game.judge(&[cell]).is_none(), potential(&position, side, cell));
    cells.into_iter().max_by_key(merit).unwrap()
}

/// Every way to place `stones` stones. A single stone stands twice.
fn all_turns(game: &Game, stones: usize) -> Vec<[Cell; 2]> {
    let empty: Vec<Cell> = game.board().empty().into_iter().collect();
    if stones == 1 {
        return empty.iter().map(|&cell| [cell, cell]).collect();
    }
    let pairs = empty
        .iter()
        .enumerate()
        .flat_map(|(index, &a)| empty[..index].iter().map(move |&b| [a, b]));
    pairs.collect()
}

fn winning_turns(game: &Game, color: Color, stones: usize) -> Vec<[Cell; 2]> {
    let mut turns = all_turns(game, stones);
    turns.retain(|turn| game.board().judge(color, turn) == Some(Verdict::Win));
    turns
}

/// Whether the stone already played in this turn has made a six or an overline, which the player
/// deals with before it asks the engine.
fn is_decided_in_mid_turn(game: &Game) -> bool {
    game.judge(&[]).is_some()
}

fn after(game: &Game, turn: &[Cell]) -> Game {
    let mut game = game.clone();
    game.play_turn(&turn[..game.stones_left()]).unwrap();
    game
}
