//! The solver's wins, replayed against every legal defence.

use rand::Rng;

use super::{after, all_turns, is_decided_in_mid_turn, positions, scaled, winning_turns};
use crate::base::random;
use crate::connect6::position::Position;
use crate::connect6::solver::{Effort, Solver, Win};
use crate::connect6::threats::{Threats, winning_turn};
use crate::inarow::rules::{Cell, Color, Game, Outcome, Turn, Verdict};

const SEARCH: Effort = Effort::nodes(300);
const REPLAY: Effort = Effort::nodes(1_000_000);

/// Suggests the winner's turn in a game that it should win within so many turns.
pub type Strategy<'a> = dyn FnMut(&Game, u8) -> Option<Turn> + 'a;

pub fn strategy_of(solver: &mut Solver) -> impl FnMut(&Game, u8) -> Option<Turn> {
    |game, turns| Some(solver.solve_within(&mut Position::new(game), REPLAY, turns)?.turn)
}

/// Asserts that `turn` wins within `turns`. The strategy only suggests the winner's later turns:
/// the referee judges them, and every defence is tried.
pub fn assert_wins(strategy: &mut Strategy, game: &Game, turn: &[Cell], turns: u8) {
    let (winner, game) = (game.mover(), after(game, turn));
    if let Some(outcome) = game.outcome() {
        return assert_eq!(outcome, Outcome::Won(winner), "{game:?}");
    }
    assert!(turns > 1, "the win comes too late in {game:?}");
    let stones_after = (game.board().empty().len() - game.stones_left()).min(2);
    assert!(stones_after > 0, "the board fills up in {game:?}");
    let sixes = winning_turns(&game, winner, stones_after);
    for defence in all_turns(&game, game.stones_left()) {
        match game.board().judge(!winner, &defence) {
            Some(Verdict::Win) => panic!("{defence:?} wins for the defender in {game:?}"),
            Some(Verdict::Loss) => {}
            None if sixes.iter().any(|six| six.iter().all(|cell| !defence.contains(cell))) => {}
            None => {
                let game = after(&game, &defence);
                let next = strategy(&game, turns - 1);
                let next =
                    next.unwrap_or_else(|| panic!("no win in {} is left in {game:?}", turns - 1));
                assert_wins(strategy, &game, &next, turns - 1);
            }
        }
    }
}

/// Wins of `least_turns` or more, with the solver that found them.
fn for_wins(
    seed: u64,
    count: usize,
    least_turns: u8,
    mut check: impl FnMut(&mut Solver, &Game, Win),
) {
    let mut solver = Solver::new();
    let mut games =
        positions(seed, &[7, 9, 10, 11, 12, 13]).filter(|game| !is_decided_in_mid_turn(game));
    let mut found = 0;
    while found < count {
        let game = games.next().unwrap();
        let mut position = Position::new(&game);
        solver.forget();
        let win = solver.solve(&mut position, SEARCH);
        assert_eq!(position, Position::new(&game));
        if let Some(win) = win.filter(|win| win.turns >= least_turns) {
            check(&mut solver, &game, win);
            found += 1;
        }
    }
}

#[test]
fn claimed_wins_beat_every_defence() {
    for (least_turns, count) in [(2, 400), (4, 60)] {
        for_wins(least_turns.into(), scaled(count), least_turns, |solver, game, win| {
            assert_wins(&mut strategy_of(solver), game, &win.turn, win.turns);
        });
    }
}

#[test]
fn every_win_in_two_turns_is_found() {
    let (mut solver, mut wins) = (Solver::new(), 0);
    let is_open = |game: &Game| game.stones_left() == 2 && game.board().empty().len() >= 12;
    for game in positions(15, &[11]).filter(is_open).take(scaled(900)) {
        let (mut position, attacker) = (Position::new(&game), game.mover());
        if winning_turn(&position, attacker, 2).is_some() {
            continue;
        }
        let wins_in_two = |turn: &[Cell; 2]| {
            let mut after = position.clone();
            turn.iter().for_each(|&cell| after.play(cell));
            let threats = Threats::sure(&after, attacker);
            game.judge(turn).is_none()
                && Threats::possible(&after, !attacker).is_empty()
                && !threats.is_empty()
                && threats.lone_blocks().is_empty()
                && threats.block_pairs().is_empty()
        };
        if let Some(turn) = all_turns(&game, 2).into_iter().find(wins_in_two) {
            solver.forget();
            assert!(
                solver.solve_within(&mut position, REPLAY, 2).is_some(),
                "{turn:?} in {game:?}"
            );
            wins += 1;
        }
    }
    assert!(wins > 5, "{wins}");
}

#[test]
fn a_defending_stone_outside_the_zone_changes_nothing() {
    let (mut solver, mut checked) = (Solver::new(), 0);
    let mut games = positions(5, &[7, 9, 11, 13]).filter(|game| game.stones_left() == 1);
    while checked < scaled(5000) {
        let game = games.next().unwrap();
        let position = Position::new(&game);
        let has_threat = |color| !Threats::possible(&position, color).is_empty();
        if position.empty().len() < 8
            || is_decided_in_mid_turn(&game)
            || Color::ALL.into_iter().any(has_threat)
        {
            continue;
        }
        solver.forget();
        let Some(win) = solver.solve_after_pass(&position, SEARCH) else { continue };
        for extra in position.empty() - win.zone {
            let mut position = position.clone();
            position.play(extra);
            let still = solver.solve_within(&mut position, REPLAY, win.turns);
            assert!(still.is_some(), "{extra} defends in {game:?}");
            checked += 1;
        }
    }
}

#[test]
fn a_whole_defending_turn_outside_the_zone_of_a_pass_loses() {
    let (mut solver, mut random) = (Solver::new(), random::seeded(13, 0));
    let mut games = positions(13, &[9, 10, 11]).filter(|game| game.stones_left() == 2);
    let mut checked = 0;
    while checked < scaled(20_000) {
        let game = games.next().unwrap();
        let position = Position::new(&game);
        let has_threat = |color| !Threats::possible(&position, color).is_empty();
        if position.empty().len() < 8 || Color::ALL.into_iter().any(has_threat) {
            continue;
        }
        solver.forget();
        let Some(win) = solver.solve_after_pass(&position, SEARCH) else { continue };
        let mut defences = all_turns(&game, 2);
        defences.retain(|turn| turn.iter().all(|&cell| !win.zone.contains(cell)));
        for defence in defences.iter().filter(|&turn| game.judge(turn).is_none()) {
            let (game, mut strategy) = (after(&game, defence), strategy_of(&mut solver));
            let turn = strategy(&game, win.turns);
            let turn = turn.unwrap_or_else(|| panic!("{defence:?} defends in {game:?}"));
            if random.random_ratio(1, 200) {
                assert_wins(&mut strategy, &game, &turn, win.turns);
            }
            checked += 1;
        }
    }
}
