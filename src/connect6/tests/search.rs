//! The whole player against exhaustive search, and under its limits.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::solver::assert_wins;
use super::{after, all_turns, game, network_player, positions, scaled};
use crate::base::budget::Budget;
use crate::base::simd::Path;
use crate::base::time::Instant;
use crate::connect6::net::{self, Network};
use crate::connect6::patterns::Patterns;
use crate::connect6::player::Connect6Player;
use crate::connect6::position::Position;
use crate::connect6::solver::{Effort, Solver};
use crate::connect6::{Evaluator, Tuning};
use crate::inarow::player::{Decision, Player};
use crate::inarow::rules::{Cell, CellSet, Game, Outcome, RuleSet, Variant};
use crate::inarow::search::{Evaluation, Proof, Rated};

fn player(threads: usize, memory_mb: usize) -> Connect6Player<Patterns> {
    Connect6Player::new(&Patterns, threads, memory_mb, Tuning::default())
}

fn verdict(decision: &Decision) -> Option<Proof> {
    decision.analysis.as_ref().unwrap().candidates.first()?.forced
}

/// 1, 0 or -1 for the mover.
pub fn minimax(game: &Game, known: &mut HashMap<Vec<Cell>, i32>) -> i32 {
    match game.outcome() {
        Some(Outcome::Draw) => return 0,
        Some(Outcome::Won(winner)) => return if winner == game.mover() { 1 } else { -1 },
        None => {}
    }
    let key: Vec<Cell> =
        game.board().empty().into_iter().chain(game.board().stones(game.mover())).collect();
    if let Some(&value) = known.get(&key) {
        return value;
    }
    let turns = all_turns(game, game.stones_left());
    let value = turns.iter().map(|turn| -minimax(&after(game, turn), known)).max().unwrap();
    known.insert(key, value);
    value
}

#[test]
fn endgames_keep_their_value_and_no_proof_is_false() {
    let mut players: [Box<dyn Player>; 4] = [
        Box::new(player(1, 4)),
        Box::new(player(3, 4)),
        Box::new(network_player(1, 4)),
        Box::new(network_player(2, 4)),
    ];
    let (mut seen, mut proofs) = ([0; 3], 0);
    let endgames = positions(6, &[6, 7, 8, 9]).filter(|game| game.board().empty().len() <= 9);
    for (index, game) in endgames.take(scaled(1000)).enumerate() {
        let known = &mut HashMap::new();
        let value = minimax(&game, known);
        let decision = players[index % 4].choose(&game, Budget::playouts(100_000));
        assert_eq!(decision.turn.len(), game.stones_left());
        assert_eq!(
            -minimax(&after(&game, &decision.turn), known),
            value,
            "{decision:?} in {game:?}"
        );
        let claimed = match verdict(&decision) {
            Some(Proof::Win(_)) => 1,
            Some(Proof::Loss(_)) => -1,
            Some(Proof::Draw) => 0,
            None => value,
        };
        assert!(
            claimed == value || super::is_decided_in_mid_turn(&game),
            "{decision:?} in {game:?}"
        );
        seen[(value + 1) as usize] += 1;
        proofs += usize::from(verdict(&decision).is_some());
    }
    assert!(seen.iter().all(|&count| count > 10), "{seen:?}");
    assert!(proofs > scaled(800), "only {proofs} were proved");
}

#[test]
fn wins_beyond_double_threats_beat_every_defence() {
    let (mut player, mut solver) = (player(1, 16), Solver::new());
    let mut proven_turn = |game: &Game, playouts| {
        let decision = player.choose(game, Budget::playouts(playouts));
        matches!(verdict(&decision), Some(Proof::Win(_))).then_some(decision.turn)
    };
    let mut games =
        positions(10, &[8, 9]).filter(|game| (12..36).contains(&game.board().empty().len()));
    for _ in 0..scaled(4) {
        let (game, turn) = loop {
            let game = games.next().unwrap();
            solver.forget();
            let effort = Effort::nodes(100_000);
            if !super::is_decided_in_mid_turn(&game)
                && solver.solve(&mut Position::new(&game), effort).is_none()
                && let Some(turn) = proven_turn(&game, 300)
            {
                break (game, turn);
            }
        };
        assert_wins(&mut |game, _| proven_turn(game, 100_000), &game, &turn, 20);
    }
}

#[test]
fn every_turn_is_legal_at_the_least_effort() {
    let mut player = player(1, 1);
    for (index, game) in positions(7, &[6, 8, 13, 19]).take(scaled(1500)).enumerate() {
        let decision = player.choose(&game, Budget::playouts(index as u64 % 4));
        assert_eq!(decision.turn.len(), game.stones_left());
        for candidate in decision.analysis.unwrap().candidates {
            let mut game = game.clone();
            candidate.line.iter().for_each(|turn| game.play_turn(turn).unwrap());
        }
        after(&game, &decision.turn);
    }
}

