//! Games differ by the seed, and no thought is spent where it can change nothing.

use std::collections::HashSet;

use super::{game, network_player, positions};
use crate::base::budget::Budget;
use crate::inarow::player::Player;
use crate::inarow::rules::{Cell, Game, RuleSet, Turn, Variant};

fn turn(game: &Game, seed: u64) -> Turn {
    let decision = network_player(1, 4).varied(seed).choose(game, Budget::playouts(300));
    let best = &decision.analysis.unwrap().candidates[0];
    assert_eq!(best.line[0], decision.turn);
    let mut after = game.clone();
    best.line.iter().for_each(|turn| after.play_turn(turn).unwrap());
    let mut turn = decision.turn;
    turn.sort();
    turn
}

#[test]
fn the_reply_to_the_first_stone_depends_on_the_seed_alone() {
    let game = game(RuleSet::Standard, "9,9");
    let replies: HashSet<_> = (0..24).map(|seed| turn(&game, seed)).collect();
    assert!(replies.len() >= 4, "{replies:?}");
    assert_eq!(turn(&game, 5), turn(&game, 5));
}

#[test]
fn turns_of_equal_worth_vary_where_no_mirror_helps() {
    let is_quiet =
        |game: &Game| game.stones_left() == 2 && (7..14).contains(&game.stones().count());
    let varies = |game: &Game| (1..4).any(|seed| turn(game, seed) != turn(game, 0));
    let varied = positions(16, &[19]).filter(is_quiet).take(60).filter(varies).count();
    assert!((1..30).contains(&varied), "{varied} of 60");
}

#[test]
fn an_empty_board_and_a_dead_one_get_only_a_glance() {
    let variant = Variant::connect6(9, RuleSet::Standard).unwrap();
    let is_wall = |cell: &Cell| (cell.x() + 2 * cell.y()).is_multiple_of(5);
    let walls: Vec<_> = variant.cells().into_iter().filter(is_wall).collect();
    for blocks in [&[][..], &walls] {
        let game = Game::from_cells(variant, blocks, &[]).unwrap();
        let decision = network_player(1, 4).choose(&game, Budget::playouts(100_000));
        assert!(decision.analysis.unwrap().playouts < 100);
        assert!(!blocks.is_empty() || decision.turn[..] == [variant.centre()]);
    }
}
