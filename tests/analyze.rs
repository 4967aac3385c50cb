//! `yukmok analyze`, on positions and on what the bot and the arena really write.
#![cfg(feature = "interactive")]

mod common;

use std::fs;

use common::{Run, run, yukmok};
use serde_json::{Value, json};

/// Black, to move, has two open threes and wins by force.
const TWO_THREES: &str = "9,9 0,0 0,18 10,9 11,9 18,0 18,18 5,4 5,5 0,9 18,9 5,6 14,16 9,0 9,18";
/// White ignores an open four at turn 6, and Black makes six.
const BLUNDER: &str = "9,9 9,8 10,8 10,9 2,2 8,10 9,10 11,9 12,9 0,0 0,18 13,9 14,9";

fn attempt(flags: &str, input: &str) -> Run {
    run(yukmok(&format!("analyze {flags}")).env_remove("CLICOLOR_FORCE"), input)
}

fn text(flags: &str, input: &str) -> String {
    let Run { status, stdout, stderr } = attempt(flags, input);
    assert_eq!((status, stderr.as_str()), (Some(0), ""));
    stdout.join("\n")
}

fn findings(flags: &str, input: &str) -> Value {
    serde_json::from_str(&text(&format!("--json {flags}"), input)).unwrap()
}

/// The stones of a list of turns, as the protocol writes them.
fn stones(turns: &Value) -> String {
    let cells = turns.as_array().unwrap().iter().flat_map(|turn| turn.as_array().unwrap());
    cells.map(|cell| format!("{},{}", cell[0], cell[1])).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_quiet_position_gets_its_best_turns_and_a_main_line() {
    let found = findings("9,9 8,10 10,10 --top 3 --playouts 500", "");
    assert_eq!((&found["version"], &found["to-move"]), (&json!(1), &json!("black")));
    let candidates = found["candidates"].as_array().unwrap();
    assert!((2..=3).contains(&candidates.len()) && found["review"].is_null());
    for candidate in candidates {
        assert_eq!(candidate["turn"], candidate["line"][0]);
        assert!((0.0..=1.0).contains(&candidate["win-chance"].as_f64().unwrap()));
    }
    let report = text("j10 i11k11 --top 3 --playouts 500", "");
    let best = stones(&json!([candidates[0]["turn"]]));
    assert!(report.contains(&format!("Main line\n   1. Black (X)  {best}")), "{report}");
}

#[test]
fn a_forced_win_runs_to_its_six() {
    let best = &findings(TWO_THREES, "")["candidates"][0];
    assert_eq!(best["forced"], json!({ "result": "win", "turns": 2 }));
    let whole_game = format!("{TWO_THREES} {}", stones(&best["line"]));
    assert_eq!(findings(&whole_game, "")["result"], "black");
    assert!(text(TWO_THREES, "").contains("Forced win for Black (X)\n   1. Black (X)"));
}

#[test]
fn a_whole_game_shows_where_it_was_lost_and_what_held() {
    let found = findings("- --playouts 1000", BLUNDER);
    let mistake = &found["review"]["mistake"];
    assert_eq!((&found["review"]["loser"], &mistake["turn"]), (&json!("white"), &json!(6)));
    assert_eq!(mistake["punishment"]["forced"], json!({ "result": "win", "turns": 1 }));
    let held = mistake["held"]["turn"].as_array().unwrap();
    let blocks = |columns: [u8; 2]| columns.iter().any(|x| held.contains(&json!([x, 9])));
    assert!(blocks([7, 8]) && blocks([13, 14]), "{held:?}");
    assert!(text("- --playouts 1000", BLUNDER).contains("The game was lost at turn 6"));
    assert_eq!(findings("- --turn 6", BLUNDER)["turns"].as_array().unwrap().len(), 5);
}

#[test]
fn a_lost_game_of_tictactoe_is_traced_to_its_first_mistake() {
    let found = findings("--game tictactoe --playouts 100000 0,0 1,0 1,1 2,2 0,2 0,1 2,0", "");
    let mistake = &found["review"]["mistake"];
    assert_eq!((&mistake["turn"], &mistake["held"]["turn"]), (&json!(2), &json!([[1, 1]])));
}

#[test]
fn sgf_keeps_the_rules_and_blocks_and_never_replaces_the_input() {
    let sgf = text(&format!("{BLUNDER} --rules 2018 --block 3,4 --size 19 --sgf -"), "");
    let found = findings("-", &sgf);
    assert_eq!((&found["rules"], &found["blocks"]), (&json!("2018"), &json!([[3, 4]])));
    assert_eq!(stones(&found["turns"]), BLUNDER);
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game"), BLUNDER).unwrap();
    let refused = run(yukmok("analyze game --sgf ./game").current_dir(&folder), "");
    assert!(refused.stderr.contains("would replace the input"), "{refused:?}");
    assert_eq!(fs::read_to_string(folder.path().join("game")).unwrap(), BLUNDER);
}

#[test]
fn the_bots_own_log_is_read_in_every_dialect() {
    let folder = tempfile::tempdir().unwrap();
    let runs = [
        ("--rules 2018", "START;BLOCK 3,3;TURN 9,9;TURN 3,3 1,1;what;TURN 0,0 0,1;QUIT", "2018"),
        ("", "name?;new white;move JJ@@;error;move JJAA;move AAAB;end", "standard"),
        ("", "name;new xxx;next;new xxx;black JJJJ;white RRRS;black AAAB;next", "standard"),
    ];
    for (number, (flags, script, rules)) in (1..).zip(runs) {
        let mut bot = yukmok(&format!("--log bot.log {flags}"));
        run(bot.current_dir(&folder), script.replace(';', "\n"));
        let log = fs::read_to_string(folder.path().join("bot.log")).unwrap();
        let found = findings(&format!("- --number {number}"), &log);
        let last_played =
            log.lines().rev().find_map(|line| line.strip_prefix("# played ")).unwrap();
        let turns = found["turns"].as_array().unwrap();
        assert_eq!((turns.len(), &found["rules"]), (4, &json!(rules)), "{log}");
        assert_eq!(stones(&json!(turns[2..])), format!("0,0 0,1 {last_played}"));
    }
}

#[cfg(feature = "arena")]
#[test]
fn an_arena_log_gives_the_games_that_the_arena_judged() {
    let folder = tempfile::tempdir().unwrap();
    let side = |player| format!("'{}' --player {player} --seed 1", common::BINARY);
    let mut arena = common::isolated(env!("CARGO_BIN_EXE_yukmok-arena"));
    arena.args(["match", &side("classic"), &side("random")]).current_dir(&folder);
    arena.args("--games 4 --size 9 --rules 2018 --blocks 3 --time 60 --log games".split(' '));
    assert_eq!(run(&mut arena, "").status, Some(0));
    let log = fs::read_to_string(folder.path().join("games")).unwrap();
    let backwards = log.lines().rev().collect::<Vec<_>>().join("\n");
    assert_eq!(log.lines().count(), 4);
    for line in log.lines() {
        let game = &serde_json::from_str::<Value>(line).unwrap()["game"];
        let found = findings(&format!("- --playouts 1 --number {}", game["number"]), &backwards);
        let turns: Vec<String> = serde_json::from_value(game["play"]["turns"].clone()).unwrap();
        assert_eq!(stones(&found["turns"]), turns.join(" "));
        assert_eq!(found["result"] == "black", game["winner"] == game["first"]);
        assert_eq!(
            found["black"].as_str().unwrap().contains("--player classic"),
            game["first"] == "A"
        );
    }
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (flags, cause) in [
        ("nowhere.sgf", "nowhere.sgf"),
        ("a.sgf b.sgf", "give one file"),
        ("9,9 9,9", "line 1, column 5: 9,9 is taken"),
        ("9,9 --block 9,9", "9,9 is blocked"),
        ("9,9 --turn 3", "--turn 3 is past the end"),
        ("9,9 --number 2", "there is no game 2"),
        ("-", "standard input: the file holds no game"),
    ] {
        let run = attempt(flags, "");
        assert!(run.status == Some(1) && run.stdout.is_empty(), "{flags}: {run:?}");
        assert!(run.stderr.contains(cause), "{flags}: {run:?}");
    }
}
