//! A gate passes only a program that has earned it.

use std::fs;

use serde_json::json;

use crate::support::{Arena, CLASSIC, RANDOM, assert_has, match_of, tournament_of};

#[test]
fn an_opponent_that_never_plays_is_an_error() {
    for (opponent, flags, cause) in [
        ("yukmok --player clasic", "--min-score 90% --no-faults", "clasic\""),
        ("true", "--game battleship", "it never played a turn"),
        ("true", "--games 2", "without answering START"),
        ("echo Welcome", "--jobs 3", "instead of OK"),
        ("sh -c 'echo OK; read a; read b'", "", "it never played a turn"),
    ] {
        let arena = Arena::new();
        arena.run(&match_of(RANDOM, opponent, &format!("--log log {flags}"))).assert_refused(cause);
        assert_eq!(arena.read("log"), "");
    }
}

#[test]
fn an_opponents_forfeits_never_carry_a_gate() {
    let arena = Arena::new();
    // It beats A once, and forfeits the other nineteen games.
    let once = format!("sh -c 'mkdir launched && exec {CLASSIC}'");
    let played =
        match_of("yukmok --player random --seed 1", &once, "--games 20 --restart --log log");
    for command in [&played, "report log"] {
        let ended = arena.run(&format!("{command} --min-score 90%"));
        assert_eq!(ended.status, Some(1));
        assert_has(&ended.stdout, "+19 =0 -1 (95.0%)");
        assert_has(&ended.stderr, "A scored 0.0% without the games that it won by forfeit");
    }
    for gate in ["--no-faults", "--min-score 0"] {
        let ended = arena.run(&match_of(RANDOM, "yes OK", &format!("--games 2 {gate}")));
        assert_eq!(ended.status, Some(1));
        assert_has(&ended.stderr, "A was not tested");
    }
}

#[test]
fn a_changed_program_or_script_is_refused_by_name() {
    for (command, flags, name) in [
        ("./bots/bot", "", "./bots/bot"),
        ("sh bots/bot", "", "bots/bot"),
        ("sh bot", "--dir-a bots", "./bot"),
        ("env X=1 sh -c 'exec bots/bot'", "", "bots/bot"),
    ] {
        let arena = Arena::new();
        let script = format!("exec {RANDOM}");
        fs::create_dir(arena.path("bots")).unwrap();
        arena.write_program("bots/bot", &script);
        let played = match_of(command, RANDOM, &format!("--games 2 --log log --json {flags}"));
        let (summary, log) = (arena.run(&played).json(), arena.read("log"));

        arena.write_program("bots/bot", "exit 1");
        arena.run(&played).assert_refused(&format!(": {name} has changed"));
        assert_eq!(arena.read("log"), log);
        arena.write_program("bots/bot", &script);
        assert_eq!(arena.run(&played).json(), summary);
    }
}

#[test]
fn a_file_that_a_program_writes_is_no_part_of_it() {
    let noting = |file| format!("sh -c 'date +%N > $0; exec {RANDOM}' {file}");
    for (program, flags) in [
        (format!("{RANDOM} --log old"), ""),
        (format!("sh -c 'tee -a old | {RANDOM}'"), ""),
        (format!("sh -c 'echo $$ > old; exec {RANDOM}'"), ""),
        (format!("env BOT_LOG=old sh -c 'echo $$ >>$BOT_LOG; exec {RANDOM}'"), ""),
        (noting("old"), "--writes old"),
        (noting("new"), ""),
    ] {
        let arena = Arena::new();
        arena.write("old", "# yukmok log 1: \n");
        for games in [2, 4] {
            let flags = format!("--games {games} --log log --extend {flags}");
            assert_eq!(arena.play(&program, RANDOM, &flags)["games"], games, "{program}");
        }
    }
}

/// An opponent that runs `change` before its second game.
fn meddler(arena: &Arena, change: &str) -> &'static str {
    arena.write("meddler.sh", format!("mkdir launched || {change}; exec {RANDOM}"));
    "sh meddler.sh"
}

