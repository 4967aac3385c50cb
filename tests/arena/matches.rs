//! Matches between sound programs.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::support::{Arena, CLASSIC, RANDOM, assert_has, match_of};

#[test]
fn the_programs_hear_the_contests_own_commands() {
    let arena = Arena::new();
    let flags = "--games 2 --rules 2018 --blocks 1 --blocks-within 0 --time-a 7 --init-a HELLO";
    arena.play(arena.script("echo pass"), RANDOM, flags);
    let start = "HELLO\nSTART connect6 rules=2018\nLimitTime 7\nBLOCK 9,9\n";
    assert!(arena.read("heard").starts_with(&format!("{start}BEGIN\n")));
}

#[test]
fn a_pair_shares_its_start_and_swaps_colours() {
    let arena = Arena::new();
    let summary = arena.play(CLASSIC, RANDOM, "--games 6 --blocks 4 --openings random:5 --log log");
    assert_eq!((&summary["wins"], &summary["repeats"]), (&json!(6), &json!(0)));
    assert_eq!(summary["endings"], json!({ "six": 6 }));
    let games = arena.games("log");
    let start = |game: usize| {
        let play = &games[game]["play"];
        (play["blocks"].as_str().unwrap(), &play["turns"].as_array().unwrap()[..3])
    };
    for game in [0, 2, 4] {
        assert_eq!((&games[game]["first"], &games[game + 1]["first"]), (&json!("A"), &json!("B")));
        assert_eq!(start(game), start(game + 1));
        assert_ne!(start(game), start((game + 2) % 6));
        assert_eq!(start(game).0.split(' ').count(), 4);
    }
}

#[test]
fn every_game_and_rule_set_is_played_without_a_fault() {
    for flags in [
        "--rules 2017-strict",
        "--rules 2018 --blocks 10 --openings balanced",
        "--rules standard --size 7 --blocks 1 --openings random",
        "--game tictactoe",
        "--game tictactoe --size 5x4 --k 4 --blocks 2 --openings random",
    ] {
        let summary = Arena::new().play(RANDOM, RANDOM, &format!("--games 10 --jobs 2 {flags}"));
        assert_eq!(summary["games"], 10);
        assert_eq!((&summary["a"]["faults"], &summary["b"]["faults"]), (&json!({}), &json!({})));
    }
}

/// A turn that stands in for a failed search is legal, so the tests run the bot unguarded: a panic
/// ends it, and that is a fault.
#[test]
fn the_search_plays_whole_games_without_a_panic() {
    for flags in ["--rules 2018 --blocks 8 --openings even", "--game tictactoe --size 6 --k 4"] {
        let engine = "yukmok --playouts 40 --threads 2 --memory 16";
        let summary = Arena::new().play(engine, CLASSIC, &format!("--games 2 --no-faults {flags}"));
        assert_eq!((&summary["games"], &summary["a"]["faults"]), (&json!(2), &json!({})));
    }
}

#[test]
fn an_overline_is_judged_by_the_rules_in_force() {
    for (rules, winners) in [("standard", ["A", "B"]), ("2017-strict", ["B", "A"])] {
        let arena = Arena::new();
        arena.write("openings", "3,9 0,0 0,18 4,9 5,9 18,0 18,18 6,9 8,9 2,2 0,5");
        let program = arena.script("echo 7,9 9,9");
        let summary = arena.play(
            program,
            program,
            &format!("--games 2 --openings openings --rules {rules} --log log"),
        );
        assert_eq!(summary["endings"], json!({ "overline": 2 }));
        assert_eq!(summary["first-mover"]["wins"], if rules == "standard" { 2 } else { 0 });
        for (game, winner) in arena.games("log").iter().zip(winners) {
            assert_eq!((&game["winner"], &game["fault"]), (&json!(winner), &json!(null)));
            assert_eq!(game["play"]["line"], "3,9 4,9 5,9 6,9 7,9 8,9 9,9");
        }
    }
}

#[test]
fn a_full_board_is_a_draw() {
    let summary = Arena::new().play(RANDOM, RANDOM, "--games 4 --game tictactoe --size 2");
    assert_eq!((&summary["draws"], &summary["score"]), (&json!(4), &json!(0.5)));
    assert_eq!(summary["endings"], json!({ "full-board": 4 }));
    assert!(summary["elo"]["low"].as_f64().unwrap() < -100.0);
}

