use std::fs::{self, File};
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use serde_json::json;
use tempfile::tempdir;

use super::*;

/// White's best reply, which no test has the time to settle.
const OPEN: &str = "9,9 8,8 8,10 --rules standard --book none";

#[test]
fn each_result_is_named_for_the_side_to_move() {
    let here = Path::new(".");
    for (position, result, turns, winning) in [
        ("1 4 2 5", "win", json!(1), json!([[[2, 0]]])),
        ("5 2 1", "loss", json!(2), json!([])),
        ("", "draw", json!(null), json!([])),
        ("5", "draw", json!(null), json!([])),
        ("1 4 2 5 3", "loss", json!(0), json!([])),
    ] {
        let found = json(here, &format!("solve --game tictactoe {position}"));
        assert_eq!(
            (&found["version"], &found["result"]),
            (&json!(1), &json!(result)),
            "{position}"
        );
        assert_eq!((&found["turns"], &found["winning"]), (&turns, &winning), "{position}");
    }
    let found = json(here, &format!("solve {OPEN} --playouts 50"));
    assert_eq!(
        (&found["result"], &found["turns"], &found["winning"]),
        (&json!("unknown"), &json!(null), &json!([]))
    );
    assert!(text(here, &format!("solve {OPEN} --time 0.01")).contains("it is not proved"));
}

#[test]
fn all_lists_a_second_answer_and_says_whether_there_may_be_more() {
    let here = Path::new(".");
    let found = json(here, "solve --game tictactoe 5 2 --all");
    assert_eq!((found["winning"].as_array().unwrap().len(), &found["complete"]), (6, &json!(true)));
    let puzzle = "j10 k11 k12 i11 k9 h12 i12 l8 l10 m7 l11 --rules standard --notation letters";
    let found = text(here, &format!("solve {puzzle} --all --playouts 30000"));
    assert!(found.contains("i10 k10") && found.matches("wins within").count() > 2, "{found}");
}

#[test]
fn a_proof_is_written_checked_and_exported() {
    let folder = tempdir().unwrap();
    let (here, read) =
        (folder.path(), |name| fs::read_to_string(folder.path().join(name)).unwrap());
    let found = json(here, &format!("solve {LOST} --proof proof --sgf tree.sgf --time none"));
    let verdict = format!("to move wins within {} turns", found["turns"]);
    for _ in 0..2 {
        assert!(text(here, "verify proof --sgf again.sgf").contains(&verdict));
    }

    for tree in ["tree.sgf", "again.sgf"] {
        let game = json(here, &format!("analyze {tree}"));
        assert!(game["variations"].as_u64().unwrap() > 10, "{game}");
        assert!(read(tree).contains("This stands for"));
    }

    // As editors save it.
    let saved = format!("\u{feff}{}\r\n", read("proof").replace('\n', " \r\n"));
    fs::write(here.join("utf-16"), Vec::from_iter(saved.encode_utf16().flat_map(u16::to_le_bytes)))
        .unwrap();
    fs::write(here.join("utf-8"), saved).unwrap();
    fs::write(here.join("cr"), read("proof").replace('\n', "\r")).unwrap();
    assert!(
        ["utf-8", "utf-16", "cr"]
            .iter()
            .all(|name| text(here, &format!("verify {name}")).contains(&verdict))
    );

    fs::write(here.join("cut"), &read("proof")[..500]).unwrap();
    fs::write(here.join("false"), read("proof").replace("black jj", "black aa")).unwrap();
    fs::write(here.join("huge"), read("proof")).unwrap();
    File::options().write(true).open(here.join("huge")).unwrap().set_len(1 << 26).unwrap();
    for (name, cause) in [
        ("cut", "cut: line "),
        ("false", "false: Black's strategy fails after"),
        ("huge", "huge: it is too large"),
        ("tree.sgf", "tree.sgf: it is not a proof"),
        ("missing", "missing: "),
    ] {
        let run = attempt(here, &format!("verify {name}"));
        assert!(run.status == Some(1) && run.stderr.contains(cause), "{run:?}");
    }
}

#[test]
fn a_draw_and_half_a_turn_have_proofs_and_trees_too() {
    let folder = tempdir().unwrap();
    let half = "9,9 0,0 0,18 10,9 11,9 18,0 18,18 12,9 5,5 8,9";
    for (position, verdict) in
        [("--game tictactoe 5", "it is a draw"), (half, "White (O) to move loses")]
    {
        assert!(
            text(folder.path(), &format!("solve {position} --proof proof --sgf tree.sgf"))
                .contains(verdict)
        );
        assert!(text(folder.path(), "verify proof").contains(verdict));
        text(folder.path(), "analyze tree.sgf");
    }
}

#[test]
fn no_output_replaces_an_input_or_another_kind_of_file() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("game"), LOST).unwrap();
    for flags in ["--proof game", "--checkpoint game", "--sgf game", "--proof one --checkpoint one"]
    {
        assert!(refusal(folder.path(), &format!("solve game {flags}")).contains("will not write"));
    }
    for words in ["solve game --proof -", "verify game --sgf -", "book grow -", "book merge - game"]
    {
        assert!(refusal(folder.path(), words).contains("needs a file, not -"), "{words}");
    }
    assert!(refusal(folder.path(), "book grow game").contains("is not a book"));
    assert_eq!(fs::read_to_string(folder.path().join("game")).unwrap(), LOST);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn the_same_command_resumes_after_a_kill() {
    let folder = tempdir().unwrap();
    let (here, command) = (folder.path(), format!("solve {OPEN} --checkpoint work"));
    let mut child = yukmok(&command)
        .current_dir(here)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while !here.join("work").exists() {
        assert!(child.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(20));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let positions =
        || json(here, &format!("{command} --playouts 1"))["positions"].as_u64().unwrap();
    let first = positions();
    assert!(first > 20 && positions() > first);
    assert!(refusal(here, &format!("solve {LOST} --checkpoint work")).contains("another position"));
}

#[test]
fn files_of_version_1_open() {
    assert!(text(fixtures(), "verify proof-v1.txt").contains("The proof holds"));
    let folder = tempdir().unwrap();
    fs::copy(fixtures().join("solve-checkpoint-v1.txt"), folder.path().join("work")).unwrap();
    let run = attempt(folder.path(), "solve 9,9 6,7 7,7 --checkpoint work");
    assert!(
        run.stderr.contains("resuming after") && run.stdout.join("\n").contains("to move wins"),
        "{run:?}"
    );
}
