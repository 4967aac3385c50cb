use std::collections::{HashMap, HashSet};

use rand::Rng;
use rand::seq::IteratorRandom;

use super::player::TicTacToePlayer;
use super::position::Position;
use crate::base::budget::Budget;
use crate::base::random;
use crate::inarow::drawing::draw;
use crate::inarow::player::Player;
use crate::inarow::rules::{Cell, Color, Game, Outcome, Variant};
use crate::inarow::search::{Proof, TreeTuning};

fn three_by_three() -> Game {
    Game::new(Variant::tictactoe(3, 3, 3).unwrap())
}

/// Calls `visit` on every position of every game that follows from `game`.
fn walk(game: &mut Game, visit: &mut impl FnMut(&Game)) {
    visit(game);
    if game.outcome().is_none() {
        for cell in game.board().empty() {
            game.play_stone(cell).unwrap();
            walk(game, visit);
            game.undo().unwrap();
        }
    }
}

/// A 3×3 position as a number, after one of the square's eight symmetries.
fn code(game: &Game, symmetry: usize) -> u32 {
    let digit = |(color, cell): (Color, Cell)| {
        let x = if symmetry & 1 == 0 { cell.x() } else { 2 - cell.x() };
        let y = if symmetry & 2 == 0 { cell.y() } else { 2 - cell.y() };
        let place = if symmetry & 4 == 0 { 3 * y + x } else { 3 * x + y };
        (color.index() as u32 + 1) << (2 * place)
    };
    game.stones().map(digit).sum()
}

#[test]
fn the_rules_give_the_known_counts_of_positions_and_games() {
    let (mut positions, mut classes) = (HashSet::new(), HashSet::new());
    let (mut wins, mut draws) = ([0; 2], 0);
    walk(&mut three_by_three(), &mut |game| {
        if positions.insert(code(game, 0)) {
            classes.insert((0..8).map(|symmetry| code(game, symmetry)).min());
        }
        match game.outcome() {
            Some(Outcome::Won(color)) => wins[color.index()] += 1,
            Some(Outcome::Draw) => draws += 1,
            None => {}
        }
    });
    assert_eq!((positions.len(), classes.len()), (5478, 765));
    assert_eq!((wins, draws), ([131_184, 77_904], 46_080));
}

/// Plain minimax over the referee, which shares nothing with the search.
#[derive(Default)]
struct Minimax(HashMap<(Vec<Cell>, Vec<Cell>), i8>);

impl Minimax {
    /// 1, 0 or -1 for the side to move. One `Minimax` serves one variant and one set of blocks.
    fn value(&mut self, game: &Game) -> i8 {
        if let Some(outcome) = game.outcome() {
            return -i8::from(outcome != Outcome::Draw);
        }
        let [black, white] =
            Color::ALL.map(|color| game.board().stones(color).into_iter().collect());
        let key = (black, white);
        if let Some(&value) = self.0.get(&key) {
            return value;
        }
        let mut best = -1;
        for cell in game.board().empty() {
            if best < 1 {
                best = best.max(-self.value(&after(game, cell)));
            }
        }
        self.0.insert(key, best);
        best
    }
}

fn after(game: &Game, cell: Cell) -> Game {
    let mut next = game.clone();
    next.play_stone(cell).unwrap();
    next
}

fn shown(game: &Game) -> String {
    draw(game, Default::default())
}

fn bot() -> Box<dyn Player> {
    Box::new(TicTacToePlayer::new(1, 64, TreeTuning::default()))
}

/// The bot's move, after checking it and everything that it claims against `minimax`.
fn checked_move(bot: &mut dyn Player, game: &Game, minimax: &mut Minimax) -> Cell {
    let decision = bot.choose(game, Budget::playouts(100_000));
    let (cell, candidates) = (decision.turn[0], decision.analysis.unwrap().candidates);
    let kept = -minimax.value(&after(game, cell));
    assert_eq!(kept, minimax.value(game), "{cell} in\n{}", shown(game));
    assert_eq!(candidates[0].line[0], decision.turn);
    if matches!(candidates[0].forced, Some(Proof::Win(_))) {
        let end = candidates[0].line.iter().fold(game.clone(), |game, turn| after(&game, turn[0]));
        assert_eq!(end.outcome(), Some(Outcome::Won(game.mover())), "{}", shown(game));
    }
    for candidate in candidates {
        let claimed = match candidate.forced {
            Some(Proof::Win(_)) => 1,
            Some(Proof::Draw) => 0,
            Some(Proof::Loss(_)) => -1,
            None => continue,
        };
        let value = -minimax.value(&after(game, candidate.line[0][0]));
        assert_eq!(claimed, value, "{candidate:?} in\n{}", shown(game));
    }
    cell
}

