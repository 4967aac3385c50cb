//! `check` passes a sound bot, and finds each flaw planted in it.

use crate::support::{Arena, CLASSIC, assert_has};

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
        (r#"SETUP*18,18*) line="SETUP 17,17 0,3 1,3 0,12 5,14 2,3 3,3 9,16 12,12""#, "setup"),
        ("INFO) line=START", "info"),
        ("WEATHER*) line=TURN", "unknown command"),
        ("start*) line=TURN", "spelling"),
    ] {
        let arena = Arena::new();
        assert_eq!(failures(&arena, flawed(&arena, flaw)), [case], "{flaw}");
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

#[test]
fn a_six_that_is_spoilt_is_shown_with_its_reason() {
    let arena = Arena::new();
    let program = arena.script(
        "case $line in BEGIN) n=0; echo 5,5 ;; *) n=$((n + 1)); echo $((2 * n + 4)),5 $((2 * n + 5)),5 ;; esac",
    );
    arena.write("bot.sh", arena.read("bot.sh").replace("QUIT)", "INFO | start*) echo no ;; QUIT)"));
    let report = arena.run(&format!("check '{program}' --rules 2018")).stdout;
    assert_has(
        &report,
        "it played 10,5 11,5; that makes seven in a row, which loses under the 2018",
    );
    assert_has(&report, " 5  .  .  .  .  .  X  X  X  X  X  .  ");
}

#[test]
fn a_silent_bot_is_told_to_flush() {
    assert_has(&Arena::new().run("check 'sleep 900' --launch-time 0.1").stdout, "flush stdout");
}

#[test]
fn a_bot_built_on_the_skeleton_gets_notes_and_no_failure() {
    let arena = Arena::new();
    let skeleton = "SETUP*) continue ;; 'LimitTime 0.9') t=0 slow=4 ;; 'LimitTime 1') t=$slow ;; \
                    TURN*) sleep ${t:-0}; t=0";
    let command = format!("check '{}' --whole-seconds", flawed(&arena, skeleton));
    let report = arena.run(&command).stdout;
    assert_has(&report, "note  whole seconds: it seems to read LimitTime as a whole");
    assert_has(&report, "note  setup: it does not know SETUP");
    assert!(!report.contains("decimal limit") && !report.contains("FAIL  setup"));
}

/// The names of the cases that end in `verdict`, but for those that a busy machine can fail.
fn cases_with(verdict: &str, program: &str, flags: &str) -> Vec<String> {
    let report = Arena::new().run(&format!("check {} {flags}", shell_words::quote(program))).stdout;
    let names = report.lines().filter_map(|it| it.strip_prefix(verdict)?.trim().split(':').next());
    names.filter(|&name| !name.ends_with("limit") && name != "quit").map(Into::into).collect()
}

#[test]
fn every_protocol_is_checked_in_the_cases_that_it_can_express() {
    let games = "as black,as white,second game,forced block,win in one";
    for (protocol, passed) in [
        ("cloudict --init 'depth 4'", format!("start,{games},setup")),
        ("sau", format!("start,{games}")),
        ("botzone", format!("{games},setup")),
        ("botzone-json", format!("{games},setup")),
        ("gtp", format!("start,info,{games},setup,unknown command")),
    ] {
        let flags = format!("--time 60 --protocol {protocol}");
        assert_eq!(cases_with("ok", CLASSIC, &flags).join(","), passed);
        let random = "yukmok --player random --seed 1";
        assert_eq!(cases_with("FAIL", random, &flags)[0], "forced block", "{protocol}");
    }
    let agreeable =
        "sh -c 'while read l; do case $l in g*) echo = resign;; *) echo =;; esac; done'";
    let failed = cases_with("FAIL", agreeable, "--protocol gtp").join(",");
    assert_eq!(failed, format!("{games},setup,unknown command"));
    Arena::new().run("check yukmok --protocol sau --rules 2018").assert_refused("--rules standard");
}
