//! `--all`: how each player's games were lost.

use serde_json::{Value, json};

use crate::common::{Run, run, yukmok};
use crate::support::{BLUNDER, SIX_NOT_TAKEN, attempt, findings, text};

/// White ignores two open threes, and defends as long as it can.
const OUTPLAYED: &str = "9,9 9,8 10,8 10,9 2,2 8,10 9,10 11,9 2,3 18,0 18,18 2,4 14,16 0,18 9,18 \
    12,9 2,5 8,9 13,9 2,6 2,7";
const OVERLINE: &str = "0,0 0,18 1,18 1,0 2,0 0,16 1,16 4,0 5,0 0,14 1,14 6,0 3,0";

/// Ann has Black, and Bob White.
fn sgf(properties: &str, stones: &str) -> String {
    let node = |(count, cell): (usize, &str)| {
        let letters = cell.split(',').map(|at| char::from(b'A' + at.parse::<u8>().unwrap()));
        format!(";{}[{}]", ["B", "W"][count.div_ceil(2) % 2], letters.collect::<String>())
    };
    let nodes: String = stones.split_whitespace().enumerate().map(node).collect();
    format!("(;GM[511]PB[Ann]PW[Bob]{properties}{nodes})\n")
}

pub fn games() -> String {
    let opening = "9,9 8,10 10,10";
    let games = [
        ("", SIX_NOT_TAKEN),
        ("", BLUNDER),
        ("RU[2018]", OVERLINE),
        ("", OUTPLAYED),
        ("RE[W+T]", opening),
        ("RE[W+R]", opening),
        ("", opening),
    ];
    games.map(|(properties, stones)| sgf(properties, stones)).concat()
}

#[test]
fn a_six_that_was_set_up_is_no_overline() {
    let won = "(;GM[511]AB[AA][BA][CA][DA][EA][FA]AW[AC][CC][EC]PL[B])";
    let defeat = &findings("- --all", won)["games"][0]["defeat"];
    assert_eq!(
        (&defeat["loser"], &defeat["cause"]),
        (&json!("white"), &json!("forced-win-allowed"))
    );
}

#[test]
fn each_loss_gets_its_cause_and_its_turn() {
    let found = findings("- --all", &games());
    let defeat =
        |loser, cause, turn: Value| json!({ "loser": loser, "cause": cause, "turn": turn });
    let mut defeats = found["games"].as_array().unwrap().iter().map(|game| game["defeat"].clone());
    let mut next = || defeats.next().unwrap();
    assert_eq!(next(), defeat("black", "six-not-taken", json!(9)));
    assert_eq!(next(), defeat("white", "threat-not-stopped", json!(6)));
    assert_eq!(next(), defeat("black", "overline", json!(7)));
    let outplayed = next();
    assert!(outplayed["cause"] == "forced-win-allowed" && outplayed["turn"].as_u64() <= Some(8));
    assert_eq!(next(), defeat("black", "fault", Value::Null));
    assert_eq!(next(), defeat("black", "resignation", Value::Null));
    assert_eq!(next(), Value::Null);
    let ann = &found["players"][0];
    assert_eq!(
        json!([ann["name"], ann["games"], ann["won"], ann["lost"]]),
        json!(["Ann", 7, 2, 4])
    );
    assert_eq!(
        (&ann["lost-by"]["overline"], &ann["lost-by"]["threat-not-stopped"]),
        (&json!(1), &json!(0))
    );
    let report = text("- --all", &games());
    let (_, bob) = report.split_once("Bob: 7 games, 4 won, 0 drawn, 2 lost").expect(&report);
    assert!(
        bob.contains("1 lost by a threat not stopped\n    game 2, turn 6: White played 0,0 0,18; ")
    );
}

#[test]
fn a_damaged_game_is_named_and_hides_no_other() {
    let Run { status, stdout, stderr } =
        attempt("- --all", &(sgf("", "9,9 9,9") + &sgf("", BLUNDER)));
    assert_eq!((status, stdout[0].as_str()), (Some(1), "Reviewed 1 of 2 games."));
    assert!(stderr.contains("game 1: ") && stderr.contains("JJ is taken"), "{stderr}");
}

#[test]
fn several_files_and_folders_are_reviewed_for_one_player() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("club")).unwrap();
    let others = sgf("", BLUNDER).replace("Bob", "Cy");
    for (name, game) in [("club/a", sgf("", BLUNDER)), ("club/b", others), ("c", sgf("", "9,9"))] {
        std::fs::write(folder.path().join(name), game).unwrap();
    }
    let analyze = |flags: &str| {
        run(yukmok(&format!("analyze club c club/a --all {flags}")).current_dir(&folder), "")
    };
    for _ in 0..2 {
        assert_eq!(analyze("--html club/page.html").stdout[0], "Reviewed 3 of 3 games.");
    }
    let found: Value = serde_json::from_str(&analyze("--player bob --json").stdout[0]).unwrap();
    let files = found["games"].as_array().unwrap().iter().map(|it| it["file"].as_str().unwrap());
    assert_eq!(Vec::from_iter(files.map(|file| file.replace('\\', "/"))), ["club/a", "c"]);
    assert_eq!(found["players"].as_array().unwrap().len(), 1);
    assert!(analyze("--player Di").stderr.contains(r#"there are "Ann", "Bob", "Cy""#));
}

#[cfg(feature = "arena")]
#[test]
fn the_faults_of_an_arena_log_are_counted() {
    use crate::common::{BINARY, isolated};

    let folder = tempfile::tempdir().unwrap();
    let mut arena = isolated(env!("CARGO_BIN_EXE_yukmok-arena"));
    let sides = ["--version", "--player classic"].map(|flags| format!("'{BINARY}' {flags}"));
    arena.arg("match").args(sides).current_dir(&folder);
    run(arena.args("--games 2 --name-a bad --name-b good --log games".split(' ')), "");
    let found = findings("- --all", &std::fs::read_to_string(folder.path().join("games")).unwrap());
    let (bad, good) = (&found["players"][0], &found["players"][1]);
    assert_eq!(json!([bad["name"], bad["lost-by"]["fault"], good["won"]]), json!(["bad", 2, 2]));
}
