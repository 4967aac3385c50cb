//! No output replaces an input or a file of another kind, and none swallows the result.

use std::fs;

use crate::logs::VERSION_1;
use crate::support::{Arena, RANDOM, assert_has};

fn commands() -> [String; 3] {
    let both = format!("'{RANDOM}' 'sh bot.sh' --games 2 --time none");
    [format!("match {both}"), format!("tournament {both}"), format!("shoot {both}")]
}

fn arena() -> Arena {
    let arena = Arena::new();
    arena.write("bot.sh", format!("exec {RANDOM} --seed 1"));
    arena
}

#[test]
fn a_users_file_is_never_an_output() {
    let arena = arena();
    fs::create_dir(arena.path("kept")).unwrap();
    let files = [
        ("shard-1", VERSION_1),
        ("shard-2", VERSION_1),
        ("notes", "my notes"),
        ("openings", "9,9 8,8 7,7"),
        ("fleets", "0,0-1,0"),
        ("all.toml", "[[entrant]]\ncommand = 'true'"),
        ("kept/game-1-A.txt", "my notes"),
        ("kept/pairing-1-game-1-A.txt", "my notes"),
        ("kept/shooter-1-game-1-A.txt", "my notes"),
    ];
    files.iter().for_each(|(name, text)| arena.write(name, text));
    let [played, tournament, shoot] = commands();
    let mut lines = vec![
        "report --html shard-1 shard-2".to_owned(),
        "report shard-1 --html ./shard-1".to_owned(),
    ];
    for output in ["--html", "--log"] {
        lines.push(format!("{played} --openings openings {output} openings"));
        lines.push(format!("{tournament} --entrants all.toml {output} all.toml"));
        lines.push(format!("{shoot} --size 4 --fleet 2 --layouts fleets {output} fleets"));
    }
    let clashes = [
        "--html notes",
        "--log notes",
        "--html bot.sh",
        "--html new --log ./new",
        "--traffic kept",
    ];
    lines.extend(commands().iter().flat_map(|it| clashes.map(|flags| format!("{it} {flags}"))));
    for line in lines {
        let ended = arena.run(&line);
        assert_eq!((ended.status, ended.stdout.as_str()), (Some(2), ""), "{line}");
        assert!(files.iter().all(|(name, text)| arena.read(name) == *text), "{line}");
        assert!(arena.read("bot.sh").starts_with("exec") && !arena.path("new").exists(), "{line}");
    }
}

#[test]
fn an_old_page_and_old_traffic_are_replaced() {
    let arena = arena();
    for (command, title) in commands().iter().zip(["Match", "Tournament", "Shooting"]) {
        for _ in 0..2 {
            assert_eq!(arena.run(&format!("{command} --html page --traffic kept")).status, Some(0));
        }
        assert_has(&arena.read("page"), &format!("<h1>{title} report"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn on_a_full_disk_the_result_comes_before_the_error() {
    let arena = arena();
    arena.write("log", VERSION_1);
    for command in commands().into_iter().chain(["report log".to_owned()]) {
        let ended = arena.run(&format!("{command} --json --html /dev/full"));
        assert_has(&ended.stdout, r#""games":"#);
        assert_has(&ended.stderr, "cannot write /dev/full");
        assert_eq!(ended.status, Some(2));
    }
}