/// Whether a six could be completed on a 7×7 board, by trying every row of six.
fn has_room(stones: &HashMap<(i32, i32), &str>, rules: &str) -> bool {
    let starts = (0..49).map(|cell| (cell % 7, cell / 7));
    let mut rows =
        starts.flat_map(|start| [(1, 0), (0, 1), (1, 1), (1, -1)].map(|way| (start, way)));
    rows.any(|((x, y), (right, down))| {
        let cell = |step: i32| (x + step * right, y + step * down);
        let is_on_board = (0..7).contains(&cell(5).0) && (0..7).contains(&cell(5).1);
        let is_open_to = |color| {
            let is_own = |step| stones.get(&cell(step)) == Some(&color);
            let is_usable = |step| match stones.get(&cell(step)) {
                Some(&"block") => rules == "2018",
                stone => stone.is_none_or(|&stone| stone == color),
            };
            (0..6).all(is_usable) && !(rules == "2017" && (is_own(-1) || is_own(6)))
        };
        is_on_board && (is_open_to("black") || is_open_to("white"))
    })
}

#[test]
fn a_game_is_drawn_as_soon_as_no_six_can_be_made() {
    for rules in ["2017", "2017-strict", "2018", "standard"] {
        let arena = Arena::new();
        let flags = format!("--games 30 --size 7 --blocks 0-3 --rules {rules} --log log");
        let summary = arena.play("yukmok --player random --seed 1", RANDOM, &flags);
        assert!(summary["endings"]["dead-position"].as_u64() > Some(5), "{summary}");
        for game in arena.games("log") {
            let cells = |text: &Value| -> Vec<(i32, i32)> {
                let cells =
                    text.as_str().unwrap().split_whitespace().flat_map(|it| it.split_once(','));
                cells.map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap())).collect()
            };
            let blocks = cells(&game["play"]["blocks"]).into_iter();
            let mut stones: HashMap<_, _> = blocks.map(|cell| (cell, "block")).collect();
            let turns = game["play"]["turns"].as_array().unwrap();
            for (turn, color) in turns.iter().zip(["black", "white"].into_iter().cycle()) {
                assert!(has_room(&stones, rules), "it went on too long: {game}");
                stones.extend(cells(turn).into_iter().map(|cell| (cell, color)));
            }
            assert!(game["winner"].is_string() || !has_room(&stones, rules), "too soon: {game}");
        }
    }
}

#[test]
fn repeated_games_are_pointed_out() {
    let ended = Arena::new().run(&match_of(CLASSIC, CLASSIC, "--games 6 --restart"));
    assert_has(&ended.stdout, "5 of 6 games repeat an earlier one");
    assert_eq!(ended.stderr.lines().filter(|line| line.starts_with("Game ")).count(), 6);
}

#[test]
fn a_sequential_test_stops_early_and_stays_stopped() {
    let arena = Arena::new();
    let loser = "yes OK";
    for _ in 0..2 {
        let summary = arena.play(RANDOM, loser, "--sprt -50,150 --log log");
        assert_eq!((&summary["sprt"]["accepted"], &summary["games"]), (&json!("H1"), &json!(12)));
    }
    assert_eq!(arena.play("true", RANDOM, "--sprt -150,50")["sprt"]["accepted"], "H0");
    assert_has(&arena.run("report log").stdout, "H1 accepted: 150 logistic Elo rather than -50");

    let normalized = match_of(RANDOM, loser, "--sprt -50,150 --sprt-model normalized");
    assert_has(&arena.run(&normalized).stdout, "H1 accepted: 150 normalized Elo rather than -50");
    arena.run(&format!("{normalized} --log log")).assert_refused("--sprt was");
}

#[test]
fn the_gates_look_at_the_first_program() {
    for (a, b, flags, status) in [
        ("true", RANDOM, "", 0),
        ("true", RANDOM, "--no-faults", 1),
        (CLASSIC, "yukmok --player random --seed 1", "--no-faults --min-score 1", 0),
        (RANDOM, RANDOM, "--game tictactoe --size 2 --min-score 50%", 0),
        (RANDOM, RANDOM, "--game tictactoe --size 2 --min-score 0.51", 1),
    ] {
        let ended = Arena::new().run(&match_of(a, b, &format!("--games 2 {flags}")));
        assert_eq!(ended.status, Some(status), "{flags}");
    }
}

