use super::*;
use crate::base::random::seeded;
use crate::connect6::player::Connect6Player;
use crate::inarow::player::Player;
use crate::inarow::search::Proof;
use crate::proof::file::position;
use crate::prover::Follower;

/// A defence near the stones, which mostly stops the threats and at times makes some.
fn defence(game: &Game, random: &mut Random) -> Turn {
    let mut game = game.clone();
    for _ in 0..2 {
        let position = crate::connect6::position::Position::new(&game);
        let holding = crate::connect6::moves::holding_stones(&position);
        let side = Color::ALL[random.random_range(0..2)];
        let pointed = holding & position.cells_in_windows(side, random.random_range(1..4));
        let cells = [pointed, holding, position.empty()].into_iter().find(|it| !it.is_empty());
        game.play_stone(cells.unwrap().into_iter().choose(random).unwrap()).unwrap();
    }
    game.turns().last().unwrap().clone()
}

#[test]
fn an_opening_is_proved_under_every_rule_set_and_played_to_the_win() {
    let mut random = seeded(6, 0);
    for rules in RuleSet::ALL {
        let opening = lost_opening(rules, 19, &[Cell::new(2, 3), Cell::new(16, 4)]);
        let (solution, checked) = checked(&solved(&opening));
        let mut follower = Follower::new(&solution);
        for _ in 0..60 {
            let (mut game, mut turns) = (opening.clone(), checked.turns);
            while game.outcome().is_none() {
                let (turn, left) =
                    follower.answer(&game).unwrap_or_else(|| panic!("{}", position(&game)));
                assert!(left <= turns);
                (game, turns) = (after(&game, &turn), left - 1);
                if game.outcome().is_none() {
                    game = after(&game, &defence(&game, &mut random));
                }
            }
            assert_eq!(game.outcome(), Some(Outcome::Won(Color::Black)));
        }
    }
}

/// The checker as the oracle for the playing engine, whose own proofs keep no strategy.
#[test]
fn each_win_that_the_engine_claims_has_a_proof_that_the_checker_accepts() {
    let (mut random, mut by_the_solver, mut by_the_tree) = (seeded(7, 0), 0, 0);
    for rules in RuleSet::ALL.into_iter().cycle().take(100 * super::small::cases(1)) {
        let mut game = after(&Game::new(Variant::full_connect6(rules)), &[Cell::new(9, 9)]);
        game = after(&game, &defence(&game, &mut random));
        let mut engine = Connect6Player::new(&network(), 1, 64, Default::default());
        while game.outcome().is_none() && game.turns().len() < 16 {
            let (mover, decision) = (game.mover(), engine.choose(&game, Budget::playouts(1500)));
            let (analysis, next) = (decision.analysis.unwrap(), after(&game, &decision.turn));
            let claim = match analysis.candidates[0].forced {
                Some(Proof::Win(2..)) => Some((&next, mover)),
                Some(Proof::Loss(2..)) => Some((&game, !mover)),
                _ => None,
            };
            if let Some((position, winner)) = claim {
                assert_eq!(checked(&solved(position)).1.outcome, Outcome::Won(winner));
                let is_by_the_tree = winner == mover && analysis.playouts > 0;
                *(if is_by_the_tree { &mut by_the_tree } else { &mut by_the_solver }) += 1;
            }
            game = next;
        }
        if by_the_solver >= 40 && by_the_tree >= super::small::cases(4) {
            return;
        }
    }
    panic!("only {by_the_solver} claims of the solver's, and {by_the_tree} of the tree's");
}

#[test]
fn a_search_survives_being_saved_and_restored_again_and_again() {
    let game = lost_opening(RuleSet::Standard, 15, &[]);
    let (mut text, mut rounds) = (String::new(), 0);
    let prover = loop {
        let mut prover = Prover::new(&game, &network(), 1 + rounds % 3, 64);
        if rounds > 0 {
            prover.restore(&text).unwrap();
        }
        if prover.is_done() {
            break prover;
        }
        prover.advance(Budget::playouts(100 + prover.work() / 8));
        text.clear();
        prover.save(&mut text).unwrap();
        rounds += 1;
        assert!(rounds < 80, "it does not get on");
    };
    assert!(rounds > 1);
    assert_eq!(checked(&prover).1.outcome, Outcome::Won(Color::Black));
    let other = lost_opening(RuleSet::Contest2017, 15, &[]);
    let fault = Prover::new(&other, &network(), 1, 64).restore(&text).unwrap_err();
    assert!(format!("{fault:#}").contains("another position"));
}

#[test]
fn a_search_stays_within_its_memory_and_still_finishes() {
    const LIMIT: usize = 4 << 20;
    let game = Game::new(Variant::tictactoe(5, 4, 4).unwrap());
    let bytes =
        |prover: &mut Prover| prover.searches.iter_mut().map(|it| it.bytes()).sum::<usize>();
    assert!(bytes(&mut solved(&game)) > LIMIT, "the test needs a larger search");
    let mut prover = Prover::new(&game, &network(), 1, LIMIT >> 20);
    while !prover.is_done() && prover.work() < 1_000_000 {
        prover.advance(Budget::playouts(500));
        assert!(bytes(&mut prover) <= LIMIT);
    }
    assert_eq!(checked(&prover).1.outcome, Outcome::Draw);
}
