//! Duels, and `shoot`.

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::support::{Arena, RANDOM, assert_has};

const SMALL_DUEL: &str = "--game battleship --size 4 --fleet 2";

/// A program that fires row by row on a board four wide, after `cases` have had their say.
fn sweeper(arena: &Arena, cases: &str) -> &'static str {
    let script = format!(
        r#"while read -r line; do
            echo "$line" >> heard
            case $line in
                {cases}
                START*) shot=0; echo OK ;;
                RESULT* | REVEAL*) echo OK ;;
                PLACE) echo 0,0-1,0 ;;
                TURN*) echo miss ;;
                BEGIN) echo $((shot % 4)),$((shot / 4)); shot=$((shot + 1)) ;;
                QUIT) exit ;;
            esac
        done"#
    );
    arena.write("sweeper.sh", script);
    "sh sweeper.sh"
}

fn figures(arena: &Arena, arguments: &str) -> Vec<Value> {
    let ended = arena.run(&format!("{arguments} --json"));
    assert_eq!(ended.status, Some(0), "{}", ended.stderr);
    ended.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_bot_outguns_a_random_shooter_whoever_fires_first() {
    let arena = Arena::new();
    let flags = "--game battleship --games 6 --log log --no-lengths --reveal --touch no";
    arena.play("yukmok --seed 1", "yukmok --player random --seed 1", flags);
    let results = arena
        .games("log")
        .into_iter()
        .map(|game| json!([game["first"], game["winner"], game["fault"]]));
    assert!(results.eq(["A", "B", "A", "B", "A", "B"].map(|first| json!([first, "A", null]))));
}

#[test]
fn a_lie_a_bad_fleet_or_a_bad_shot_forfeits_a_duel() {
    for (cases, kind, cause) in [
        ("TURN*) echo sunk 2 ;;", "illegal", "where its PLACE makes it"),
        ("TURN*) echo splash ;;", "malformed", "instead of miss, hit or sunk"),
        ("PLACE) echo 0,0-2,0 ;;", "illegal", "a ship of 2 is missing"),
        ("PLACE) echo 3,3-4,3 ;;", "illegal", "4,3 is off the 4x4 board"),
        ("BEGIN) echo 4,0 ;;", "illegal", "4,0 is off the 4x4 board"),
        ("RESULT*) echo ERROR no ;;", "refusal", "ERROR no"),
    ] {
        let arena = Arena::new();
        arena.play(sweeper(&arena, cases), RANDOM, &format!("{SMALL_DUEL} --games 2 --log log"));
        let game = &arena.games("log")[0];
        assert_eq!(
            (&game["winner"], &game["fault"]["kind"]),
            (&json!("B"), &json!(kind)),
            "{game}"
        );
        assert_has(game["fault"]["cause"].as_str().unwrap(), cause);
    }
}

#[test]
fn the_figures_of_a_sweep_follow_from_the_fleets() {
    let arena = Arena::new();
    let flags = "--size 4 --fleet 2 --games 41 --warm-up 1 --log log --no-lengths --reveal";
    let printed = &figures(&arena, &format!("shoot '{}' {flags}", sweeper(&arena, "")))[0];
    // A sweep ends at the ship's last cell.
    let last_cell = |game: &Value| {
        let fleet = game["fleet"].as_str().unwrap().as_bytes();
        f64::from(fleet[4] - b'0') + 4.0 * f64::from(fleet[6] - b'0') + 1.0
    };
    let mut shots: Vec<f64> = arena.games("log")[1..].iter().map(last_cell).collect();
    shots.sort_by(f64::total_cmp);
    let mean = shots.iter().sum::<f64>() / 40.0;
    let variance = shots.iter().map(|shots| (shots - mean).powi(2)).sum::<f64>() / 39.0;
    let expected =
        [40.0, mean, (variance / 40.0).sqrt(), (shots[19] + shots[20]) / 2.0, shots[0], shots[39]];
    for (name, expected) in
        ["games", "mean", "error", "median", "least", "most"].into_iter().zip(expected)
    {
        assert!((printed[name].as_f64().unwrap() - expected).abs() < 1e-9, "{name} in {printed}");
    }
    assert_has(&arena.read("heard"), "RESULT sunk\nREVEAL ");
}

#[test]
fn shoot_resumes_its_log_and_report_repeats_its_figures() {
    let arena = Arena::new();
    let command = format!("shoot '{}' --size 4 --fleet 2 --games 6 --log log", sweeper(&arena, ""));
    let whole = figures(&arena, &command);
    let log = arena.read("log");
    arena.write("log", &log[..log.len() / 2]);
    assert_eq!(figures(&arena, &command)[0]["mean"], whole[0]["mean"]);
    assert_eq!(arena.games("log").len(), 6);
    assert_eq!(figures(&arena, "report log log")[0]["mean"], whole[0]["mean"]);
    arena.run(&format!("{command} --seed 2")).assert_refused("--seed was 1, and is now 2");
}

#[test]
fn a_learning_shooter_resumes_to_the_games_of_a_whole_run() {
    let arena = Arena::new();
    let command =
        "shoot 'yukmok --seed 1 --threads 1' --size 5 --fleet 3,2 --placement fixed --games 8";
    let shots = |log| arena.games(log).iter().map(|it| it["shots"].clone()).collect::<Vec<_>>();
    for flags in ["", "--restart", "--restart --traffic kept"] {
        arena.write("whole", "");
        let whole = figures(&arena, &format!("{command} {flags} --log whole"));
        arena.write("cut", arena.read("whole").split_inclusive('\n').take(4).collect::<String>());
        let resumed = figures(&arena, &format!("{command} {flags} --log cut"));
        assert_eq!((&resumed[0]["mean"], shots("cut")), (&whole[0]["mean"], shots("whole")));
    }
    assert_has(&arena.read("kept/shooter-1-game-8-A.txt"), "> RESULT sunk");
}

#[test]
fn a_shooter_that_does_not_repeat_itself_resumes_only_with_a_process_a_game() {
    let arena = Arena::new();
    for (log, flags) in [("kept", ""), ("restarted", "--restart")] {
        let command = format!("shoot '{RANDOM}' --games 4 --log {log} {flags}");
        let whole = figures(&arena, &command);
        assert_eq!(figures(&arena, &command), whole);
        let cut: String = arena.read(log).split_inclusive('\n').take(2).collect();
        arena.write(log, &cut);
        if flags.is_empty() {
            arena.run(&command).assert_refused("game 1 went differently from the log's");
            assert_eq!(arena.read(log), cut);
        } else {
            assert_eq!(figures(&arena, &command)[0]["games"], 4);
        }
    }
}

#[test]
fn logs_of_version_1_are_read() {
    let arena = Arena::new();
    arena.write("shoot", include_str!("../fixtures/shoot-log-v1.jsonl"));
    arena.write("duel", include_str!("../fixtures/duel-log-v1.jsonl"));
    assert_eq!(figures(&arena, "report shoot")[0]["games"], 2);
    assert_has(&arena.run("report duel").stdout, "battleship, 4x4, fleet 3,2");
    arena
        .run("report shoot duel")
        .assert_refused("duel: line 1: the logs of shoot cannot be reported with others");
    arena.write("torn", arena.read("shoot") + "{}\n");
    arena.run("report torn").assert_refused("line 3");
    let resume = "shoot 'yukmok --seed 1' --size 4 --fleet 3,2 --games 2 --log shoot";
    assert_eq!(figures(&arena, resume)[0]["version"], 1);
    arena.run(&format!("{resume} --time 1")).assert_refused("--time was none, and is now 1");
}

#[test]
fn a_hider_is_heard_and_a_fault_ends_the_run() {
    let arena = Arena::new();
    let sweeper = sweeper(&arena, "");
    let flags = "--size 4 --fleet 2 --games 3";
    assert_eq!(
        figures(&arena, &format!("shoot '{sweeper}' --hider yukmok {flags}"))[0]["against"],
        "yukmok"
    );
    let stuck = self::sweeper(&arena, "BEGIN) echo 3,3 ;;");
    arena
        .run(&format!("shoot '{stuck}' {flags}"))
        .assert_refused("in game 1, illegal: fired at 3,3 again");
    let impossible = "shoot yukmok --size 4 --fleet 4,4,4 --placement apart";
    arena.run(impossible).assert_refused("no apart placement fits");
}

#[test]
fn a_users_layouts_take_turns_and_each_gets_its_mean() {
    let arena = Arena::new();
    arena.write("mine", "\u{feff}# mine\r\n0,0-1,0\r\n\r\n\"3,2 - 3,3\";\r\n");
    let program = format!("sh -c \"echo >> launches.$0; exec {}\" txt", sweeper(&arena, ""));
    let command =
        format!("shoot '{program}' --size 4 --fleet 2 --games 5 --layouts mine --log log");
    let printed = &figures(&arena, &format!("{command} --restart"))[0];
    let expected = json!([
        { "fleet": "0,0-1,0", "games": 3, "mean": 2.0, "error": 0.0 },
        { "fleet": "3,2-3,3", "games": 2, "mean": 16.0, "error": 0.0 },
    ]);
    assert_eq!((&printed["layouts"], arena.read("launches.txt").len()), (&expected, 5));

    arena.run(&command).assert_refused("--restart was true, and is now false");
    arena.write("sweeper.sh", "exit");
    arena.run(&format!("{command} --restart")).assert_refused("./sweeper.sh has changed");
    arena.write("mine", "0,0-1,0\n");
    arena.run(&format!("{command} --restart")).assert_refused("--layouts was");
    arena.write("mine", "0,0-1,0\n0,0-2,0\n");
    arena.run(&command).assert_refused("--layouts mine: line 2: a ship of 2 is missing");
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_shooters_are_overlaid_and_a_duel_replays() {
    let arena = Arena::new();
    let odd_name = "yukmok --player hunt --team <b>x";
    figures(&arena, &format!("shoot '{RANDOM}' '{odd_name}' --games 20 --html shoot.html"));
    let mut page = Browser::open(&arena.path("shoot.html"));
    let counts =
        ["#histograms .series", "#curves .series", ".heat span", "b"].map(|it| page.count(it));
    assert_eq!(counts, [2, 2, 4 * 64, 0]);
    assert_has(&page.text(".key"), odd_name);

    arena.write("duel", include_str!("../fixtures/duel-log-v1.jsonl"));
    assert_eq!(arena.run("report duel --html duel.html").status, Some(0));
    let mut page = Browser::open(&arena.path("duel.html"));
    assert_has(&page.text("#status"), "sunk");
    page.click("#first");
    page.press("ArrowRight");
    assert_has(&page.text("#status"), "A fires at");
    assert_eq!([page.count(".hull"), page.count(".shot")], [4, 1]);
}
