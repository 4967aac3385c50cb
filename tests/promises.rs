//! A program that was written against an earlier release keeps working.
//!
//! The lists here and in `fixtures/interface-*` were taken from those releases, and never change.
//! What was removed on purpose goes in `fixtures/breaks.txt`.
#![cfg(all(unix, feature = "interactive", feature = "arena", feature = "train"))]

mod common;

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::{env, fs};

use common::{BINARY, Run, isolated, replies, run};
use serde_json::Value;
use tempfile::TempDir;

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

const BREAKS: &str = include_str!("fixtures/breaks.txt");

/// A setting, values that it takes, and one that it refuses, if it refuses any.
type Setting = (&'static str, &'static [&'static str], Option<&'static str>);

const SETTINGS_0_1: [Setting; 19] = [
    ("game", &["connect6", "tictactoe", "battleship"], Some("go")),
    ("rules", &["2017", "2017-strict", "2018", "standard"], Some("1999")),
    ("size", &["15", "15x15"], Some("big")),
    ("time", &["7", "0.5"], Some("0")),
    ("game-time", &["840"], Some("soon")),
    ("margin", &["20"], Some("wide")),
    ("strict", &["true", "false"], Some("maybe")),
    ("protocol", &["auto", "contest", "cloudict", "sau"], Some("uci")),
    ("log", &["games.log"], Some("/")),
    ("threads", &["2"], Some("0")),
    ("memory", &["16"], Some("much")),
    ("playouts", &["10"], Some("many")),
    ("seed", &["5"], Some("lucky")),
    (
        "player",
        &["best", "random", "classic", "ucb1", "patterns", "hunt", "montecarlo", "experience"],
        Some("nobody"),
    ),
    ("weights", &[concat!(env!("CARGO_MANIFEST_DIR"), "/weights/connect6.weights")], Some("none")),
    ("tuning", &[], Some("nonsense")),
    ("data-dir", &["."], None),
    ("team", &["Pine"], Some("a,b")),
    ("department", &["Maths"], Some("a:b")),
];
const SETTINGS_0_2: [Setting; 5] = [
    ("unguarded", &["true", "false"], Some("maybe")),
    ("keep-running", &["true", "false"], Some("maybe")),
    ("protocol", &["gtp"], Some("uci")),
    ("notation", &["numbers", "letters"], Some("runes")),
    ("level", &["1", "5", "beginner", "easy", "medium", "hard", "full"], Some("6")),
];

/// Runs a line of shell in an empty folder, with our programs first on the path.
fn shell(line: &str) -> Run {
    let (folder, programs) = (TempDir::new().unwrap(), Path::new(BINARY).parent().unwrap());
    let mut command = isolated("sh");
    command.args(["-c", line]).current_dir(&folder);
    command.env("PATH", format!("{}:{}", programs.display(), env::var("PATH").unwrap()));
    command.env("FIXTURES", format!("{PROJECT}/tests/fixtures"));
    command.envs([("YUKMOK_PLAYOUTS", "100"), ("YUKMOK_THREADS", "1"), ("YUKMOK_SEED", "1")]);
    run(command.env("YUKMOK_MEMORY", "16"), "")
}

/// Each `$` line of a list, with each word under it.
fn entries(list: &str) -> impl Iterator<Item = (&str, &str)> {
    let parts = list.split("\n$ ").skip(1).map(|part| part.split_once('\n').unwrap());
    parts.flat_map(|(line, words)| words.split_whitespace().map(move |word| (line, word)))
}

/// A break of a JSON field covers the fields inside it.
fn is_deliberate(line: &str, word: &str) -> bool {
    entries(BREAKS).any(|(command, broken)| {
        let rest = word.strip_prefix(broken).filter(|_| line.starts_with(command));
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[', ':']))
    })
}

/// Runs each `$` line of the lists, and requires the words under it among the `words` of its output.
fn assert_nothing_is_gone(lists: [&str; 2], words: impl Fn(&str, &mut HashSet<String>)) {
    let (mut gone, mut outputs) = (Vec::new(), HashMap::new());
    for (line, word) in lists.into_iter().flat_map(entries) {
        let found = outputs.entry(line).or_insert_with(|| {
            let (run, mut found) = (shell(line), HashSet::new());
            assert_eq!(run.status, Some(0), "{line}: {run:?}");
            run.stdout.iter().for_each(|output| words(output, &mut found));
            found
        });
        if !found.contains(word) && !is_deliberate(line, word) {
            gone.push(format!("{word} of `{line}`"));
        }
    }
    assert!(gone.is_empty(), "{gone:#?}");
}

#[test]
fn the_changelog_names_every_deliberate_break_in_an_upgrade_step() {
    let sections = include_str!("../CHANGELOG.md").split("\n#");
    let upgrading = sections.filter(|section| section.starts_with("## Upgrading"));
    let steps: Vec<&str> = upgrading.flat_map(|section| section.split("\n- ")).collect();
    for (command, word) in entries(BREAKS) {
        let (name, word) = (command.rsplit(' ').next().unwrap(), word.trim_start_matches('.'));
        let names_it = |step: &&str| step.contains(name) && step.contains(&format!("`{word}`"));
        assert!(steps.iter().any(names_it), "no upgrade step names `{word}` of `{command}`");
    }
}

#[test]
fn every_command_and_flag_is_still_in_its_help() {
    let lists = [
        include_str!("fixtures/interface-0.1/help.txt"),
        include_str!("fixtures/interface-0.2/help.txt"),
    ];
    assert_nothing_is_gone(lists, |line, found| {
        // A flag that is only mentioned in the text about another does not count.
        let is_entry = line.trim_start().starts_with('-') || line.contains("alias");
        let words = line.split(|sign: char| !sign.is_alphanumeric() && sign != '-');
        found.extend(words.filter(|word| is_entry || !word.starts_with('-')).map(Into::into));
    });
}

#[test]
fn every_json_field_is_still_there_with_its_type() {
    fn add_fields(path: String, value: &Value, found: &mut HashSet<String>) {
        let kind = match value {
            Value::Object(fields) => {
                fields
                    .iter()
                    .for_each(|(name, it)| add_fields(format!("{path}.{name}"), it, found));
                "object"
            }
            Value::Array(items) => {
                items.iter().for_each(|item| add_fields(format!("{path}[]"), item, found));
                "array"
            }
            Value::String(_) => "string",
            Value::Number(_) => "number",
            Value::Bool(_) => "bool",
            Value::Null => "null",
        };
        found.extend([format!("{path}:{kind}"), path]);
    }
    let lists = [
        include_str!("fixtures/interface-0.1/json.txt"),
        include_str!("fixtures/interface-0.2/json.txt"),
    ];
    assert_nothing_is_gone(lists, |line, found| {
        add_fields(String::new(), &serde_json::from_str(line).unwrap(), found);
    });
}

#[test]
fn every_setting_is_still_a_flag_a_variable_and_a_line_of_the_file() {
    // The file lies beside the binary, so the binary gets a folder of its own.
    let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let (bot, file) = (folder.path().join("yukmok"), folder.path().join("yukmok.toml"));
    fs::hard_link(BINARY, &bot).unwrap();
    for (name, taken, refused) in SETTINGS_0_1.into_iter().chain(SETTINGS_0_2) {
        let variable = format!("YUKMOK_{}", name.to_uppercase().replace('-', "_"));
        let cases = taken.iter().map(|value| (*value, 0)).chain(refused.map(|value| (value, 2)));
        for (value, status) in cases {
            let is_bare = value.parse::<f64>().is_ok() || value.parse::<bool>().is_ok();
            let in_toml = if is_bare { value.to_owned() } else { format!("'{value}'") };
            for way in ["flag", "variable", "file"] {
                let (mut command, mut lines) = (isolated(&bot), String::new());
                command.env_remove(&variable);
                match way {
                    "flag" => _ = command.arg(format!("--{name}={value}")),
                    "variable" => _ = command.env(&variable, value),
                    _ => lines = format!("{name} = {in_toml}\n"),
                }
                fs::write(&file, lines).unwrap();
                let run = run(command.current_dir(&folder), "QUIT\n");
                let is_unknown = status == 0 && run.stderr.contains(&variable);
                assert!(
                    run.status == Some(status) && !is_unknown,
                    "{name} = {value} as a {way}: {run:?}"
                );
            }
        }
    }
}

#[test]
fn every_command_of_the_protocol_still_gets_its_reply() {
    for (script, expected) in [
        (
            "INFO;LimitTime 5;START;BLOCK 4,4;SETUP 9,9;UNDO;QUIT;INFO",
            "TeamName:yukmok,Department:yukmok;OK;OK;OK;OK",
        ),
        (
            "START connect6 size=9 rules=2018;SETUP 0,0 0,8 2,8 1,0 2,0 4,8 6,8 3,0 4,0 8,8 8,6 5,0 7,7;BEGIN",
            "OK;OK;OVER loss",
        ),
        ("START tictactoe 3x3 k=3;SETUP 1 4 2;BEGIN;TURN 9", "OK;OK;2,0;1,1"),
        (
            "START battleship size=3x1 fleet=3 touch=no;PLACE;TURN 0,0;TURN 1,0;TURN 2,0;BEGIN;REVEAL 0,0-2,0",
            "OK;0,0-2,0;hit;hit;sunk 3;OVER loss;OK",
        ),
        ("START battleship size=1 fleet=1;BEGIN;RESULT sunk 1;BEGIN", "OK;0,0;OK;OVER win"),
        ("name?;end;quit", "name yukmok"),
        (
            "new xxx;depth 4;black AAAA;white ASCS;black BACA;white ESGS;black DAEA;white ISKS;black FAJJ;next;exit",
            "move @@@@",
        ),
        // From 0.2.0.
        ("POSITION black a1 a2 a3 a4 a5 next black left 1;STOP;BEGIN;ANALYZE", "OK;0,5;OVER win"),
        ("START battleship size=2 fleet=1;RESULT a1 miss;UNDO", "OK;OK;OK"),
        ("protocol_version;1 boardsize 9;play b e5;undo;quit", "= 2;;=1 ;;= ;;= ;;= ;"),
    ] {
        assert_eq!(replies("", script).join(";"), expected, "{script}");
    }
    for line in ["BOARD", "HELP", "ANALYZE top=1 time=none playouts=1 every=9"] {
        assert_eq!(replies("", line).pop().unwrap(), "OK");
    }
    let botzone = r#"{"requests":[{"x0":7,"y0":7,"x1":-1,"y1":-1}],"responses":[]}"#;
    assert!(replies("--protocol botzone-json", botzone)[0].starts_with(r#"{"response":{"x0":"#));
    assert_eq!(replies("--protocol botzone", "1;7 7 -1 -1")[0].split(' ').count(), 4);
    assert!(replies("", "TURN 99,99")[0].starts_with("ERROR "));
}

#[test]
fn every_exit_status_and_unlisted_spelling_still_means_the_same() {
    let report = "yukmok-arena report \"$FIXTURES/duel-log-v1.jsonl\"";
    for (line, status) in [
        ("echo TURN 99,99 | yukmok", 0),
        ("echo TURN 99,99 | yukmok --strict", 1),
        ("yukmok --frob", 2),
        ("yukmok analyse 9,9", 0),
        ("yukmok analyze 9,9 9,9", 1),
        ("yukmok play tictactoe --colour X --level easy", 0),
        ("yukmok play tictactoe --side white --level 1", 0),
        (&format!("{report} --min-score 0"), 0),
        (&format!("{report} --min-score 100%"), 1),
        ("yukmok-arena report missing.jsonl", 2),
        ("yukmok-train fit --out weights missing.games", 1),
    ] {
        let run = shell(line);
        assert_eq!(run.status, Some(status), "{line}: {run:?}");
    }
}