#[test]
fn in_every_position_it_keeps_the_value_and_takes_a_win_at_once() {
    let (mut bot, mut minimax, mut seen) = (bot(), Minimax::default(), HashSet::new());
    walk(&mut three_by_three(), &mut |game| {
        if game.outcome().is_none() && seen.insert(code(game, 0)) {
            let wins = |cell| game.judge(&[cell]).is_some();
            let cell = checked_move(bot.as_mut(), game, &mut minimax);
            let can_win = game.board().empty().into_iter().any(wins);
            assert_eq!(wins(cell), can_win, "{}", shown(game));
        }
    });
    assert_eq!(seen.len(), 4520);
}

/// The exact chance that the bot beats an opponent who plays at random. It must never lose.
fn chance_against_random(bot: &mut dyn Player, game: &Game, side: Color) -> f64 {
    if let Some(outcome) = game.outcome() {
        assert_ne!(outcome, Outcome::Won(!side), "{}", shown(game));
        return f64::from(outcome == Outcome::Won(side));
    }
    let moves: Vec<Cell> = if game.mover() == side {
        bot.choose(game, Budget::playouts(100_000)).turn.to_vec()
    } else {
        game.board().empty().into_iter().collect()
    };
    let chances = moves.iter().map(|&cell| chance_against_random(bot, &after(game, cell), side));
    chances.sum::<f64>() / moves.len() as f64
}

#[test]
fn it_sets_the_traps_that_a_random_opponent_falls_into() {
    let [first, second] =
        Color::ALL.map(|side| chance_against_random(bot().as_mut(), &three_by_three(), side));
    assert!(first > 0.99 && second > 0.91, "{first} and {second}");
}

/// Whether the bot gets at least `least`, 1 or 0, against every line of play.
fn holds(
    bot: &mut dyn Player,
    game: &Game,
    side: Color,
    least: i8,
    seen: &mut HashSet<u64>,
) -> bool {
    match game.outcome() {
        Some(Outcome::Won(winner)) => winner == side,
        Some(Outcome::Draw) => least == 0,
        None if least == 0 && !could_still_win(game, !side) => true,
        None if !seen.insert(Position::new(game).key()) => true,
        None if game.mover() == side => {
            let cell = bot.choose(game, Budget::playouts(2000)).turn[0];
            holds(bot, &after(game, cell), side, least, seen)
        }
        None => game
            .board()
            .empty()
            .into_iter()
            .all(|cell| holds(bot, &after(game, cell), side, least, seen)),
    }
}

/// Whether `side` would have a run if it got every empty cell.
fn could_still_win(game: &Game, side: Color) -> bool {
    let empty: Vec<Cell> = game.board().empty().into_iter().collect();
    game.board().judge(side, &empty).is_some()
}

fn assert_holds((width, height, k): (usize, usize, usize), side: Color, least: i8) {
    let game = Game::new(Variant::tictactoe(width, height, k).unwrap());
    let held = holds(bot().as_mut(), &game, side, least, &mut HashSet::new());
    assert!(held, "{width},{height},{k} as {side}");
}

#[test]
fn it_wins_the_known_first_player_wins_against_every_defence() {
    assert_holds((4, 3, 3), Color::Black, 1);
    assert_holds((4, 4, 3), Color::Black, 1);
}

#[test]
#[ignore = "plays every line of the game, which takes a minute"]
fn it_holds_four_in_a_row_on_4x4_against_every_attack() {
    Color::ALL.into_iter().for_each(|side| assert_holds((4, 4, 4), side, 0));
}

/// Symmetry, dead cells, forks and the draw bound all prune; blocks and odd shapes try each.
#[test]
fn its_proofs_agree_with_minimax_on_other_boards_with_blocks() {
    let (mut random, mut bot) = (random::seeded(8, 0), bot());
    let mut values = [0; 3];
    while values.iter().sum::<u32>() < 600 {
        let [width, height] = [0; 2].map(|_| random.random_range(1..=6));
        let mut game =
            Game::new(Variant::tictactoe(width, height, random.random_range(3..=5)).unwrap());
        let blocks = random.random_range(0..4);
        game.block(&game.board().empty().into_iter().choose_multiple(&mut random, blocks)).unwrap();
        while game.outcome().is_none() && game.board().empty().len() > 9 {
            let quiet = |&cell: &Cell| game.judge(&[cell]).is_none();
            let Some(cell) = game.board().empty().into_iter().filter(quiet).choose(&mut random)
            else {
                break;
            };
            game.play_stone(cell).unwrap();
        }
        if game.outcome().is_none() && game.board().empty().len() <= 9 {
            let mut minimax = Minimax::default();
            checked_move(bot.as_mut(), &game, &mut minimax);
            values[(minimax.value(&game) + 1) as usize] += 1;
        }
    }
    assert!(values.iter().all(|&count| count > 5), "losses, draws and wins: {values:?}");
}
