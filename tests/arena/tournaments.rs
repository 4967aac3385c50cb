//! Round robins and gauntlets, and the standings of matches that share programs.

use std::fs;

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::support::{Arena, CLASSIC, RANDOM, assert_has, tournament_of};

/// It answers every turn with nonsense, and so loses every game.
const HOPELESS: &str = "yes OK";
const SEEDED: &str = "yukmok --player random --seed 1";

fn column(summary: &Value, key: &str) -> Value {
    summary["standings"].as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

#[test]
fn a_round_robin_ranks_its_programs() {
    let arena = Arena::new();
    let programs = [SEEDED, HOPELESS, CLASSIC];
    let summary = arena.tournament(&programs, "--games 4 --jobs 2 --log log");
    assert_eq!(column(&summary, "name"), json!([CLASSIC, SEEDED, HOPELESS]));
    assert_eq!(column(&summary, "score"), json!([1.0, 0.5, 0.0]));
    assert_eq!(column(&summary, "faults"), json!([{}, {}, { "malformed": 8 }]));
    let (won, lost) = (
        json!({ "wins": 4, "draws": 0, "losses": 0 }),
        json!({ "wins": 0, "draws": 0, "losses": 4 }),
    );
    assert_eq!(summary["crosstable"][1], json!([lost, null, won]));
    let elo = column(&summary, "elo");
    assert!(elo[0]["low"].is_f64() && elo[0]["high"].is_null() && elo[2]["high"].is_f64(), "{elo}");

    assert_eq!(arena.run("report log --json").json(), summary);
    let text = arena.run("report log").stdout;
    assert_has(&text, "12 games among 3 programs");
    assert_has(&text, "\n2   0%    - 100%\n");
}

#[test]
fn a_gauntlet_plays_the_first_against_the_rest_in_every_game() {
    for game in ["connect6", "tictactoe", "battleship"] {
        let summary =
            Arena::new().tournament(&[RANDOM; 4], &format!("--gauntlet --games 2 --game {game}"));
        let standings = summary["standings"].as_array().unwrap();
        let games =
            |name: &str| &standings.iter().find(|row| row["name"] == name).unwrap()["games"];
        assert_eq!([games(RANDOM), games(&format!("{RANDOM} #4"))], [6, 2]);
        assert_eq!((&summary["games"], &summary["finished"]), (&json!(6), &json!(true)));
    }
}

#[test]
fn entrants_that_cannot_play_are_named_and_can_join_later() {
    let arena = Arena::new();
    let programs = [CLASSIC, "sh late.sh", "no-such-bot", RANDOM];
    let command = tournament_of(&programs, "--games 6 --log log --json");
    let ended = arena.run(&command);
    assert_has(&ended.stderr, "warning: `no-such-bot` cannot play: cannot start");
    assert_has(&ended.stderr, "warning: `sh late.sh` cannot play: it never played a turn");
    let summary = ended.json();
    assert_eq!((column(&summary, "games"), &summary["finished"]), (json!([6, 6]), &json!(false)));
    assert_eq!(arena.run(&format!("{command} --no-faults")).status, Some(1));

    arena.write("late.sh", format!("exec {RANDOM}"));
    let summary = arena.run(&command).json();
    assert_eq!(column(&summary, "games"), json!([12, 12, 12]));
    assert_eq!(summary["absent"][0]["name"], "no-such-bot");
    arena.run(&tournament_of(&[RANDOM, "true"], "")).assert_refused("no two of the programs");
}

#[test]
fn forfeits_before_a_first_turn_count_once_the_program_plays() {
    let shaky = format!("sh -c 'mkdir launched && exit; exec {RANDOM}'");
    let summary =
        Arena::new().tournament(&[CLASSIC, &shaky, "yukmok --player classic"], "--games 2");
    assert_eq!((&summary["games"], &summary["endings"]["fault"]), (&json!(6), &json!(1)));
}

#[test]
fn it_resumes_and_is_extended_only_on_request() {
    let arena = Arena::new();
    let (three, four) = (&[CLASSIC, RANDOM, SEEDED], &[CLASSIC, RANDOM, SEEDED, HOPELESS]);
    arena.tournament(three, "--games 2 --log log");
    let whole = arena.read("log");
    arena.write("log", &whole[..whole.len() / 2]);
    assert_eq!(arena.tournament(three, "--games 2 --log log")["games"], 6);
    let log = arena.read("log");
    assert!(log.starts_with(whole.lines().next().unwrap()) && log.lines().count() == 6);

    for (command, cause) in [
        (tournament_of(three, "--games 2 --seed 2"), "--seed was 1, and is now 2"),
        (tournament_of(three, "--games 4"), "--games was 2, and is now 4"),
        (tournament_of(three, "--games 2 --gauntlet"), "there were 3 pairings, and are now 2"),
        (tournament_of(four, "--games 2"), "there were 3 pairings, and are now 6"),
        (tournament_of(&[CLASSIC, SEEDED, RANDOM], "--games 2"), "command B was"),
        (format!("match '{CLASSIC}' '{RANDOM}'"), "it is the log of a tournament"),
    ] {
        arena.run(&format!("{command} --log log")).assert_refused(cause);
        assert_eq!(arena.read("log"), log);
    }
    let extended = arena.tournament(four, "--games 4 --log log --extend");
    assert_eq!((&extended["games"], &extended["finished"]), (&json!(24), &json!(true)));
    assert_eq!(arena.run("report log --json").json()["crosstable"], extended["crosstable"]);
}

#[test]
fn a_log_of_version_1_is_read_and_resumes() {
    let arena = Arena::new();
    let log = include_str!("../fixtures/tournament-log-v1.jsonl");
    arena.write("log", log);
    let stored = arena.run("report log --json").json();
    assert_eq!(column(&stored, "name"), json!(["./pine.sh", "./oak.sh", "./birch.sh"]));
    assert_eq!(column(&stored, "score"), json!([0.75, 0.625, 0.125]));

    // The log holds the checksums of these very scripts.
    let players = ["classic --seed 1", "random --seed 1", "random --seed 2"];
    let scripts = ["./pine.sh", "./birch.sh", "./oak.sh"];
    for (name, player) in scripts.iter().zip(players) {
        arena.write_program(name, &format!("y=yukmok; exec $y --player {player}"));
    }
    let half: String = log.split_inclusive('\n').take(3).collect();
    arena.write("log", &half);
    let resumed =
        arena.tournament(&scripts, "--games 2 --size 9 --restart --openings random --log log");
    assert_eq!((&resumed["games"], arena.games("log").len()), (&json!(6), 6));
    assert!(arena.read("log").starts_with(&half));
}

#[test]
fn shards_share_even_the_shortest_pairings_and_add_up() {
    let arena = Arena::new();
    let programs = [CLASSIC, SEEDED, "yukmok --player random --seed 2", HOPELESS];
    let flags = "--games 2 --restart --openings random";
    let whole = arena.tournament(&programs, flags);
    for shard in 1..=3 {
        let part = arena.tournament(&programs, &format!("{flags} --shard {shard}/3 --log {shard}"));
        assert_eq!(part["games"], 4);
    }
    let merged = arena.run("report 3 1 2 1 --json --min-score 100%").json();
    for key in ["name", "score", "elo"] {
        assert_eq!(column(&merged, key), column(&whole, key));
    }
    assert_eq!(arena.run("report 1 2 --no-faults").status, Some(1));
}

#[test]
fn the_gates_look_at_the_first_entrant_without_its_opponents_forfeits() {
    let arena = Arena::new();
    for (programs, status) in [([CLASSIC, SEEDED, HOPELESS], 0), ([SEEDED, CLASSIC, HOPELESS], 1)] {
        let ended = arena.run(&tournament_of(&programs, "--games 2 --min-score 50% --no-faults"));
        assert_eq!(ended.status, Some(status), "{}", ended.stderr);
    }
}

#[test]
fn a_report_of_several_tournaments_gates_the_first_entrant_of_each() {
    let arena = Arena::new();
    arena.tournament(&[CLASSIC, SEEDED], "--games 2 --log sound");
    arena.tournament(&[HOPELESS, SEEDED], "--games 2 --log faulty");
    for (logs, status) in [("sound", 0), ("sound faulty", 1), ("faulty sound", 1)] {
        assert_eq!(arena.run(&format!("report {logs} --no-faults")).status, Some(status), "{logs}");
    }
}

#[test]
fn a_file_gives_each_entrant_its_own_settings() {
    let arena = Arena::new();
    fs::create_dir_all(arena.path("club/kim")).unwrap();
    arena.write("club/kim/bot.sh", format!("exec {RANDOM}"));
    let file = format!(
        "\u{feff}[[entrant]]\r\nname = '김'\r\ncommand = 'sh bot.sh'\r\ndir = 'kim'\r\ntime = 60\r\n\
         [[entrant]]\r\ncommand = '{CLASSIC}'\r\nprotocol = 'cloudict'\r\ntime = 'none'\r\n"
    );
    arena.write("club/all.toml", file);
    let summary =
        arena.run("tournament --entrants club/all.toml --games 2 --log log --json").json();
    assert_eq!(column(&summary, "name"), json!([CLASSIC, "김"]));
    let line: Value = serde_json::from_str(arena.read("log").lines().next().unwrap()).unwrap();
    let [a, b] = ["a", "b"].map(|side| &line["match"][side]);
    assert_eq!(json!([a["time"], b["time"], b["protocol"]]), json!([60.0, null, "cloudict"]));

    for (file, cause) in [
        ("[[entrant]]\ncomand = 'x'", "unknown field `comand`"),
        ("[[entrant]]\nname = 'x'", "entrant 1 has no command"),
        ("[[entrant]]\ncommand = 'x'\ntime = -1", "line 3"),
        ("[[entrant]]\ncommand = 'x'", "2 to 256 programs, not 1"),
        ("entrant = [{ command = 'x', name = 'n' }, { command = 'y', name = 'n' }]", "named \"n\""),
    ] {
        arena.write("bad.toml", file);
        arena.run("tournament --entrants bad.toml").assert_refused(cause);
    }
}

#[test]
fn matches_that_share_programs_get_a_line_of_standings_after_their_own() {
    let arena = Arena::new();
    arena.play(SEEDED, CLASSIC, "--games 2 --log 1");
    arena.play(SEEDED, CLASSIC, "--games 2 --log 2 --game tictactoe");
    arena.play(HOPELESS, SEEDED, "--games 4 --log 3 --openings none --seed 5");
    arena.play(CLASSIC, SEEDED, "--games 2 --log 4 --blocks 2");
    let printed = arena.run("report 1 2 3 4 --json --html page.html").stdout;
    let lines: Vec<Value> =
        printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(lines.iter().map(|line| line["games"].as_u64().unwrap()).eq([2, 2, 4, 2, 8]));
    assert_eq!(column(&lines[4], "name"), json!([CLASSIC, SEEDED, HOPELESS]));
    assert_eq!(column(&lines[4], "games"), json!([4, 8, 4]));
    assert_has(&arena.run("report 1 3").stdout, "6 games among 3 programs");
    assert_has(
        &arena.read("page.html"),
        r##"100% in <a href="#game-1">match 1</a>, <a href="#game-4">"##,
    );
}

#[test]
#[ignore = "needs Chromium"]
fn a_cell_of_the_crosstable_leads_to_its_games() {
    let arena = Arena::new();
    let odd = "yukmok --player random --seed 1 --team <b>x";
    arena.tournament(&[HOPELESS, odd, CLASSIC], "--games 2 --html page.html");
    let mut page = Browser::open(&arena.path("page.html"));
    assert_eq!([page.count(".crosstable a"), page.count("b")], [6, 0]);
    page.click(".crosstable tbody a");
    crate::support::wait_until(|| page.text("#facts").contains(CLASSIC));
    assert_has(&page.text("#facts"), odd);
}