#[test]
fn a_program_that_changes_during_a_run_stops_it() {
    for (program, change, name) in [
        ("./bot", "{ cp bot new; echo >> new; mv new bot; }", "./bot"),
        ("sh bot", "echo '# more' >> bot", "./bot"),
        ("sh bot", "rm bot", "./bot"),
        ("sh bot --weights=net", "echo 2 > net", "./net"),
    ] {
        for command in ["match P M", "tournament P M --log log", "shoot P --hider H --log log"] {
            let arena = Arena::new();
            arena.write_program("bot", &format!("exec {RANDOM}"));
            arena.write("net", "1\n");
            let meddler = meddler(&arena, change);
            let hider = format!("'sh -c \"mkdir launched; exec {meddler}\"'");
            let command =
                command.replace(" P", &format!(" '{program}'")).replace(" H", &format!(" {hider}"));
            let command = command.replace(" M", &format!(" '{meddler}'"));
            let ended = arena.run(&format!("{command} --games 6 --restart --time none"));
            ended.assert_refused(&format!("{name} has changed while `{program}` was playing"));
            assert_eq!(arena.games("log").len(), usize::from(command.starts_with("tournament")));
        }
    }
    let arena = Arena::new();
    arena.write("bot", format!("exec {RANDOM}"));
    assert_eq!(
        arena.play("sh bot", meddler(&arena, "touch bot"), "--games 4 --restart")["games"],
        4
    );
}

#[test]
fn a_gate_does_not_pass_on_games_from_before_the_run() {
    let programs = ["sh main.sh", "yukmok --player random --seed 1"];
    for played in [match_of(programs[0], programs[1], ""), tournament_of(&programs, "")] {
        let arena = Arena::new();
        arena.write("main.sh", ". ./engine.sh");
        arena.write("engine.sh", format!("exec {CLASSIC}"));
        let gated = |flags: &str| arena.run(&format!("{played} --log log {flags}"));
        assert_eq!(gated("--games 2 --min-score 90% --no-faults").status, Some(0));
        assert_eq!(gated("--games 4 --extend --no-faults").status, Some(1));

        arena.write("engine.sh", "exit 1");
        for gate in ["--min-score 90%", "--no-faults"] {
            let stale = gated(&format!("--games 4 {gate}"));
            assert_eq!(stale.status, Some(1));
            assert_has(&stale.stderr, "this run did not play 4 games");
            assert_eq!(gated(&format!("--games 4 {gate} --trust-log")).status, Some(0));
            assert_eq!(arena.run(&format!("report log {gate}")).status, Some(0));
        }
    }
}

#[test]
fn a_shard_without_a_game_passes_no_gate() {
    let ended = Arena::new().run(&match_of(CLASSIC, RANDOM, "--games 2 --shard 2/2 --no-faults"));
    assert_eq!(ended.status, Some(1));
    assert_has(&ended.stderr, "A played no game");
}

#[test]
fn require_h1_passes_only_a_test_that_the_program_won() {
    let weak = "yukmok --player random --seed 1";
    for (a, b, flags, accepted, status) in [
        (CLASSIC, weak, "", json!("H1"), 0),
        (weak, CLASSIC, "", json!("H0"), 1),
        (CLASSIC, weak, "--games 4", json!(null), 1),
        (weak, "yes OK", "", json!("H1"), 1),
    ] {
        let arena = Arena::new();
        let flags = format!("--sprt -50,150 --require-h1 --log log {flags}");
        assert_eq!(arena.run(&match_of(a, b, &flags)).status, Some(status), "{a}, {b}");
        assert_eq!(arena.run("report log --json").json()["sprt"]["accepted"], accepted);
        assert_eq!(arena.run("report log --require-h1").status, Some(status));
    }
    let arena = Arena::new();
    arena.play(CLASSIC, weak, "--games 2 --log log");
    assert_eq!(arena.run("report log --require-h1").status, Some(1));
}

#[test]
fn shards_of_different_programs_are_not_merged() {
    let arena = Arena::new();
    for shard in [1, 2] {
        arena.write("bot.sh", format!("exec {RANDOM} --seed {shard}"));
        arena.play("sh bot.sh", RANDOM, &format!("--games 4 --shard {shard}/2 --log {shard}"));
    }
    let ended = arena.run("report 1 2 --json --no-faults");
    assert_has(&ended.stderr, "./bot.sh is not the same in all the logs");
    assert_eq!((ended.status, ended.stdout.matches(r#""match":"#).count()), (Some(1), 2));
    assert_has(&ended.stdout, &json!("sh bot.sh #2").to_string());
}
