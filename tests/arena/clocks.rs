//! The clock for a whole game, and how each protocol is told of its time.

use serde_json::json;

use crate::support::{Arena, CLASSIC, RANDOM, assert_has, match_of};

/// A random player in this protocol, which adds what it hears to the file `heard`.
fn overheard(protocol: &str) -> String {
    format!("sh -c 'tee -a heard | {RANDOM} --protocol {protocol}'")
}

/// The number that is word `place` of each line of `heard` that begins with `command`.
fn told(arena: &Arena, command: &str, place: usize) -> Vec<f64> {
    let heard = arena.read("heard");
    let lines = heard.lines().filter(|line| line.starts_with(command));
    lines.map(|line| line.split(' ').nth(place).unwrap().parse().unwrap()).collect()
}

/// The seconds that A had left before each of its turns, going by the log.
fn clock_of_a(arena: &Arena, game_time: f64) -> Vec<f64> {
    let mut clock = Vec::new();
    for game in arena.games("log") {
        let mut left = game_time;
        for micros in game["turn-micros"][0].as_array().unwrap() {
            clock.push(left);
            left -= micros.as_f64().unwrap() / 1e6;
        }
    }
    clock
}

#[track_caller]
fn assert_rounded_down(told: &[f64], truth: impl Iterator<Item = f64>, step: f64) {
    let truth: Vec<f64> = truth.collect();
    let is_near = |(told, truth): (&f64, &f64)| (-1e-3..step + 1e-3).contains(&(truth - told));
    assert!(
        told.len() == truth.len() && told.iter().zip(&truth).all(is_near),
        "{told:?} {truth:?}"
    );
}

#[test]
fn the_contest_protocol_hears_what_is_left_and_a_twentieth_of_it_before_each_turn() {
    for game in ["connect6", "tictactoe", "battleship"] {
        let arena = Arena::new();
        let flags = format!("--games 2 --game {game} --game-time 900 --log log --json");
        let command = format!("match {:?} '{RANDOM}' {flags}", overheard("contest"));
        let a = &arena.run(&command).json()["match"]["a"];
        assert_eq!(json!([a["time"], a["game-time"]]), json!([null, 900.0]));
        let clock = clock_of_a(&arena, 900.0);
        assert_rounded_down(&told(&arena, "GAMETIME", 1), clock.iter().copied(), 0.001);
        assert_rounded_down(&told(&arena, "LimitTime", 1), clock.iter().map(|it| it / 20.0), 0.001);
        assert_has(&arena.read("heard"), "LimitTime 45\nGAMETIME 900\nBEGIN\n");
    }
}

#[test]
fn with_a_limit_on_the_turn_as_well_only_the_lesser_limit_is_sent() {
    for (flags, limit) in [
        ("--time-a 30 --game-time-a 900", 30.0),
        ("--time-a 60 --game-time-a 910", 45.5),
        ("--time-a 60 --game-time-a 910 --whole-seconds", 45.0),
        ("--time-a 60 --game-time-a 19 --whole-seconds", 1.0),
    ] {
        let arena = Arena::new();
        arena.play(arena.script("echo pass"), RANDOM, &format!("--games 2 {flags}"));
        assert_eq!(
            (told(&arena, "LimitTime", 1), told(&arena, "GAME", 1)),
            (vec![limit; 2], vec![])
        );
    }
}

#[test]
fn turns_that_each_keep_their_limit_can_still_use_up_the_game_clock() {
    let arena = Arena::new();
    let program = arena.script(
        "sleep 0.2; n=$((n + 2)); case $line in BEGIN) echo 0,0 ;; *) echo $n,18 18,$n ;; esac",
    );
    arena.play(program, CLASSIC, "--games 2 --time-a 60 --game-time-a 0.5 --log log");
    for game in arena.games("log") {
        assert!(game["fault"].is_object() && game["winner"] == "B", "{game}");
        assert!(game["turn-micros"][0].as_array().unwrap().len() <= 3, "{game}");
    }
}

#[test]
fn gtp_gets_the_game_clock_as_main_time() {
    let arena = Arena::new();
    let flags = "--games 2 --protocol-a gtp --game-time-a 900 --log log";
    arena.play(&overheard("gtp"), CLASSIC, flags);
    assert_has(&arena.read("heard"), "time_settings 900 0 0\ntime_left b 900 0\ngenmove b\n");
    assert_rounded_down(&told(&arena, "time_left", 2), clock_of_a(&arena, 900.0).into_iter(), 1.0);
}

/// An engine may count the stones of its periods by itself, and need not know `time_left`.
#[test]
fn each_gtp_turn_has_a_whole_period_of_its_own() {
    for openings in ["none", "random:1", "random:3"] {
        let arena = Arena::new();
        let flags = format!("--games 2 --protocol-a gtp --time-a 60 --openings {openings}");
        arena.play(&overheard("gtp"), CLASSIC, &flags);
        let mut in_period = 0;
        for line in arena.read("heard").lines() {
            match line.split(' ').collect::<Vec<_>>()[..] {
                ["time_settings", "0", "60", "2"] => in_period = 0,
                ["genmove", _] => in_period = (in_period + 1) % 2,
                ["time_left", _, left, _] => assert_eq!((left, in_period), ("60", 0)),
                _ => assert!(!line.starts_with("time"), "{line}"),
            }
        }
        assert_has(&arena.read("heard"), "time_left w 60 2\ngenmove w\ngenmove w\n");
    }
}

#[test]
fn gtp_is_never_sent_a_fraction_of_a_second() {
    for flags in ["--time-b 0.5", "--game-time 90.5"] {
        let played = match_of(RANDOM, RANDOM, &format!("--protocol-b gtp {flags}"));
        Arena::new().run(&played).assert_refused("speaks GTP, which takes whole seconds only");
    }
}
