//! The engine's proofs on a file of other people's games, which is not part of the project.

use std::{env, fs};

use super::solver::{assert_wins, strategy_of};
use super::{game, network_player};
use crate::base::budget::Budget;
use crate::connect6::solver::Solver;
use crate::inarow::player::Player;
use crate::inarow::rules::{Game, RuleSet};
use crate::inarow::search::Proof;

/// The tree's proofs are not the shortest, so its wins get this many turns.
const LONGEST: u8 = 40;

/// A line of the file that `RECORDS` names is a count, and the stones of a won position. The
/// solver's own wins are replayed against every defence, and the tree's where it finds none.
#[test]
#[ignore = "needs RECORDS"]
fn claimed_wins_beat_every_defence() {
    let records = fs::read_to_string(env::var("RECORDS").expect("RECORDS names a file")).unwrap();
    for line in records.lines() {
        let game = game(RuleSet::Standard, line.split_once(' ').unwrap().1);
        let (mut solver, mut player) = (Solver::new(), network_player(1, 256));
        let mut by_solver = strategy_of(&mut solver);
        let turns =
            (1..LONGEST).find(|&turns| by_solver(&game, turns).is_some()).unwrap_or(LONGEST);
        let mut strategy = |game: &Game, turns| {
            by_solver(game, turns).or_else(|| {
                let decision = player.choose(game, Budget::playouts(1_000_000));
                matches!(decision.analysis?.candidates[0].forced, Some(Proof::Win(_)))
                    .then_some(decision.turn)
            })
        };
        let turn = strategy(&game, turns).unwrap_or_else(|| panic!("not proved: {line}"));
        assert_wins(&mut strategy, &game, &turn, turns);
        println!("holds: {line}");
    }
}
