//! The bitboard rules against a naive referee, over random games that are rich in long runs.
//! `REFERENCE_POSITIONS` sets how many positions are compared.

#[allow(dead_code, reason = "the tests of the binary use the rest")]
#[path = "../../../tests/common/referee.rs"]
mod referee;

use crate::inarow::rules::Kind;
use std::collections::BTreeSet;

use rand::Rng;
use rand::seq::IndexedRandom;

use super::*;
use crate::base::random::{self, Random};
use referee::{DIRECTIONS, End, Mark, RULE_SETS, Referee, Spot};

fn spot(cell: Cell) -> Spot {
    (cell.x(), cell.y())
}

fn new_game(random: &mut Random) -> (Game, Referee) {
    let (variant, referee) = if random.random_bool(0.85) {
        let (size, rules) = (random.random_range(6..=19), *RULE_SETS.choose(random).unwrap());
        (Variant::connect6(size, rules.parse().unwrap()), Referee::connect6(size, rules))
    } else {
        let [width, height, k] = [1..=19, 1..=19, 3..=6].map(|range| random.random_range(range));
        (Variant::tictactoe(width, height, k), Referee::tictactoe(width, height, k))
    };
    (Game::new(variant.unwrap()), referee)
}

/// Nine cells in a row, cut off by the largest board. Half of them start on an edge.
fn track(random: &mut Random, referee: &Referee) -> Vec<Cell> {
    let [x, y] = [referee.width, referee.height].map(|side| {
        *[0, side - 1, random.random_range(0..side), random.random_range(0..side)]
            .choose(random)
            .unwrap()
    });
    let ((dx, dy), way) = (*DIRECTIONS.choose(random).unwrap(), *[1, -1].choose(random).unwrap());
    (0..9)
        .map(|n| (x.wrapping_add_signed(n * way * dx), y.wrapping_add_signed(n * way * dy)))
        .filter(|&(x, y)| x < Cell::MAX_SIDE && y < Cell::MAX_SIDE)
        .map(|(x, y)| Cell::new(x, y))
        .collect()
}

/// Mostly empty cells of `track`, and now and then one that is taken or off the board.
fn pick(random: &mut Random, track: &[Cell], referee: &Referee) -> Cell {
    let (wild, empty) = (*track.choose(random).unwrap(), referee.empty());
    let is_empty = |cell: &Cell| referee.at(spot(*cell)) == Some(Mark::Empty);
    let on_track: Vec<Cell> = track.iter().copied().filter(is_empty).collect();
    let anywhere = empty.choose(random).map(|&(x, y)| Cell::new(x, y));
    match random.random_range(0..20) {
        0 => wild,
        1..8 => anywhere.unwrap_or(wild),
        _ => on_track.choose(random).copied().or(anywhere).unwrap_or(wild),
    }
}

/// Does one random thing to both, legal or not.
fn step(random: &mut Random, tracks: &[Vec<Cell>; 2], game: &mut Game, referee: &mut Referee) {
    let count =
        if random.random_bool(0.9) { game.stones_left() } else { random.random_range(0..4) };
    let track = &tracks[referee.mover()];
    let cells: Vec<Cell> = (0..count).map(|_| pick(random, track, referee)).collect();
    let spots: Vec<Spot> = cells.iter().copied().map(spot).collect();
    let before = game.clone();
    let (result, expected) = match (random.random_range(0..40), &cells[..]) {
        (0..3, _) => (game.block(&cells), referee.with_blocks(&spots)),
        (3..5, _) => (game.undo(), referee.with_undo()),
        (5, _) => {
            let stones: Vec<Cell> = game.stones().map(|(_, cell)| cell).chain(cells).collect();
            let spots: Vec<Spot> = stones.iter().copied().map(spot).collect();
            (game.set_up(&stones), referee.with_setup(&spots))
        }
        (6..16, &[cell, ..]) => (game.play_stone(cell), referee.with_stone(spot(cell))),
        _ if game.pending().len() + count > 2 => {
            (game.force_turn(game.mover(), &cells), referee.with_turn(&spots))
        }
        _ => {
            let expected = referee.with_turn(&spots);
            if let Some(after) = &expected {
                let verdict = match after.end() {
                    Some(End::Won(side)) if side == referee.mover() => Some(Verdict::Win),
                    Some(End::Won(_)) => Some(Verdict::Loss),
                    _ => None,
                };
                assert_eq!(game.judge(&cells), verdict, "judging {cells:?} in {game:?}");
            }
            (game.play_turn(&cells), expected)
        }
    };
    assert_eq!(result.is_ok(), expected.is_some(), "{result:?} for {spots:?} in {before:?}");
    match expected {
        Some(after) => *referee = after,
        None => assert_eq!(*game, before, "a refusal changed the game"),
    }
}

fn compare(game: &Game, referee: &Referee) {
    for (x, y) in referee.spots() {
        let mark = match game.board().content(Cell::new(x, y)) {
            Content::Empty => Mark::Empty,
            Content::Block => Mark::Block,
            Content::Stone(color) => Mark::Stone(color.index()),
        };
        assert_eq!(Some(mark), referee.at((x, y)), "{x},{y} in {game:?}");
    }
    let end = game.outcome().map(|outcome| match outcome {
        Outcome::Won(color) => End::Won(color.index()),
        Outcome::Draw => End::Draw,
    });
    let expected = (referee.end(), referee.mover(), referee.stones_left());
    assert_eq!((end, game.mover().index(), game.stones_left()), expected, "{game:?}");
}

/// How a Connect6 game ended, in words.
fn ending(game: &Game) -> Option<&'static str> {
    let run = game.deciding_cells();
    let has_block = run.iter().any(|&cell| game.board().blocks().contains(cell));
    Some(match (game.outcome()?, run.len(), has_block) {
        (Outcome::Draw, 0, _) => "draw",
        (Outcome::Won(_), 6, false) => "six",
        (Outcome::Won(_), 6, true) => "six with a block",
        (Outcome::Won(_), 7.., false) => "overline",
        (Outcome::Won(_), 7.., true) => "overline with a block",
        _ => panic!("{run:?} does not decide {game:?}"),
    })
}

#[test]
fn the_rules_agree_with_a_naive_referee() {
    let positions = std::env::var("REFERENCE_POSITIONS").map_or(60_000, |n| n.parse().unwrap());
    let mut random = random::seeded(1, 0);
    let (mut compared, mut endings) = (0, BTreeSet::new());
    while compared < positions {
        let (mut game, mut referee) = new_game(&mut random);
        let mut tracks = [(); 2].map(|()| track(&mut random, &referee));
        // Going on a little after the end tries refusals and takes the end back.
        while game.outcome().is_none() || random.random_bool(0.5) {
            if random.random_bool(0.05) {
                tracks[referee.mover()] = track(&mut random, &referee);
            }
            let before = game.clone();
            step(&mut random, &tracks, &mut game, &mut referee);
            compare(&game, &referee);
            compared += usize::from(game != before);
        }
        if game.variant().kind() == Kind::Connect6 {
            endings.extend(ending(&game).map(|ending| (referee.rules, ending)));
        }
    }
    let with_blocks = [("2018", "six with a block"), ("2018", "overline with a block")];
    let possible: BTreeSet<_> = RULE_SETS
        .into_iter()
        .flat_map(|rules| ["draw", "six", "overline"].map(|ending| (rules, ending)))
        .filter(|&ending| ending != ("2017", "overline"))
        .chain(with_blocks)
        .collect();
    assert_eq!(endings, possible);
}
