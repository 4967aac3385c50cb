//! The best turns of one position.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::{BLUNDER, TWO_THREES, findings, stones, text};

#[test]
fn a_quiet_position_gets_its_best_turns_and_a_main_line() {
    let found = findings("9,9 8,10 10,10 --rules standard --top 3 --playouts 500", "");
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
fn top_has_no_cap_and_counts_mirror_images_once() {
    let found = findings("9,9 --top 12 --playouts 600", "");
    let smallest_image = |candidate: &Value| {
        let turn: Vec<[i8; 2]> = serde_json::from_value(candidate["turn"].clone()).unwrap();
        let image = |symmetry: u8| {
            let flip = |at: i8, bit| if symmetry & bit == 0 { at } else { 18 - at };
            let map = |&[x, y]: &[i8; 2]| if symmetry & 4 == 0 { [x, y] } else { [y, x] };
            let cells = turn.iter().map(map).map(|[x, y]| [flip(x, 1), flip(y, 2)]);
            cells.collect::<BTreeSet<_>>()
        };
        (0..8).map(image).min()
    };
    let images: BTreeSet<_> =
        found["candidates"].as_array().unwrap().iter().map(smallest_image).collect();
    assert_eq!(images.len(), 12);
}

#[test]
fn stones_after_a_file_ask_what_if() {
    let found = findings("- --turn 6 8,9 n10", BLUNDER);
    let played = BLUNDER.replace("0,0 0,18 13,9 14,9", "8,9 13,9");
    assert_eq!((stones(&found["turns"]), &found["to-move"]), (played, &json!("black")));
    assert_eq!(findings("- --turn 7 13,9", BLUNDER)["pending"], json!([[13, 9]]));
    let five = "9,9 0,0 0,18 10,9 11,9 18,0 18,18 12,9 13,9 0,9 18,9";
    assert_eq!(findings("- 14,9", five)["result"], "black");
}

#[test]
fn tictactoe_takes_k_and_numbered_cells() {
    let found = findings("--game tictactoe 5 2 1 --playouts 10000", "");
    assert_eq!((stones(&found["turns"]).as_str(), &found["k"]), ("1,1 1,0 0,0", &json!(3)));
    assert_eq!(found["candidates"][0]["forced"]["result"], "loss");
    assert_eq!(found["candidates"][0]["draw-chance"], 0.0);
    let drawn = &findings("--game tictactoe 5 1 9 --playouts 10000", "")["candidates"][0];
    assert_eq!([&drawn["win-chance"], &drawn["draw-chance"]], [0.5, 1.0]);
    assert_eq!(findings("--game tictactoe 5", "")["turns"], json!([[[1, 1]]]));
    let row = "--game tictactoe --size 5 0,0 0,4 1,0 1,4 2,0";
    assert_eq!(findings(row, "")["result"], "black");
    assert!(findings(&format!("{row} -k 4"), "")["result"].is_null());
}

#[test]
fn letters_are_for_people_and_never_for_programs() {
    let report = text("- --review --notation letters", BLUNDER);
    assert!(report.contains("  a  b  c") && report.contains("played (a1 a19)"), "{report}");
    let numbered = |word: &&str| word.split_once(',').is_some_and(|it| it.1.parse::<u8>().is_ok());
    assert_eq!(report.split([' ', '(', ')', '<', '>', '\n']).find(numbered), None);
    assert_eq!(findings("- --notation letters", BLUNDER), findings("-", BLUNDER));
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_the_best_so_far() {
    use std::process::{Command, Stdio};

    for flags in ["", "--review"] {
        let endless = format!("analyze 9,9 8,10 10,10 --json --playouts 4000000000 {flags}");
        let child = crate::common::yukmok(&endless).stdout(Stdio::piped()).spawn().unwrap();
        // The thread that waits for the signal starts once the handler is in place.
        let threads = || std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().flatten();
        let name = |thread: std::fs::DirEntry| std::fs::read_to_string(thread.path().join("comm"));
        crate::support::wait_until(|| threads().flat_map(name).any(|name| name == "ctrl-c\n"));
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        let output = child.wait_with_output().unwrap();
        let found: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert!(output.status.success() && found["interrupted"] == true, "{found}");
        assert_eq!(found["candidates"][0]["turn"].as_array().unwrap().len(), 2);
    }
}
