//! The library, as a Rust program meets it.

use std::time::Duration;

use yukmok::{Cell, Color, Engine, Game, Limit, Options, Outcome, Proof, RuleSet};

use crate::common::referee::{End, Referee};
use crate::common::{after_own_turn, replies};

fn engine() -> Engine {
    let mut options = Options::default();
    (options.threads, options.memory_mb, options.seed) = (1, 16, 1);
    Engine::new(options)
}

fn cells(text: &str) -> Vec<Cell> {
    text.split(' ').map(|word| word.parse().unwrap()).collect()
}

#[test]
fn one_engine_plays_both_games_to_the_end_that_the_referee_sees() {
    let mut engine = engine();
    for (game, mut referee) in [
        (Game::connect6(9, RuleSet::Contest2018), Referee::connect6(9, "2018")),
        (Game::tictactoe(4, 3, 3), Referee::tictactoe(4, 3, 3)),
    ] {
        let mut game = game.unwrap();
        for limit in [Limit::Playouts(0), Limit::Time(Duration::ZERO), Limit::Playouts(20)]
            .into_iter()
            .cycle()
        {
            let Ok(turn) = engine.choose(&game, limit) else { break };
            referee =
                after_own_turn(&referee, &turn.iter().map(|it| (it.x, it.y)).collect::<Vec<_>>());
            game.play(&turn).unwrap();
            assert_eq!(game.empty_cells().len(), referee.empty().len());
        }
        let end = match referee.end().unwrap() {
            End::Won(side) => Outcome::Won([Color::Black, Color::White][side]),
            End::Draw => Outcome::Draw,
        };
        assert_eq!((game.outcome(), game.stones_left()), (Some(end), 0));
    }
}

#[test]
fn it_chooses_what_the_bot_does() {
    let mut game = Game::connect6(19, RuleSet::default()).unwrap();
    ["j10", "a1 k11"].into_iter().for_each(|turn| game.play(&cells(turn)).unwrap());
    let turn = engine().choose(&game, Limit::Playouts(100)).unwrap();
    assert_eq!(turn, cells(&replies("", "SETUP j10 a1 k11;BEGIN")[1]));
}

#[test]
fn an_analysis_has_the_turns_asked_for_and_tells_a_proved_win() {
    let mut game = Game::connect6(19, RuleSet::Standard).unwrap();
    for turn in ["a1", "s1 s3", "a2 a3", "s5 s7", "a4 a5", "s9 q1"] {
        game.play(&cells(turn)).unwrap();
    }
    let analyze = |top| engine().analyze(&game, Limit::Playouts(50), top).unwrap();
    assert_eq!([0, 3].map(|top| analyze(top).len()), [0, 3]);
    let best = &analyze(1)[0];
    assert_eq!((best.forced, best.chance), (Some(Proof::Win(1)), 1.0));
    assert!(best.line[0].contains(&Cell { x: 0, y: 5 }));
}

#[test]
fn a_refused_call_names_its_cause_and_changes_nothing() {
    let mut game = Game::connect6(9, RuleSet::Standard).unwrap();
    game.block(&cells("0,0")).unwrap();
    game.play(&cells("4,4")).unwrap();
    let before = game.clone();
    for (turn, cause) in [
        ("1,1 4,4", "4,4 is taken"),
        ("1,1 0,0", "0,0 is blocked"),
        ("1,1 9,99", "9,99 is off the 9x9 board"),
        ("1,1 2,2 3,3", "the turn has room for 2 stone(s), not 3"),
    ] {
        assert_eq!(game.play(&cells(turn)).unwrap_err().to_string(), cause);
        assert_eq!(game, before);
    }
    game.play(&cells("1,1")).unwrap();
    assert_eq!((game.mover(), game.stones_left()), (Color::White, 1));
    assert_eq!(game.stones(Color::White), cells("b2"));
    game.undo().unwrap();
    assert_eq!(game, before);
    assert!(Game::connect6(20, RuleSet::Standard).is_err() && "5".parse::<Cell>().is_err());
}
