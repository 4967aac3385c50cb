//! Resuming from a log, and merging logs.

use serde_json::{Value, json};

use crate::support::{Arena, CLASSIC, RANDOM, assert_has, match_of, wait_until};

pub const VERSION_1: &str = include_str!("../fixtures/arena-log-v1.jsonl");

/// The games of a log in order, without their times.
fn plays(arena: &Arena, log: &str) -> Vec<(u64, Value)> {
    let play = |mut game: Value| (game["number"].as_u64().unwrap(), game["play"].take());
    let mut plays: Vec<_> = arena.games(log).into_iter().map(play).collect();
    plays.sort_by_key(|&(number, _)| number);
    plays
}

fn repeatable(flags: &str) -> String {
    match_of(CLASSIC, CLASSIC, &format!("--restart --openings random --blocks 0-6 --json {flags}"))
}

#[test]
fn a_killed_match_resumes_with_nothing_lost_or_doubled() {
    let arena = Arena::new();
    // The third launch waits for the file `go`, so that the kill comes in mid-match.
    let stall = "echo >> launches; [ $(wc -l < launches) -lt 3 -o -e go ] || sleep 900";
    let program = format!("sh -c '{stall}; exec {RANDOM}'");
    let command = match_of(&program, RANDOM, "--games 6 --restart --json --log log");
    let mut first_run = arena.start(&command);
    wait_until(|| arena.read("launches").len() == 3);
    arena.run(&command).assert_refused("another run is writing to it");
    first_run.kill().unwrap();
    first_run.wait().unwrap();

    let before = arena.read("log");
    arena.write("go", "");
    let resumed = arena.run(&format!("{command} --jobs 2"));
    assert_has(&resumed.stderr, "the log has 2 of 6 games");
    assert!(arena.read("log").starts_with(&before));
    assert!(plays(&arena, "log").iter().map(|&(number, _)| number).eq(1..=6));
    assert_eq!(arena.run(&command).json(), resumed.json());
}

#[test]
fn a_log_cut_anywhere_resumes_to_the_same_games() {
    let arena = Arena::new();
    arena.run(&repeatable("--games 2 --log whole")).json();
    let whole = arena.read("whole");
    let first_end = whole.find('\n').unwrap();
    for length in [3, 200, first_end, first_end + 1, first_end + 5, whole.len() - 2] {
        arena.write("cut", &whole[..length]);
        assert_eq!(arena.run(&repeatable("--games 2 --log cut")).json()["games"], 2);
        assert_eq!(plays(&arena, "cut"), plays(&arena, "whole"), "cut at {length}");
    }
}