/// Lateness without a stopwatch: work is counted, and each part of a turn must heed one deadline.
#[test]
fn a_deadline_that_has_passed_stops_every_search_however_crowded_the_board() {
    let mut player = player(2, 1);
    for game in positions(11, &[13, 19]).take(scaled(600)) {
        let nodes_before = player.solver_nodes();
        let decision = player.choose(&game, Budget::until(Instant::now()));
        assert_eq!(decision.turn.len(), game.stones_left());
        let work = (decision.analysis.unwrap().playouts, player.solver_nodes() - nodes_before);
        assert!(work.0 <= 16 && work.1 < 2000, "{work:?} in {game:?}");
    }
}

const QUIET: &str = "9,9 9,10 8,8 7,9 8,11";

#[test]
fn a_full_store_is_recycled_and_the_search_goes_on() {
    // One megabyte holds some 4,000 nodes.
    let decision = player(2, 1).choose(&game(RuleSet::Standard, QUIET), Budget::playouts(30_000));
    let candidates = decision.analysis.unwrap().candidates;
    assert!(candidates.iter().map(|candidate| candidate.visits).sum::<u32>() > 10_000);
}

#[test]
fn the_tree_is_kept_within_a_game_and_dropped_when_the_rules_change() {
    let mut player = player(1, 16);
    let mut search = |game: &Game, playouts| {
        player.choose(game, Budget::playouts(playouts)).analysis.unwrap().candidates.remove(0)
    };
    let start = game(RuleSet::Standard, QUIET);
    let line = search(&start, 10_000).line;
    assert!(search(&after(&start, &line[0]), 10).visits > 100);
    let stones = after(&start, &line[0]).played_cells();
    let other_rules =
        Game::from_cells(Variant::full_connect6(RuleSet::Contest2017), &[], &stones).unwrap();
    assert!(search(&other_rules, 10).visits <= 10);
}

#[test]
fn the_turn_played_is_the_first_candidate_and_a_well_searched_one() {
    let mut player = network_player(1, 16);
    let is_quiet = |game: &Game| game.stones_left() == 2 && game.stones().count() < 14;
    let mut open = 0;
    for game in positions(14, &[15, 19]).filter(is_quiet).take(scaled(40)) {
        let Decision { turn, analysis } = player.choose(&game, Budget::playouts(600));
        let candidates = analysis.unwrap().candidates;
        assert_eq!(candidates[0].line[0], turn, "{candidates:?} in {game:?}");
        if candidates[0].forced.is_none() && candidates[0].win_chance > 0.2 {
            let most = candidates.iter().map(|candidate| candidate.visits).max().unwrap();
            assert!(10 * candidates[0].visits >= most, "{candidates:?} in {game:?}");
            open += 1;
        }
    }
    assert!(open > 10, "{open}");
}

#[test]
fn the_only_defence_is_played_without_a_search() {
    // White's fours in rows 0 and 18 each have one gap left.
    let stones =
        "9,9 0,0 1,0 6,0 6,18 2,0 3,0 4,8 14,11 4,0 0,18 16,3 12,14 1,18 2,18 2,12 17,9 3,18 4,18";
    let mut decision =
        player(1, 4).choose(&game(RuleSet::Standard, stones), Budget::playouts(1_000_000));
    decision.turn.sort();
    assert_eq!(decision.turn[..], [Cell::new(5, 0), Cell::new(5, 18)]);
    assert!(decision.analysis.unwrap().playouts < 100);
}

#[test]
fn a_lost_position_is_resisted_however_far_its_proof_has_got() {
    // A stone away from the fight loses in three turns; the best defences last eight.
    let game = game(RuleSet::Standard, "9,9 7,7 9,7 10,8 11,7 7,11 12,6 12,8 10,6");
    for playouts in [3000, 6000, 8000, 30_000] {
        let turn = player(1, 16).choose(&game, Budget::playouts(playouts)).turn;
        let effort = Effort::nodes(100_000);
        let quick = Solver::new().solve_within(&mut Position::new(&after(&game, &turn)), effort, 4);
        assert!(quick.is_none(), "{turn:?} after {playouts} playouts");
    }
}

#[test]
#[cfg(feature = "train")]
fn an_analysis_calls_a_position_lost_only_when_every_stone_is() {
    let game = game(RuleSet::Standard, "9,9 7,7 9,7 10,8 11,7 7,11 12,6 12,8 10,6");
    let mut player = player(1, 64);
    let is_lost = |proof| matches!(proof, Some(Proof::Loss(_)));
    let claim = (0..400)
        .find(|_| is_lost(player.analyze(&game, Budget::playouts(500), 2).candidates[0].forced));
    assert!(claim.is_some(), "the loss was never proved");
    assert!(player.weigh_stones(&game, 0).iter().all(|choice| is_lost(choice.proof)));
}

