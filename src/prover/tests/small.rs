use super::*;
use crate::base::random::seeded;
use crate::inarow::search::Proof;
use crate::proof::file::position;
use crate::prover::Follower;

/// `CASES` in the environment multiplies the positions, for a long run.
pub fn cases(usual: usize) -> usize {
    usual * std::env::var("CASES").map_or(1, |factor| factor.parse().unwrap())
}

#[test]
fn every_endgame_gets_the_result_of_minimax_and_all_its_winning_turns() {
    let (mut random, mut seen) = (seeded(1, 0), [0; 3]);
    for index in 0..cases(400) {
        let (game, mut minimax) = (endgame(&mut random, 2 + index % 8), Minimax::default());
        let mut prover = Prover::new(&game, &network(), 1 + index % 2, 64).wanting_all();
        prover.advance(AMPLE);
        let (expected, place) = (minimax.outcome(&game), position(&game));
        assert!(prover.is_done() && prover.has_all() && prover.result().is_some(), "{place}");
        let checked = checked(&prover).1;
        assert_eq!(checked.outcome, expected, "{place}");
        let (kind, result) = match expected {
            Outcome::Won(winner) if winner == game.mover() => (0, Proof::Win(checked.turns)),
            Outcome::Won(_) => (1, Proof::Loss(checked.turns)),
            Outcome::Draw => (2, Proof::Draw),
        };
        assert_eq!(prover.result(), Some(result), "{place}");
        seen[kind] += 1;

        let mut wins = every_turn(&game);
        wins.retain(|turn| minimax.outcome(&after(&game, turn)) == Outcome::Won(game.mover()));
        let mut found: Vec<_> = prover.winning().map(|(turn, ..)| turn).collect();
        found.sort();
        assert_eq!(found, wins, "{place}");
        assert!(prover.winning().all(|(.., solution)| proof::check(&solution).is_ok()), "{place}");
    }
    assert!(seen.iter().all(|&count| count >= 20), "{seen:?}");
}

/// Plays every defence, and wants the win within `turns` turns.
fn beat_everything(follower: &mut Follower, game: &Game, winner: Color, turns: u8) {
    match game.outcome() {
        Some(outcome) => assert_eq!(outcome, Outcome::Won(winner), "{}", position(game)),
        None if game.mover() == winner => {
            let (turn, left) =
                follower.answer(game).unwrap_or_else(|| panic!("{}", position(game)));
            assert!(left <= turns && turn.len() == game.stones_left(), "{}", position(game));
            beat_everything(follower, &after(game, &turn), winner, left - 1);
        }
        None => every_turn(game)
            .iter()
            .for_each(|it| beat_everything(follower, &after(game, it), winner, turns)),
    }
}

#[test]
fn a_proof_beats_every_defence_within_its_turns() {
    let (mut random, mut long_wins) = (seeded(2, 0), 0);
    while long_wins < cases(25) {
        let game = endgame(&mut random, 14 + long_wins % 5);
        let mut prover = Prover::new(&game, &network(), 1, 64);
        prover.advance(Budget::playouts(300));
        if matches!(prover.result(), Some(Proof::Win(3..) | Proof::Loss(2..))) {
            let (solution, checked) = checked(&prover);
            let winner = solution.strategies[0].attacker;
            beat_everything(&mut Follower::new(&solution), &game, winner, checked.turns);
            long_wins += 1;
        }
    }
}

#[test]
fn small_boards_of_tic_tac_toe_have_their_known_results() {
    let (first, draw) = (Outcome::Won(Color::Black), Outcome::Draw);
    for (width, height, k, outcome) in [
        (3, 3, 3, draw),
        (4, 3, 3, first),
        (4, 4, 4, draw),
        (5, 5, 5, draw),
        (7, 7, 4, first),
        (19, 19, 3, first),
        (2, 1, 3, draw),
    ] {
        let game = Game::new(Variant::tictactoe(width, height, k).unwrap());
        assert_eq!(checked(&solved(&game)).1.outcome, outcome, "{width}x{height}, {k} in a row");
    }
}