#[test]
fn other_settings_are_refused_by_name() {
    let arena = Arena::new();
    arena.play(RANDOM, RANDOM, "--games 2 --log log");
    let before = arena.read("log");
    for (b, flags, difference) in [
        (RANDOM, "--games 2 --seed 7", "--seed was 1, and is now 7"),
        (RANDOM, "--games 2 --time-b 3", "--time-b was none, and is now 3"),
        (RANDOM, "--games 2 --rules 2018", r#"--rules was "2017", and is now "2018""#),
        (RANDOM, "--games 2 --game tictactoe", "--game was"),
        (RANDOM, "--games 2 --shard 1/2", "--shard was none"),
        (RANDOM, "--games 4", "--games was 2, and is now 4"),
        (CLASSIC, "--games 2", "command B was"),
    ] {
        arena.run(&match_of(RANDOM, b, &format!("--log log {flags}"))).assert_refused(difference);
        assert_eq!(arena.read("log"), before);
    }
    assert_eq!(arena.play(RANDOM, RANDOM, "--games 4 --log log --extend")["games"], 4);
    assert_eq!(arena.play(RANDOM, RANDOM, "--games 4 --log log")["games"], 4);
    assert_eq!(arena.run("report log --json").json()["games"], 4);
}

#[test]
fn a_file_that_is_no_log_is_left_alone() {
    let arena = Arena::new();
    for (contents, cause) in [
        ("my notes".to_owned(), "line 1: not a game of an arena log"),
        (VERSION_1.replace('\n', "\r"), "line 1: not a game"),
        (format!("\n{{\"version\":2}}\n{VERSION_1}"), "line 2: it has version 2"),
        (r#"{"version":1,}"#.to_owned(), "line 1: not a game"),
        (format!("{}\n{VERSION_1}", &VERSION_1[..99]), "line 1: not a game"),
    ] {
        arena.write("file", &contents);
        arena.run(&match_of(RANDOM, RANDOM, "--log file")).assert_refused(cause);
        arena.run("report file").assert_refused(cause);
        assert_eq!(arena.read("file"), contents);
    }
}

#[test]
fn shards_add_up_to_the_whole_match() {
    let arena = Arena::new();
    let whole = arena.run(&repeatable("--games 10 --log whole")).json();
    for shard in 1..=3 {
        arena.run(&repeatable(&format!("--games 10 --shard {shard}/3 --log {shard}"))).json();
    }
    arena.write("joined", ["1", "2", "3"].map(|log| arena.read(log)).concat());
    assert_eq!(plays(&arena, "joined"), plays(&arena, "whole"));

    let merged = arena.run("report 3 1 2 1 --json").json();
    for key in ["match", "finished", "games", "pairs", "elo", "a-moving-first"] {
        assert_eq!(merged[key], whole[key], "{key}");
    }
    assert_has(&arena.run("report 1 3").stdout, "6 of 10 games are played");
    for (logs, status) in [("1 3", 1), ("1 2 3", 0)] {
        assert_eq!(arena.run(&format!("report {logs} --no-faults")).status, Some(status));
    }
    assert_has(&arena.run("report joined whole").stderr, "left out 10 games of whole");
}

#[test]
fn version_1_is_read_however_it_was_saved() {
    let arena = Arena::new();
    let windows = format!("\u{feff}{}\r\n", VERSION_1.replace('\n', "\r\n"));
    for contents in [VERSION_1, &windows, VERSION_1.trim_end()] {
        arena.write("log", contents);
        let summary = arena.run("report log --json").json();
        assert_eq!(summary["pairs"], json!([0, 0, 0, 0, 2]));
        assert_eq!(summary["b"]["faults"], json!({ "refusal": 1 }));
    }
}

/// Or else a log of version 1 would resume with other positions than it began with.
#[test]
fn a_seed_gives_the_starts_that_it_gave_in_version_1() {
    let arena = Arena::new();
    arena.write("old", VERSION_1);
    arena.play(RANDOM, RANDOM, "--games 4 --blocks 4 --openings random --log new");
    let start = |(_, play): (_, Value)| json!([play["blocks"], play["turns"][0], play["turns"][1]]);
    let [old, new] =
        ["old", "new"].map(|log| Vec::from_iter(plays(&arena, log).into_iter().map(start)));
    assert_eq!(old, new);
}

#[test]
fn no_opening_makes_six_with_its_blocks() {
    let flags = "--games 60 --rules 2018 --blocks 24 --blocks-within 3 --openings random:5";
    let summary = Arena::new().play(RANDOM, RANDOM, flags);
    assert_eq!([&summary["a"]["faults"], &summary["b"]["faults"]], [&json!({}); 2]);
}

#[test]
fn different_matches_stay_apart() {
    let arena = Arena::new();
    arena.write("old", VERSION_1);
    arena.play(RANDOM, RANDOM, "--games 2 --log new");
    assert_eq!(arena.run("report old new --json").stdout.lines().count(), 2);
}

#[test]
fn a_log_of_version_1_resumes() {
    let arena = Arena::new();
    arena.write("log", VERSION_1.split_inclusive('\n').take(3).collect::<String>());
    arena.write("flaky.sh", format!("exec {RANDOM}"));
    let flags = "--games 4 --blocks 4 --openings random --log log --json";
    let resumed = arena.run(&format!("match '{CLASSIC}' 'sh flaky.sh' {flags}"));
    assert_has(&resumed.stderr, "the log has 3 of 4 games");
    assert_eq!(resumed.json()["games"], 4);
}

#[test]
fn a_log_cut_inside_a_letter_resumes() {
    let arena = Arena::new();
    let flags = "--games 2 --name-a 육목 --log log";
    arena.play(RANDOM, RANDOM, flags);
    let whole = arena.read("log");
    arena.write("log", &whole.as_bytes()[..whole.rfind('육').unwrap() + 1]);
    assert_eq!(arena.play(RANDOM, RANDOM, flags)["games"], 2);
    assert_eq!(arena.read("log").matches("육목").count(), 2);
}

#[test]
fn endless_files_are_refused() {
    let arena = Arena::new();
    arena.run("report /dev/zero").assert_refused("zero byte");
    arena.run(&match_of(RANDOM, RANDOM, "--openings /dev/zero")).assert_refused("/dev/zero");
    arena.run("shoot yukmok --layouts /dev/zero").assert_refused("zero byte");
    arena.run("tournament --entrants /dev/zero").assert_refused("zero byte");
}
