//! The ranking of a position's best turns.

use std::collections::HashSet;

use super::search::minimax;
use super::{after, all_turns, game, is_decided_in_mid_turn, network_player, positions, scaled};
use crate::base::budget::Budget;
use crate::inarow::player::Player;
use crate::inarow::rules::{Cell, RuleSet};
use crate::inarow::search::Proof;

#[test]
fn every_turn_of_an_endgame_is_listed_once_in_order_and_with_its_true_result() {
    let mut player = network_player(1, 4);
    let endgames = positions(13, &[7, 8, 9])
        .filter(|game| game.board().empty().len() <= 7 && !is_decided_in_mid_turn(game));
    for game in endgames.take(scaled(150)) {
        let candidates = player.analyze(&game, Budget::playouts(100_000), 1000).candidates;
        assert_eq!(candidates.len(), all_turns(&game, game.stones_left()).len(), "{game:?}");
        assert!(candidates.is_sorted_by(|a, b| a.win_chance >= b.win_chance), "{candidates:?}");
        for candidate in candidates {
            let truth = -minimax(&after(&game, &candidate.line[0]), &mut Default::default());
            assert_eq!(
                candidate.forced.map(|proof| proof.value()),
                Some(truth as f32),
                "{candidate:?} in {game:?}"
            );
        }
    }
}

#[test]
fn a_second_win_is_listed_before_any_turn_that_is_not_proved() {
    let game = game(RuleSet::Standard, "9,9 10,10 10,11 8,10 10,8 7,11 8,11 11,7 11,9 12,6 11,10");
    let candidates = network_player(1, 16).analyze(&game, Budget::playouts(20_000), 5).candidates;
    let wins = candidates.iter().take_while(|it| matches!(it.forced, Some(Proof::Win(_))));
    let second = [Cell::new(10, 9), Cell::new(8, 9)];
    assert!(
        wins.clone().any(|it| second.iter().all(|cell| it.line[0].contains(cell))),
        "{candidates:?}"
    );
    assert!(wins.count() > 1 && candidates.iter().all(|it| it.win_chance > 0.5), "{candidates:?}");
}

#[test]
fn mirror_images_count_once_at_any_effort() {
    let game = game(RuleSet::Standard, "9,9");
    // Two turns around the lone stone are alike only if they make congruent triangles with it.
    let triangle = |turn: &[Cell]| {
        let square = |a: Cell, b: Cell| a.x().abs_diff(b.x()).pow(2) + a.y().abs_diff(b.y()).pow(2);
        let sides = [turn[0], turn[1]].map(|cell| square(cell, Cell::new(9, 9)));
        (sides[0].min(sides[1]), sides[0].max(sides[1]), square(turn[0], turn[1]))
    };
    for playouts in [1, 3000] {
        let analysis = network_player(1, 16).analyze(&game, Budget::playouts(playouts), 12);
        let shapes: HashSet<_> =
            analysis.candidates.iter().map(|it| triangle(&it.line[0])).collect();
        assert_eq!(shapes.len(), 12, "{analysis:?}");
        assert!(analysis.playouts <= playouts + 1, "{analysis:?}");
        assert!(
            playouts == 1 || analysis.candidates.iter().all(|it| it.visits > 100),
            "{analysis:?}"
        );
    }
}