#[test]
fn bad_flags_are_refused_with_their_cause() {
    let arena = Arena::new();
    arena.write("twice", "# mine\n9,9\n9,9 8,8 9,9\n");
    arena.write("empty", "# nothing\n");
    for (flags, cause) in [
        ("--games 3", "games come in pairs"),
        ("--time-a 0", "a number of seconds"),
        ("--time-a nan", "a number of seconds"),
        ("--time-a 0.9 --whole-seconds-a", "takes whole seconds only, not 0.9"),
        ("--html log", "it is an input of this command, or another of its outputs"),
        ("--html nowhere/page", "cannot write nowhere/page"),
        ("--jobs 0", "--jobs"),
        ("--shard 0/4", "with I from 1 to N"),
        ("--min-score 55", "0% to 100%"),
        ("--size 20", "must be 6 to 19"),
        ("--game tictactoe --rules 2018", "tictactoe takes no rules"),
        ("--blocks 0-361", "no room for 361 blocks"),
        ("--openings random:4", "stop in mid-turn"),
        ("--openings random:9 --game tictactoe", "leave no game to play"),
        ("--openings balanced --size 15", "for Connect6 on 19x19"),
        ("--require-h1", "needs --sprt"),
        ("--openings twice", "line 3, column 9: 9,9 is taken"),
        ("--openings empty", "the file holds no game"),
        ("--openings missing", "--openings missing"),
        ("--protocol-b cloudict --blocks 2", "no blocks"),
        ("--protocol-b sau --rules 2017", "--rules standard"),
        ("--protocol-b sau --openings random", "cannot set up a position"),
        ("--protocol-a botzone --protocol-b sau", "knows only Connect6 on 19x19"),
        ("--protocol-b gtp --game tictactoe", "knows only Connect6,"),
    ] {
        arena.run(&match_of(RANDOM, RANDOM, &format!("--log log {flags}"))).assert_refused(cause);
        assert!(!arena.path("log").exists());
    }
}

#[test]
fn a_program_that_reads_whole_seconds_is_never_left_without_time() {
    for (flags, limit, is_warned) in [
        ("", None, true),
        ("--time-a 1.5", Some("LimitTime 1.5"), true),
        ("--game-time-a 10", Some("LimitTime 0.5"), true),
        ("--game-time-a 900", Some("LimitTime 45"), false),
        ("--time-a 60.5", Some("LimitTime 60.5"), false),
        ("--openings random", None, false),
        ("--size 15", None, false),
        ("--time-a 60 --time-b 60", Some("LimitTime 60"), false),
        ("--whole-seconds", Some("LimitTime 600"), false),
        ("--whole-seconds-a --time-b 60 --hang-time 99.5", Some("LimitTime 99"), false),
    ] {
        let arena = Arena::new();
        let ended =
            arena.run(&match_of(arena.script("echo pass"), RANDOM, &format!("--games 2 {flags}")));
        assert_eq!(arena.read("heard").lines().find(|line| line.starts_with("Limit")), limit);
        assert_eq!(ended.stderr.contains("--whole-seconds"), is_warned, "{flags}");
    }
}

#[test]
fn the_traffic_of_each_game_is_kept_whole() {
    let arena = Arena::new();
    let program = format!("sh -c 'seq 100 >&2; exec {CLASSIC}'");
    arena.play(&program, RANDOM, "--games 2 --restart --traffic kept/here --log log");
    for (number, game) in (1..).zip(arena.games("log")) {
        let [a, b] =
            ["A", "B"].map(|side| arena.read(&format!("kept/here/game-{number}-{side}.txt")));
        let numbers = a.lines().filter_map(|line| line.strip_prefix("! ")?.parse::<u32>().ok());
        assert!(numbers.eq(1..=100), "{a}");
        for (place, turn) in game["play"]["turns"].as_array().unwrap().iter().enumerate() {
            let mover = if (number + place) % 2 == 1 { &a } else { &b };
            assert_has(mover, &format!("< {}\n", turn.as_str().unwrap()));
        }
    }
}