#[test]
fn a_forced_first_stone_is_valued_by_the_whole_search() {
    let game = game(RuleSet::Standard, "9,9 8,9 0,0 10,9 11,9 8,8 7,7 12,9 13,9");
    let analysis = player(1, 1).choose(&game, Budget::playouts(8000)).analysis.unwrap();
    assert!(u64::from(analysis.candidates[0].visits) > analysis.playouts / 3, "{analysis:?}");
    assert!(analysis.playouts > 100);
}

#[test]
fn proofs_hold_while_nodes_are_recycled_and_no_more_edges_fit() {
    // No memory at all leaves a store of 64 nodes, and no room to widen any but the root.
    let mut players: [Box<dyn Player>; 2] =
        [Box::new(player(2, 0)), Box::new(network_player(1, 0))];
    // A board on which no six is left is proved drawn at once.
    let has_room = |game: &Game| Position::new(game).lines_with(game.mover(), 0).next().is_some();
    let is_wide = |game: &Game| (7..=9).contains(&game.board().empty().len()) && has_room(game);
    let (mut proofs, mut late_proofs) = (0, 0);
    for (index, game) in positions(12, &[6, 7, 8]).filter(is_wide).take(scaled(600)).enumerate() {
        let decision = players[index % 2].choose(&game, Budget::playouts(5000));
        let Some(claimed) = verdict(&decision) else { continue };
        let known = &mut HashMap::new();
        let values = [minimax(&game, known), -minimax(&after(&game, &decision.turn), known)];
        assert_eq!(values, [claimed.value() as i32; 2], "{decision:?} in {game:?}");
        proofs += 1;
        late_proofs += usize::from(decision.analysis.unwrap().playouts > 128);
    }
    assert!(proofs > 50 && late_proofs > 5, "{proofs} {late_proofs}");
}

#[test]
fn a_long_win_by_double_threats_is_proved_without_the_first_solver_run() {
    // The position is from the tests of hzyhhzy/gomoku_nnue.
    let stones = "9,9 10,8 8,8 9,8 8,6 9,6 7,9 9,7 7,5 8,7 10,5 10,4 11,4 9,4 6,8 7,8 8,10 8,5 \
        6,7 7,6 9,10 11,6 9,12 7,4 7,3 7,7 7,2 5,7 8,3 5,6 9,3 12,7 9,2 6,10 13,6 6,5 \
        6,11 4,8 10,1 5,11 5,12 7,10 7,11 5,9 5,10 5,8 5,14 8,11 7,13 6,12 8,13 10,11 11,12 12,11 \
        12,13 14,6 14,4 13,5 13,4 12,5 13,7 11,7 12,8 13,9 14,8 12,10 3,8 12,9 2,8 11,8 11,9 11,10 \
        13,11 12,6 14,7 12,12 15,9 13,10 14,10 11,13 10,14 12,14 9,15";
    let (network, game) =
        (Network::new(net::embedded(), Path::fastest()), game(RuleSet::Standard, stones));
    let mut player = Connect6Player::new(&network, 1, 64, "root_solver_share=0".parse().unwrap());
    assert!(matches!(
        verdict(&player.choose(&game, Budget::playouts(40_000))),
        Some(Proof::Win(_))
    ));
}

#[test]
fn no_stone_goes_where_no_six_can_pass() {
    let variant = Variant::full_connect6(RuleSet::Contest2017);
    let centre = variant.centre();
    let ring: Vec<Cell> =
        variant.cells().into_iter().filter(|cell| cell.distance(centre) == 3).collect();
    let game = Game::from_cells(variant, &ring, &[centre]).unwrap();
    for playouts in [1, 500] {
        let turn = network_player(1, 4).choose(&game, Budget::playouts(playouts)).turn;
        assert!(turn.iter().all(|cell| cell.distance(centre) > 3), "{turn:?}");
    }
}

#[test]
fn a_panic_in_one_thread_ends_the_others_and_is_passed_on() {
    #[derive(Clone)]
    struct Fragile(Arc<AtomicU32>);

    impl Evaluator for Fragile {
        fn evaluate(
            &mut self,
            position: &Position,
            moves: CellSet,
            rated: &mut Vec<Rated>,
        ) -> Evaluation {
            assert_ne!(self.0.fetch_add(1, Relaxed), 50, "this evaluator is meant to fail");
            Patterns.evaluate(position, moves, rated)
        }
    }

    let search = || {
        let mut player = Connect6Player::new(&Fragile(Arc::default()), 3, 4, Tuning::default());
        player.choose(&game(RuleSet::Contest2017, QUIET), Budget::UNLIMITED)
    };
    assert!(std::panic::catch_unwind(search).is_err());
}
