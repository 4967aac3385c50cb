//! Records in, and SGF out.

use std::fs;

use serde_json::json;

use crate::common::{run, yukmok};
use crate::support::{BLUNDER, attempt, findings, stones, text};

#[test]
fn sgf_keeps_the_rules_and_blocks_and_never_replaces_the_input() {
    let sgf = text(&format!("{BLUNDER} --rules 2018 --block 3,4 --size 19 --sgf -"), "");
    let found = findings("-", &sgf);
    assert_eq!((&found["rules"], &found["blocks"]), (&json!("2018"), &json!([[3, 4]])));
    assert_eq!(stones(&found["turns"]), BLUNDER);
    let for_gogui = text(&format!("{BLUNDER} --sgf - --spelling gogui"), "");
    assert!(for_gogui.contains(";B[jj]") && stones(&findings("-", &for_gogui)["turns"]) == BLUNDER);
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game"), BLUNDER).unwrap();
    for flag in ["--sgf", "--html"] {
        let refused = run(yukmok(&format!("analyze game {flag} ./game")).current_dir(&folder), "");
        assert!(refused.stderr.contains("it is an input of this command"), "{refused:?}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("game")).unwrap(), BLUNDER);
}

#[test]
fn no_output_replaces_a_file_of_another_kind_but_a_page_replaces_a_page() {
    let folder = tempfile::tempdir().unwrap();
    let analyze = |flags: &str| run(yukmok(&format!("analyze {flags}")).current_dir(&folder), "");
    let game = "(;GM[511];B[JJ])";
    for name in ["g1.sgf", "g2.sgf"] {
        fs::write(folder.path().join(name), game).unwrap();
    }
    for _ in 0..2 {
        assert_eq!(analyze("g1.sgf --html page").status, Some(0));
    }
    for flags in
        ["--html g1.sgf g2.sgf", "g1.sgf --sgf page", "g1.sgf --review --sgf new --html new"]
    {
        let refused = analyze(flags);
        assert!(refused.status == Some(1) && refused.stdout.is_empty(), "{flags}: {refused:?}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("g1.sgf")).unwrap(), game);
}

#[test]
fn sgf_replaces_only_an_earlier_copy_or_review_of_the_same_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let yukmok = |line: &str| run(yukmok(line).current_dir(&folder), "");
    let game = text(&format!("{BLUNDER} --sgf -"), "");
    fs::write(path("g2.sgf"), &game).unwrap();
    for flags in ["", "--review --playouts 300", "--review --playouts 50 --spelling gogui", ""] {
        let written = yukmok(&format!("analyze g2.sgf --sgf r.sgf {flags}"));
        assert_eq!(written.status, Some(0), "{flags}: {written:?}");
        assert_eq!(
            fs::read_to_string(path("r.sgf")).unwrap().contains("CHANCE"),
            !flags.is_empty()
        );
    }
    let review = text("- --review --playouts 50 --sgf -", &game);
    for precious in [
        game.replace("YUKMOK[1]", ""),
        game.replace("YUKMOK[1]", "YUKMOK[1]PB[Pine]"),
        game.replace("YUKMOK[1]", "YUKMOK[1]DT[2024-01-01]"),
        game.repeat(2),
        text("9,9 1,1 2,2 --sgf -", ""),
        text("9,9 1,1 2,2 --review --playouts 50 --sgf -", ""),
        review.replacen("C[yukmok", "C[mine\nyukmok", 1),
        game.replacen(";B[JJ]", "(;B[JJ]", 1).replace(")\n", ")(;B[CC]))"),
        "(;YUKMOK[1];B[JJ".to_owned(),
    ] {
        fs::write(path("g1.sgf"), &precious).unwrap();
        for command in ["analyze", "analyze --review", "solve"] {
            let refused = yukmok(&format!("{command} --sgf g1.sgf g2.sgf"));
            assert!(refused.stderr.contains("will not write to g1.sgf"), "{precious}: {refused:?}");
            assert_eq!((refused.status, refused.stdout.len()), (Some(1), 0));
            assert_eq!(fs::read_to_string(path("g1.sgf")).unwrap(), precious);
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_page_that_cannot_be_written_does_not_swallow_the_review() {
    let full = attempt("9,9 --html /dev/full", "");
    assert!(full.stdout.concat().contains("Every turn"), "{full:?}");
    assert!(full.status == Some(1) && full.stderr.contains("cannot write /dev/full"), "{full:?}");
}

#[test]
fn sgf_of_an_earlier_position_stops_there_but_drops_no_variation() {
    let moves = |input| text("- --turn 2 --sgf -", input).matches(";W[").count();
    assert_eq!(moves("(;B[JJ];W[AA];W[BB])"), 0);
    assert_eq!(moves("(;B[JJ](;W[AA];W[BB])(;W[CC];W[DD]))"), 4);
}

#[test]
fn letters_have_the_standard_rules_as_arguments_and_in_a_file() {
    let rules = |flags, input| findings(flags, input)["rules"].clone();
    assert_eq!([rules("j10 a1 a3", ""), rules("-", "j10 a1 a3")], ["standard"; 2]);
    assert_eq!([rules("9,9", ""), rules("-", "9,9")], ["2017"; 2]);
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
    let side = |player| format!("'{}' --player {player} --seed 1", crate::common::BINARY);
    let mut arena = crate::common::isolated(env!("CARGO_BIN_EXE_yukmok-arena"));
    arena.args(["match", &side("classic"), &side("random")]).current_dir(&folder);
    arena.args("--games 4 --size 9 --rules 2018 --blocks 3 --time 60 --log games".split(' '));
    assert_eq!(run(&mut arena, "").status, Some(0));
    let log = fs::read_to_string(folder.path().join("games")).unwrap();
    let backwards = log.lines().rev().collect::<Vec<_>>().join("\n");
    assert_eq!(log.lines().count(), 4);
    for line in log.lines() {
        let game = &serde_json::from_str::<serde_json::Value>(line).unwrap()["game"];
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
fn stones_that_a_record_sets_up_are_in_the_json_and_in_the_review() {
    let puzzle = "(;GM[511]AB[AA][BA][CA][DA]AW[AC]PL[B];B[JJ];B[KK])";
    let found = findings("- --review", puzzle);
    let setup = json!({ "black": [[0, 0], [1, 0], [2, 0], [3, 0]], "white": [[0, 2]] });
    assert_eq!(found["setup"], setup);
    assert_eq!(found["timeline"][0]["best"]["forced"], json!({ "result": "win", "turns": 1 }));
}

#[test]
fn the_help_gives_the_true_defaults_and_a_setting_counts_on_either_side_of_the_command() {
    let help = text("--help", "");
    assert!(help.contains("[default: 1; 0.4 in a review; 0.05 with --all]"), "{help}");
    assert!(!help.contains("[default: 7]"), "{help}");
    for flags in ["--rules 2018 analyze", "analyze --rules 2018"] {
        let mut command = yukmok(&format!("{flags} 9,9"));
        let shown = run(command.env("YUKMOK_RULES", "standard"), "").stdout;
        assert!(shown[0].contains("Connect6, 2018 rules"), "{flags}: {shown:?}");
    }
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (flags, cause) in [
        ("nowhere.sgf", "nowhere.sgf"),
        ("a.sgf b.sgf", "give one file"),
        ("9,9 9,9", "line 1, column 5: 9,9 is taken"),
        ("j10 I11 I11", "I11 is taken"),
        ("--game tictactoe 5 5 5", "5 is taken"),
        ("9,9 --block t1", "t1 is off"),
        ("9,9 --variation 2", "there is no variation 2"),
        ("9,9 --block 9,9", "9,9 is blocked"),
        ("9,9 --turn 3", "--turn 3 is past the end"),
        ("9,9 --number 2", "there is no game 2"),
        ("- 9,9 --all", "--all takes files and folders"),
        ("9,9 -k 4", "connect6 takes no k"),
        ("9,9 --html nowhere/page.html", "cannot write nowhere/page.html"),
        ("-", "standard input: the file holds no game"),
    ] {
        let run = attempt(flags, "");
        assert!(run.status == Some(1) && run.stdout.is_empty(), "{flags}: {run:?}");
        assert!(run.stderr.contains(cause), "{flags}: {run:?}");
    }
}
