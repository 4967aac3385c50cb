//! `--log`, and the replay of what it writes.

use std::fs;

use crate::common::{BINARY, Bot, Run, isolated, run, yukmok};

const GAME: &str = "START\n# ours\nBLOCK 3,3\nTURN 9,9\nFROB\nTURN 3,3 4,4\nBEGIN\nBOARD\nQUIT\n";

/// The replies of each run, and the log that they share.
fn logged(runs: &[(&str, &str)]) -> (Vec<String>, String) {
    let log = tempfile::NamedTempFile::new().unwrap();
    let play = |&(flags, input)| run(yukmok(flags).arg("--log").arg(log.path()), input).stdout;
    (runs.iter().flat_map(play).collect(), fs::read_to_string(&log).unwrap())
}

fn replay(flags: &str, log: &str) -> Run {
    run(isolated(BINARY).args(flags.split_whitespace()), log)
}

#[test]
fn the_log_holds_every_line_both_ways_and_the_search_s_summary() {
    let (replies, log) = logged(&[("", GAME)]);
    let sent = log.lines().filter_map(|line| Some(line.split_once(" < ")?.1));
    assert_eq!(sent.collect::<Vec<_>>(), replies);
    assert!(GAME.lines().all(|line| log.contains(line)), "{log}");
    assert_eq!(log.matches(" playouts, ").count(), 2, "{log}");
}

#[test]
fn a_log_of_several_runs_replays_with_no_flags() {
    let (replies, log) = logged(&[
        ("--size 12 --rules 2018 --seed 8", GAME),
        ("--player random --seed 9", "name?\nnew black\nerror\nquit\n"),
        ("--game battleship", "PLACE\nBEGIN\nRESULT hit\nBEGIN\n"),
        ("", "name\nnew xxx\nblack JJJJ\nnext\n"),
    ]);
    assert_eq!(replay("", &log).stdout, replies);
}

#[test]
fn a_replay_that_chooses_other_moves_still_follows_the_logged_game() {
    let (replies, log) = logged(&[("", GAME)]);
    let other = replay("--player random", &log);
    assert_ne!(other.stdout[2], replies[2]);
    assert_eq!(other.stdout[5..], replies[5..]);
    assert!(other.stderr.contains(&replies[2]), "{other:?}");
}

#[test]
fn version_1_still_replays_and_a_later_one_is_refused() {
    let log = include_str!("../fixtures/log-v1.txt");
    let board = ["    0  1  2  3", " 0  O  .  .  .", " 1  .  X  .  .", " 2  .  .  .  ."];
    for copy in [log.to_owned(), log.replace(' ', "\u{a0}").replace('\n', "\r\n")] {
        assert_eq!(replay("", &copy).stdout[2..6], board);
    }
    let later = replay("", &log.replace("log 1:", "log 2:"));
    assert!(later.status == Some(1) && later.stderr.contains("version 2"), "{later:?}");
}

#[test]
fn entries_count_only_inside_a_log_and_never_name_files() {
    let comments = "# setting size = 6\nTURN 9,9\n# played 0,0 0,1\nBLOCK 0,0\n";
    assert_eq!(run(&mut yukmok(""), comments).stdout[1], "OK");
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("planted");
    let log = format!("# yukmok log 1: x\n# setting log = {}\nSTART\n", path.display());
    assert!(replay("", &log).stdout == ["OK"] && !path.exists());
}

#[test]
fn a_replay_neither_heeds_nor_touches_its_surroundings() {
    let folder = tempfile::tempdir().unwrap();
    let in_folder = |command: &mut std::process::Command, input: &str| {
        let paths = [("YUKMOK_DATA_DIR", "data"), ("YUKMOK_LOG", "log")];
        run(command.current_dir(&folder).envs(paths), input).stdout
    };
    let game = "TURN 9,9\nSTART battleship size=4 fleet=2 opponent=Ada\nREVEAL 0,0-0,1\n";
    let replies = in_folder(&mut yukmok(""), game);
    let log = fs::read_to_string(folder.path().join("log")).unwrap();
    fs::remove_dir_all(folder.path().join("data")).unwrap();
    let stale = log.replace("# setting seed", "# setting tuning = gone=1\n# setting seed");
    assert_eq!(in_folder(isolated(BINARY).env("YUKMOK_GAME", "tictactoe"), &stale), replies);
    assert_eq!(fs::read_to_string(folder.path().join("log")).unwrap(), log);
    assert!(!folder.path().join("data").exists());
}

/// Windows keeps readers out of a log that is being written.
#[cfg(unix)]
#[test]
fn replaying_the_log_that_is_being_written_ends() {
    let log = tempfile::NamedTempFile::new().unwrap();
    fs::write(&log, logged(&[("", "START\n")]).1).unwrap();
    let mut command = yukmok("");
    command
        .arg("--log")
        .arg(log.path())
        .stdin(log.reopen().unwrap())
        .stdout(std::process::Stdio::null());
    assert_eq!(crate::common::exit_status(&mut command.spawn().unwrap()), Some(0));
}

#[test]
fn two_bots_with_one_log_setting_get_a_file_each() {
    let folder = tempfile::tempdir().unwrap();
    let start = || {
        let mut bot = Bot::start(yukmok("--log").arg(folder.path().join("games.log")));
        assert_eq!(bot.ask("START"), "OK");
        bot
    };
    let (_first, second) = (start(), start());
    assert!(folder.path().join(format!("games.log.{}", second.child.id())).exists());
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_ends_the_log_and_not_the_game() {
    let run = run(&mut yukmok("--log /dev/full"), "START\nSTART\n");
    assert!(run.stdout == ["OK", "OK"] && run.stderr.lines().count() == 1, "{run:?}");
}

#[test]
fn a_run_after_a_torn_line_replays_as_a_game_of_its_own() {
    let (_, first) = logged(&[("--size 9", "BLOCK 3,3\nTURN 4,4\n")]);
    let (replies, second) = logged(&[("", "TURN 3,3\nBLOCK 18,18\nSTATE\n")]);
    let after = |text: &str| first.find(text).unwrap() + text.len();
    for torn in [3, after("version"), after("BLOCK 3"), after("TURN 4,4  #"), after("# played")] {
        let log = tempfile::NamedTempFile::new().unwrap();
        fs::write(&log, &first[..torn]).unwrap();
        run(yukmok("--log").arg(log.path()), "TURN 3,3\nBLOCK 18,18\nSTATE\n");
        let appended = fs::read_to_string(&log).unwrap();
        assert!(appended[torn..].starts_with("\n# yukmok log "), "{appended}");
        // Release 0.2.0 left out that line end.
        for log in [appended, first[..torn].to_owned() + &second] {
            assert!(replay("", &log).stdout.ends_with(&replies), "{log}");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_only_whole_lines() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" --log \"$1\"";
    let run = run(isolated("sh").args(["-c", script, BINARY]).arg(log.path()), "INFO\n".repeat(50));
    assert!(run.stdout.len() == 50 && run.stderr.contains("the log ends here"), "{run:?}");
    assert!(fs::read_to_string(log).unwrap().ends_with('\n'));
}

#[test]
fn a_file_that_is_no_log_is_refused_and_kept() {
    let record = tempfile::NamedTempFile::new().unwrap();
    fs::write(&record, "(;GM[511];B[JJ])").unwrap();
    let run = run(yukmok("--log").arg(record.path()), "START\n");
    assert!(run.status == Some(2) && run.stderr.contains("is not a log"), "{run:?}");
    assert_eq!(fs::read_to_string(record).unwrap(), "(;GM[511];B[JJ])");
}
