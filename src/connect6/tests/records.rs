//! Measurements on files of other people's games, which are not part of the project. Each reads
//! the file that `RECORDS` names; `docs/measurements.md` has the commands.

use std::time::{Duration, Instant};
use std::{env, fs};

use super::solver::{assert_wins, strategy_of};
use crate::base::budget::Budget;
use crate::base::simd::Path;
use crate::connect6::net::{self, Network};
use crate::connect6::player::Connect6Player;
use crate::connect6::position::Position;
use crate::connect6::solver::{Effort, Solver};
use crate::inarow::notation::{cells_of, parse_points};
use crate::inarow::player::Player;
use crate::inarow::rules::{Game, RuleSet, Variant};
use crate::inarow::search::Proof;
use crate::inarow::search::Tuning;

fn records() -> String {
    fs::read_to_string(env::var("RECORDS").expect("RECORDS names a file")).unwrap()
}

fn game(stones: &str) -> Game {
    let variant = Variant::full_connect6(RuleSet::Standard);
    Game::from_cells(variant, &[], &cells_of(&parse_points(stones).unwrap(), variant).unwrap())
        .unwrap()
}

/// A line is the turns that a known win takes, then the stones. With `REPLAY` set, each win is also
/// played against every defence, which takes minutes.
#[test]
#[ignore = "needs RECORDS"]
fn forced_wins() {
    let mut times = Vec::new();
    for line in records().lines() {
        let game = game(line.split_once(' ').unwrap().1);
        let (mut solver, mut position) = (Solver::new(), Position::new(&game));
        let started = Instant::now();
        let win = solver.solve(&mut position, Effort { nodes: 10_000_000, deadline: None });
        times.push(started.elapsed());
        let win = win.unwrap_or_else(|| panic!("not proved: {line}"));
        if env::var_os("REPLAY").is_some() {
            let win = solver.shorten(&mut position, win, Effort { nodes: 100_000, deadline: None });
            assert_wins(&mut strategy_of(&mut solver), &game, &win.turn, win.turns);
        }
    }
    times.sort();
    println!(
        "{} proved; median {:?}, slowest {:?}",
        times.len(),
        times[times.len() / 2],
        times.last()
    );
}

/// A line is a game that ends in a six. Steps back from the end for as long as the win is proved.
#[test]
#[ignore = "needs RECORDS"]
fn reach() {
    let limit =
        Duration::from_millis(env::var("MILLISECONDS").map_or(10, |it| it.parse().unwrap()));
    let double_threats = |game: &Game| {
        let effort = Effort { nodes: u64::MAX, deadline: Some(Instant::now() + limit) };
        Solver::new().solve(&mut Position::new(game), effort).is_some()
    };
    let single_threats = |game: &Game| {
        let network = Network::new(net::embedded(), Path::fastest());
        let mut player = Connect6Player::new(&network, 1, 64, Tuning::default());
        let analysis = player.choose(game, Budget::until(Instant::now() + limit)).analysis.unwrap();
        matches!(analysis.candidates[0].forced, Some(Proof::Win(_)))
    };
    for (name, proves) in [
        ("double threats", &double_threats as &dyn Fn(&Game) -> bool),
        ("with single threats", &single_threats),
    ] {
        let reach = |line: &str| {
            let mut game = game(line);
            game.undo().unwrap();
            let mut turns = 0.0;
            while proves(&game) {
                turns += 1.0;
                game.undo().and_then(|()| game.undo()).unwrap();
            }
            turns
        };
        let reaches: Vec<f64> = records().lines().map(reach).collect();
        let count = reaches.len() as f64;
        let mean = reaches.iter().sum::<f64>() / count;
        let variance = reaches.iter().map(|reach| (reach - mean).powi(2)).sum::<f64>() / count;
        println!(
            "{name}: {mean:.2} ± {:.2} turns in {count} games",
            1.96 * (variance / count).sqrt()
        );
    }
}
