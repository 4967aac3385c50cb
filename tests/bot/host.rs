//! Hosts that are careless, slow to read, or gone.

use std::io::Write;
use std::process::Stdio;

use crate::common::{Bot, exit_status, replies, run, spots, yukmok};

#[test]
fn a_reply_arrives_while_the_pipe_stays_open_and_quit_ends_the_process() {
    let mut bot = Bot::start(&mut yukmok(""));
    assert_eq!(bot.ask("START"), "OK");
    bot.send("QUIT");
    assert_eq!(exit_status(&mut bot.child), Some(0));
}

#[test]
fn a_waiting_quit_does_not_cut_a_move_short_and_nothing_follows_it() {
    assert_eq!(replies("", "TURN 9,9;QUIT;INFO"), replies("", "TURN 9,9"));
}

#[test]
fn stderr_that_nobody_reads_stalls_neither_replies_nor_the_exit() {
    let mut bot = Bot::start(&mut yukmok(""));
    (0..20_000).for_each(|number| bot.send(&format!("NONSENSE {number}")));
    assert_eq!(spots(&bot.ask("TURN 9,9")).len(), 2);
    bot.send("QUIT");
    assert_eq!(exit_status(&mut bot.child), Some(0));
}

#[test]
fn a_closed_stdout_ends_the_process_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = yukmok("");
    let mut child =
        command.stdin(Stdio::piped()).stdout(writer).stderr(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    // A process that another test is just starting may hold the reading end for a moment.
    while stdin.write_all(b"INFO\n").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn what_gets_no_reply_gets_a_note() {
    let run = run(&mut yukmok(""), b"FROB 1\nLimitTime soon\n\xff\xff\nTURN 9,9 8,8\n");
    assert_eq!((run.status, run.stdout.len()), (Some(0), 1));
    let notes: Vec<&str> = run.stderr.lines().collect();
    assert_eq!(notes.len(), 4, "{notes:?}");
    for (note, subject) in notes.iter().zip(["FROB", "soon", "unknown", "expect 1"]) {
        assert!(note.contains(subject), "{note}");
    }
}

#[test]
fn strict_stops_at_the_first_error_or_unknown_command() {
    for (line, status, replies) in [("UNDO", 1, 2), ("FROB", 1, 1), ("LimitTime x", 0, 2)] {
        let run = run(&mut yukmok("--strict"), format!("START\n{line}\nINFO\n"));
        assert_eq!((run.status, run.stdout.len()), (Some(status), replies), "{line}");
    }
}

#[test]
fn a_huge_line_is_refused_without_being_held() {
    let mut bot = Bot::start(&mut yukmok(""));
    assert_eq!(bot.ask("START"), "OK");
    #[cfg(target_os = "linux")]
    let before = bot.memory_kb("VmHWM");
    assert_eq!(bot.ask(&"9".repeat(16 << 20)), "ERROR the line is over 64 KiB");
    #[cfg(target_os = "linux")]
    assert!(bot.memory_kb("VmHWM") < before + 4096);
    assert_eq!(bot.ask("BLOCK 1,1"), "OK");
}

#[test]
fn the_shortest_and_the_longest_limits_still_get_a_turn() {
    for flags in ["--time 1e-9", "--time 0.01 --margin 5000", "--game-time 0.001"] {
        let run = run(yukmok(flags).env_remove("YUKMOK_PLAYOUTS"), "TURN 9,9\nTURN 0,0 0,18\n");
        assert_eq!(run.stdout.iter().map(|turn| spots(turn).len()).collect::<Vec<_>>(), [2, 2]);
        assert_eq!(run.stderr, "");
    }
    let only_one_cell = "START tictactoe\nSETUP 1 2 3 5 4 6 8 7\nLimitTime 1e300\nBEGIN\n";
    let mut command = yukmok("--game-time 1e300 --strict");
    assert_eq!(run(command.env_remove("YUKMOK_PLAYOUTS"), only_one_cell).stdout[2], "2,2");
}

#[test]
fn contest_replies_end_as_the_platform_s_text_does() {
    let input = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&input, "START\n").unwrap();
    let stdout = yukmok("").stdin(input.reopen().unwrap()).output().unwrap().stdout;
    assert_eq!(stdout, if cfg!(windows) { &b"OK\r\n"[..] } else { b"OK\n" });
}

/// Any other limit here is far longer than the test would wait.
#[test]
fn the_clock_that_a_host_tells_is_the_one_that_counts() {
    for (flags, script, lines) in [
        ("--game-time 1e9", "LimitTime 1e9;GAMETIME 0.5;TURN 9,9;GAMETIME -1;TURN 0,0 0,18", 2),
        ("--time 1e9", "GAMETIME 0.5;START;TURN 9,9;TURN 0,0 0,18", 3),
        ("--time 0.01", "LimitTime 1e9;GAMETIME 1e9;TURN 9,9", 1),
        ("--time 1e9 --protocol gtp", "time_settings 0.1 0.05 1;play b K10;genmove w", 6),
        ("--protocol gtp", "time_settings 1e9 0 0;play b K10;time_left w 1 0;genmove w", 8),
    ] {
        let mut command = yukmok(&format!("--strict {flags}"));
        let run = run(command.env_remove("YUKMOK_PLAYOUTS"), script.replace(';', "\n"));
        assert_eq!((run.status, run.stdout.len(), &*run.stderr), (Some(0), lines, ""), "{script}");
    }
}
