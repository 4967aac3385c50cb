//! Each way to misbehave loses the game under its own name, and harms nothing else.

use std::time::Instant;

use serde_json::json;

use crate::support::{Arena, CLASSIC, RANDOM, assert_has, match_of};

/// Has `program` open a game and then answer in one, and checks that it forfeits both. Returns the
/// faults as JSON text.
#[track_caller]
fn forfeits(arena: &Arena, program: &str, flags: &str, kind: &str) -> String {
    let summary = arena.play(program, RANDOM, &format!("--games 2 --log log {flags}"));
    let faults = json!(arena.games("log").iter().map(|game| &game["fault"]).collect::<Vec<_>>());
    assert_eq!(summary["a"]["faults"], json!({ kind: 2 }), "{faults}");
    assert_eq!((&summary["losses"], &summary["b"]["faults"]), (&json!(2), &json!({})));
    faults.to_string()
}

#[test]
fn bad_replies_are_named_and_quoted() {
    for (on_turn, kind, cause) in [
        ("echo 19,0 0,0", "illegal", "19,0 is off the 19x19 board"),
        ("echo 4,4 4,4", "illegal", "4,4 is named twice"),
        ("echo 4,4 4,4", "illegal", "played 2 stones in a turn of 1"),
        ("echo 4,4", "illegal", "played 1 stone in a turn of 2"),
        ("echo 1,1 2,2 3,3", "illegal", "played 3 stones"),
        ("echo ${line#TURN} 0,0 | sed s/BEGIN/1,1/", "illegal", "is taken"),
        ("echo thinking", "malformed", r#"answered \"thinking\" instead of a turn"#),
        ("echo -1,-1", "malformed", "< -1,-1"),
        ("echo j10 k11", "malformed", "< j10 k11"),
        ("echo 5", "malformed", "< 5"),
        (r"printf '\377\033[2J\n'", "malformed", r"�\\u{1b}[2J"),
        ("echo ERROR out of ideas", "refusal", "ERROR out of ideas"),
    ] {
        let arena = Arena::new();
        assert_has(&forfeits(&arena, arena.script(on_turn), "", kind), cause);
    }
}

#[test]
fn a_crash_is_explained() {
    for (on_turn, cause) in [
        ("echo it broke >&2; exit 3", "exit status: 3"),
        ("echo it broke >&2; exit 3", r#""> BEGIN","! it broke""#),
        ("kill -KILL $$", "SIGKILL"),
        ("exec >&-", "closed its stdout"),
        ("sleep 900 & exit", "without answering TURN"),
    ] {
        let arena = Arena::new();
        assert_has(&forfeits(&arena, arena.script(on_turn), "", "crash"), cause);
    }
}

#[test]
fn a_stone_on_a_block_is_illegal() {
    let arena = Arena::new();
    let program = arena.script("echo 9,9 0,0");
    assert_has(&forfeits(&arena, program, "--blocks 1 --blocks-within 0", "illegal"), "is blocked");
}

#[test]
fn a_late_reply_loses_unless_grace_covers_it() {
    let arena = Arena::new();
    let program = arena.script("sleep 0.05; echo pass");
    // The seat's own tests tell the two apart. Here the machine's load decides.
    let faults = arena.play(program, RANDOM, "--games 2 --time-a 0.01")["a"]["faults"].take();
    let count = |kind| faults[kind].as_u64().unwrap_or(0);
    assert_eq!(count("late") + count("hang"), 2, "{faults}");
    let forgiven = arena.play(program, RANDOM, "--games 2 --time-a 0.01 --grace 60000");
    assert_eq!(forgiven["a"]["faults"], json!({ "malformed": 2 }));
    assert!(forgiven["a"]["mean-ms"].as_f64().unwrap() >= 50.0);
}

#[test]
fn silence_is_a_hang_with_or_without_a_clock() {
    for (on_turn, flags) in
        [(":", "--time-a 0.01"), ("printf 9,9", "--hang-time 0.1"), ("yes ''", "--hang-time 0.1")]
    {
        let (arena, flags) = (Arena::new(), format!("{flags} --time-b 60"));
        assert_has(&forfeits(&arena, arena.script(on_turn), &flags, "hang"), "answering BEGIN");
    }
}

#[test]
fn a_program_that_exits_at_once_forfeits_every_game() {
    assert_has(&forfeits(&Arena::new(), "true", "", "crash"), "without answering START");
}

#[test]
fn a_flood_on_stdout_is_cut_short() {
    for flood in ["yes", "cat /dev/zero"] {
        assert!(forfeits(&Arena::new(), flood, "", "malformed").len() < 5000);
    }
}

#[test]
fn a_program_that_never_reads_stalls_nothing() {
    // More than a pipe holds, so a plain write would never return.
    let flags = format!("--hang-time 0.1 --time-b 600 --init-a {}", "x".repeat(100_000));
    forfeits(&Arena::new(), "sh -c 'echo OK; exec sleep 900'", &flags, "hang");
}

#[test]
fn noise_on_stderr_stalls_nothing() {
    for prelude in ["head -c 1000000 /dev/zero >&2;", "yes noise >&2 &"] {
        let program = format!("sh -c '{prelude} exec {CLASSIC}'");
        let summary = Arena::new().play(&program, RANDOM, "--games 2");
        assert_eq!(summary["a"]["faults"], json!({}), "{prelude}");
    }
}

#[test]
fn a_slow_launch_is_off_the_clock() {
    let start = Instant::now();
    let summary =
        Arena::new().play(&format!("sh -c 'sleep 2; exec {RANDOM}'"), RANDOM, "--games 2");
    let [turns, mean_ms] = ["turns", "mean-ms"].map(|key| summary["a"][key].as_f64().unwrap());
    assert!(turns > 0.0 && turns * mean_ms + 2000.0 <= start.elapsed().as_secs_f64() * 1000.0);
}

#[test]
fn a_command_that_cannot_start_is_one_error() {
    let arena = Arena::new();
    arena.write("plain", "not a program");
    for (command, flags, cause) in [
        ("no-such-bot", "", "cannot start `no-such-bot`"),
        ("./plain", "", "Permission denied"),
        ("", "", "the command is empty"),
        ("bot 'open", "", "missing closing quote"),
        (RANDOM, "--dir-b nowhere", "there is no folder nowhere"),
    ] {
        let ended = arena.run(&match_of(
            "true",
            command,
            &format!("--jobs 3 --whole-seconds --log log {flags}"),
        ));
        ended.assert_refused(cause);
        assert_eq!((ended.stderr.lines().count(), arena.read("log").len()), (1, 0));
    }
}

#[test]
fn a_program_without_setup_stops_a_match_with_openings() {
    let arena = Arena::new();
    for answer in ["exit", "echo ERROR what"] {
        let program = format!("sh -c 'echo OK; {answer}; exec sleep 900'");
        let ended = arena.run(&match_of(&program, RANDOM, "--openings random"));
        ended.assert_refused("it does not accept SETUP");
    }
}

#[test]
fn a_program_that_has_accepted_setup_before_loses_only_the_game() {
    let arena = Arena::new();
    let program = format!("sh -c 'mkdir launched && exec {RANDOM}; echo OK; echo no; sleep 900'");
    let summary = arena.play(&program, RANDOM, "--games 2 --openings random --restart");
    assert_eq!(summary["a"]["faults"], json!({ "malformed": 1 }));
}

#[test]
fn a_game_during_which_the_arena_was_stopped_is_played_again() {
    // It stops the arena at its first START, and answers no turn. It opens one game of the two.
    let arena = Arena::new();
    let (program, script) = (arena.script(":"), arena.read("bot.sh"));
    let pause =
        "START*) mkdir paused && { kill -STOP $PPID; kill -CONT $PPID; }; echo OK ;; BLOCK*";
    arena.write("bot.sh", script.replace("START* | BLOCK*", pause));
    assert_eq!(arena.play(program, RANDOM, "--games 2 --time-a 0.01 --traffic t")["losses"], 2);
    assert_eq!(arena.read("t/game-1-A.txt").matches("> BEGIN").count(), 2);
}

#[test]
fn the_score_is_also_given_without_the_opponents_forfeits() {
    let arena = Arena::new();
    let once = format!("sh -c 'mkdir launched && exit; exec {CLASSIC}'");
    let summary = arena.play("yukmok --player random --seed 1", &once, "--games 4");
    assert_eq!((&summary["wins"], &summary["losses"]), (&json!(1), &json!(3)));
    let rest = &summary["without-b-forfeits"];
    assert_eq!((&rest["games"], &rest["score"]), (&json!(3), &json!(0.0)));
    assert_eq!(rest["pairs"], json!([1, 0, 0, 0, 0]));
}
