//! The prover and the checker, against brute force that knows only the referee.

mod large;
mod mutation;
mod small;

use std::collections::HashMap;

use rand::Rng;
use rand::seq::IteratorRandom;

use super::Prover;
use crate::base::budget::Budget;
use crate::base::random::Random;
use crate::base::simd::Path;
use crate::connect6::net::{self, Network};
use crate::inarow::rules::{Cell, CellSet, Color, Game, Outcome, RuleSet, Setup, Turn, Variant};
use crate::proof::{self, Solution};

fn network() -> Network {
    Network::new(net::embedded(), Path::fastest())
}

/// Far more than any test needs, so that none depends on the weights.
const AMPLE: Budget = Budget::playouts(3_000_000);

fn solved(game: &Game) -> Prover {
    let mut prover = Prover::new(game, &network(), 1, 256);
    prover.advance(AMPLE);
    prover
}

/// The proof as it comes back from its file, which the checker must accept.
fn checked(prover: &Prover) -> (Solution, proof::Checked) {
    let text = prover.solution().expect("it is proved").to_string();
    let solution: Solution = text.parse().unwrap();
    let checked = proof::check(&solution).unwrap_or_else(|error| panic!("{error:#}\n{text:.999}"));
    (solution, checked)
}

fn every_turn(game: &Game) -> Vec<Turn> {
    let empty = game.board().empty();
    let pairs = empty.into_iter().flat_map(|a| empty.into_iter().map(move |b| [a, b]));
    match game.stones_left() {
        1 => empty.into_iter().map(|cell| Turn::from_iter([cell])).collect(),
        _ => pairs.filter(|[a, b]| a < b).map(Turn::from).collect(),
    }
}

fn after(game: &Game, turn: &[Cell]) -> Game {
    let mut game = game.clone();
    game.play_turn(turn).unwrap();
    game
}

/// Plain minimax, for one game's positions.
#[derive(Default)]
struct Minimax(HashMap<[CellSet; 2], Outcome>);

impl Minimax {
    fn outcome(&mut self, game: &Game) -> Outcome {
        let key = Color::ALL.map(|color| game.board().stones(color));
        if let Some(outcome) = game.outcome().or(self.0.get(&key).copied()) {
            return outcome;
        }
        let mut best = Outcome::Won(!game.mover());
        for turn in every_turn(game) {
            match self.outcome(&after(game, &turn)) {
                Outcome::Won(winner) if winner != game.mover() => {}
                Outcome::Draw => best = Outcome::Draw,
                won => {
                    best = won;
                    break;
                }
            }
        }
        self.0.insert(key, best);
        best
    }
}

/// An unfinished game with `left` empty cells, of any rules, at times with blocks or in mid-turn.
/// The sides keep to lines of their own, so that fours, fives and overlines are common.
fn endgame(random: &mut Random, left: usize) -> Game {
    loop {
        let variant = match random.random_range(0..5) {
            4 => {
                let [width, height] = [(); 2].map(|()| random.random_range(3..=6));
                Variant::tictactoe(width, height, random.random_range(3..=width.max(height)))
            }
            rules => Variant::connect6(random.random_range(6..=9), RuleSet::ALL[rules]),
        };
        let (variant, mut stones) = (variant.unwrap(), [CellSet::EMPTY; 2]);
        let (mut game, mut free) = (Game::new(variant), variant.cells());
        let count = random.random_range(0..4);
        let blocks = free.into_iter().choose_multiple(random, count);
        game.block(&blocks).unwrap();
        free = game.board().empty();
        let mut board = game.board().clone();
        let (owners, slant): ([bool; 32], usize) = (random.random(), random.random_range(0..2));
        let mut cells = Vec::from_iter(free);
        rand::seq::SliceRandom::shuffle(&mut cells[..], random);
        for cell in cells {
            let is_black = owners[cell.y() + slant * cell.x()] ^ random.random_bool(0.15);
            let color = Color::ALL[usize::from(is_black)];
            let fits = |color: &Color| board.judge(*color, &[cell]).is_none();
            if let Some(color) =
                [color, !color].into_iter().find(fits).filter(|_| board.empty().len() > left)
            {
                board.place(color, cell);
                stones[color.index()].insert(cell);
            }
        }
        let next = Color::ALL[random.random_range(0..2)];
        game.set_position(Setup { stones, next, left: variant.stones_per_turn() }).unwrap();
        if variant.stones_per_turn() == 2 && random.random_bool(0.2) {
            game.play_stone(game.board().empty().into_iter().choose(random).unwrap()).unwrap();
        }
        // A win at once is kept only now and then, as it tests little.
        let wins = |turn: &Turn| after(&game, turn).outcome() == Some(Outcome::Won(game.mover()));
        if game.outcome().is_none()
            && game.board().empty().len() <= left
            && (random.random_bool(0.02) || !every_turn(&game).iter().any(wins))
        {
            return game;
        }
    }
}

/// White's reply far from the centre stone, which loses to a quiet turn.
fn lost_opening(rules: RuleSet, size: usize, blocks: &[Cell]) -> Game {
    let (variant, middle) = (Variant::connect6(size, rules).unwrap(), size / 2);
    let stones =
        [variant.centre(), Cell::new(middle - 3, middle - 2), Cell::new(middle, middle + 3)];
    Game::from_cells(variant, blocks, &stones).unwrap()
}
