//! `check` passes a sound bot, and finds each flaw planted in it.

use crate::support::{Arena, CLASSIC};

/// The cases that `program` fails, but for those that a busy machine can fail for it.
fn failures(arena: &Arena, program: &str) -> Vec<String> {
    let ended = arena.run(&format!("check {}", shell_words::quote(program)));
    assert_eq!(ended.status, Some(ended.stdout.contains("FAIL").into()), "{}", ended.stderr);
    let names =
        ended.stdout.lines().filter_map(|line| line.strip_prefix("FAIL  ")?.split(':').next());
    names.filter(|&name| !name.ends_with("limit") && name != "quit").map(Into::into).collect()
}

/// The sound bot, behind a shell `case` that may change or drop each `$line`.
fn flawed(arena: &Arena, flaw: &str) -> &'static str {
    let relay = format!(
        r#"while read -r line; do
            case $line in QUIT) exit ;; {flaw} ;; esac
            echo "$line"
        done | {CLASSIC}"#
    );
    arena.write("flawed.sh", relay);
    "sh flawed.sh"
}

#[test]
fn a_sound_bot_passes_every_case() {
    let arena = Arena::new();
    assert_eq!(failures(&arena, CLASSIC), [""; 0]);
    assert!(!arena.run(&format!("check '{CLASSIC}'")).stdout.contains("skip"));
}

#[test]
fn each_flaw_fails_its_own_case() {
    for (flaw, case) in [
        ("'BLOCK 0,0') crowded=1 ;; BLOCK*) [ $crowded ] || line=START", "blocked centre"),
        ("START*) line=SETUP", "second game"),
        ("INFO) line=START", "info"),
        ("WEATHER*) line=TURN", "unknown command"),
        ("start*) line=TURN", "spelling"),
    ] {
        let arena = Arena::new();
        assert_eq!(failures(&arena, flawed(&arena, flaw)), [case]);
    }
    assert_eq!(failures(&Arena::new(), "yukmok --player random --seed 1"), ["forced block"]);
    assert_eq!(failures(&Arena::new(), "echo Welcome"), ["start"]);
}

#[test]
fn a_bot_that_overruns_a_short_limit_fails() {
    let arena = Arena::new();
    let program = flawed(&arena, "'LimitTime 0.2') sleep 0.5");
    assert!(arena.run(&format!("check '{program}'")).stdout.contains("FAIL  decimal limit"));
}

#[test]
fn a_bot_that_stays_or_plays_the_wrong_cells_fails() {
    let arena = Arena::new();
    let program = arena.script("echo 9,9 9,9");
    let script = arena.read("bot.sh").replace("QUIT) exit", "INFO | start*) echo no");
    arena.write("bot.sh", script);
    let report = arena.run(&format!("check '{program}'")).stdout;
    for case in ["as black", "as white", "two cells left", "one cell left", "short limit", "quit"] {
        assert!(report.contains(&format!("FAIL  {case}")), "{case} in {report}");
    }
}

#[test]
fn a_bot_that_passes_over_a_win_fails() {
    let arena = Arena::new();
    let program = arena.script(
        "case $line in BEGIN) n=0; echo 5,5 ;; *) n=$((n + 1)); echo $((5 + n)),5 $((2 * n)),12 ;; esac",
    );
    arena.write("bot.sh", arena.read("bot.sh").replace("QUIT)", "INFO | start*) echo no ;; QUIT)"));
    assert!(failures(&arena, program).contains(&"win in one".to_owned()));
}
