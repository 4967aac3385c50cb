//! A gate passes only a program that has earned it.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::support::{Arena, CLASSIC, RANDOM, assert_has, match_of};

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
        let script = format!("#!/bin/sh\nexec {RANDOM}");
        fs::create_dir(arena.path("bots")).unwrap();
        arena.write("bots/bot", &script);
        fs::set_permissions(arena.path("bots/bot"), PermissionsExt::from_mode(0o755)).unwrap();
        let played = match_of(command, RANDOM, &format!("--games 2 --log log --json {flags}"));
        let (summary, log) = (arena.run(&played).json(), arena.read("log"));

        arena.write("bots/bot", "#!/bin/sh\nexit 1");
        arena.run(&played).assert_refused(&format!(": {name} has changed"));
        assert_eq!(arena.read("log"), log);
        arena.write("bots/bot", &script);
        assert_eq!(arena.run(&played).json(), summary);
    }
}

#[test]
fn a_file_that_a_program_writes_is_no_part_of_it() {
    let arena = Arena::new();
    arena.write("bot.log", "");
    let program = format!("{RANDOM} --log bot.log");
    for games in [2, 4, 6] {
        let summary = arena.play(&program, RANDOM, &format!("--games {games} --log log --extend"));
        assert_eq!(summary["games"], games);
    }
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
    assert_eq!((ended.status, ended.stdout.lines().count()), (Some(1), 2));
    assert_has(&ended.stdout, &json!("sh bot.sh #2").to_string());
}
