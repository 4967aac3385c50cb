use rand::seq::IteratorRandom;

use super::*;
use crate::base::budget::Budget;
use crate::base::random;
use crate::bot::players;
use crate::inarow::notation::parse_cells;
use crate::inarow::player::{Analysis, Candidate, Decision, Player};
use crate::inarow::rules::{Cell, Color, Game, Outcome, RuleSet, Turn, Variant};
use crate::inarow::search::Proof;

fn game(variant: Variant, stones: &str) -> Game {
    Game::from_cells(variant, &[], &parse_cells(stones, variant).unwrap()).unwrap()
}

fn three_by_three() -> Variant {
    Variant::tictactoe(3, 3, 3).unwrap()
}

fn reviewed(game: &Game, analyst: &mut Analyst, playouts: u64) -> Vec<ReviewedTurn> {
    in_order(Backwards::new(game).steps(analyst, Allowance::Playouts(playouts)))
}

fn searcher(variant: Variant) -> Analyst {
    let options = players::Options { threads: 1, memory_mb: 16, ..Default::default() };
    Analyst::new(variant, &options).unwrap()
}

/// Black's score with best play.
fn minimax(game: &mut Game) -> f32 {
    match game.outcome() {
        Some(Outcome::Won(color)) => return f32::from(color == Color::Black),
        Some(Outcome::Draw) => return 0.5,
        None => {}
    }
    let better = if game.mover() == Color::Black { f32::max } else { f32::min };
    let cells = game.board().empty();
    let score = |cell| {
        game.play_stone(cell).unwrap();
        let score = minimax(game);
        game.undo().unwrap();
        score
    };
    cells.into_iter().map(score).reduce(better).unwrap()
}

#[test]
fn chances_and_labels_agree_with_minimax() {
    let (mut random, mut analyst) = (random::seeded(1, 0), searcher(three_by_three()));
    let mut seen = Vec::new();
    for _ in 0..25 {
        let mut game = Game::new(three_by_three());
        while game.outcome().is_none() {
            game.play_stone(game.board().empty().into_iter().choose(&mut random).unwrap()).unwrap();
        }
        let turns = reviewed(&game, &mut analyst, 100_000);
        assert_eq!(turns.len(), game.turns().len());
        for turn in turns {
            let [mut before, mut after] = turn.positions(&game);
            // The empty board is known to be a draw, and takes long to solve.
            let before = if turn.number == 1 { 0.5 } else { minimax(&mut before) };
            let after = minimax(&mut after);
            let was_won = before == f32::from(turn.side == Color::Black);
            let label = if was_won { Label::MissedWin } else { Label::Blunder };
            let label = (before != after).then_some(label);
            assert_eq!((turn.black_chance(), turn.label()), (after, label), "{game:?} {turn:?}");
            seen.push(label);
        }
    }
    assert!(seen.contains(&Some(Label::MissedWin)) && seen.contains(&Some(Label::Blunder)));
}

#[test]
fn a_slower_win_is_no_miss_but_letting_it_go_is() {
    let variant = Variant::full_connect6(RuleSet::Standard);
    let last_turn = |stones: &str| {
        let turn = reviewed(&game(variant, stones), &mut searcher(variant), 300).pop().unwrap();
        assert_eq!(turn.best.forced, Some(Proof::Win(1)));
        turn.label()
    };
    // Black could make six in row 9, and makes a second open four instead.
    let two_threes = "9,9 0,0 0,18 10,9 11,9 18,0 18,18 5,4 5,5 0,9 18,9 12,9 3,15 9,0 9,18";
    assert_eq!(last_turn(&format!("{two_threes} 5,6 5,7")), None);
    // The same, while White has a four too.
    let both = "9,9 0,0 1,0 10,9 11,9 2,0 18,18 5,4 5,5 0,9 18,9 12,9 3,15 3,0 9,18";
    assert_eq!(last_turn(&format!("{both} 5,6 5,7")), Some(Label::MissedWin));
}

/// Likes the last empty cell, with the chance that its function gives.
struct Opinion(fn(&Game) -> f32);

impl Player for Opinion {
    fn choose(&mut self, game: &Game, _: Budget) -> Decision {
        let turn: Turn = game.board().empty().into_iter().last().into_iter().collect();
        let (line, win_chance) = (vec![turn.clone()], self.0(game));
        let candidates =
            vec![Candidate { line, win_chance, draw_chance: 0.0, visits: 1, forced: None }];
        Decision { turn, analysis: Some(Analysis { candidates, playouts: 1 }) }
    }
}

#[test]
fn the_game_shows_the_answer_that_a_short_sighted_search_misses() {
    // Even, until Black has the corner and the centre against White's edge.
    let opinion = Opinion(|game| match game.stones().nth(2) {
        Some((_, cell)) if cell == Cell::new(1, 1) => [0.875, 0.125][game.mover().index()],
        _ => 0.5,
    });
    let game = game(three_by_three(), "1 2 5 6");
    let turns = reviewed(&game, &mut Analyst { player: Box::new(opinion), stop: None }, 1);
    let labels: Vec<_> = turns.iter().map(ReviewedTurn::label).collect();
    assert_eq!(labels, [None, Some(Label::Blunder), None, None]);
    let answer = turns[1].answer.as_ref().unwrap();
    assert_eq!((answer.line[0][0], answer.win_chance), (Cell::new(1, 1), 0.875));
}

#[test]
fn a_turn_is_not_blamed_for_an_alternative_that_the_other_side_refutes() {
    // Black knows that it is ahead, and White does not.
    let opinion = Opinion(|game| [0.875, 0.5][game.mover().index()]);
    let mut analyst = Analyst { player: Box::new(opinion), stop: None };
    let turns = reviewed(&game(three_by_three(), "1 2 5 6"), &mut analyst, 1);
    assert!(turns.iter().all(|turn| turn.label().is_none() && turn.black_chance() == 0.875));
}

#[test]
fn a_pass_is_a_turn_of_its_own() {
    let mut game = game(three_by_three(), "1 2");
    game.force_turn(Color::White, &[Cell::new(1, 1)]).unwrap();
    let turns = reviewed(&game, &mut searcher(game.variant()), 100);
    let told: Vec<_> = turns.iter().map(|it| (it.number, it.side, it.stones().len())).collect();
    let [black, white] = Color::ALL;
    assert_eq!(told, [(1, black, 1), (2, white, 1), (3, black, 0), (4, white, 1)]);
}
