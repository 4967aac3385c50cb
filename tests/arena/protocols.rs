//! Engines that speak another protocol than the contest's.

use std::time::Instant;

use serde_json::{Value, json};

use crate::support::{Arena, CLASSIC, RANDOM, assert_has, match_of};

/// It opens with 4,5, and has one answer to every turn.
const FIXED: &str = r#"sh -c 'while read l; do case $l in S*) echo OK;; T*) echo 0,1 2,3;; B*) echo 4,5;; Q*) exit;; esac; done'"#;

#[test]
fn the_bot_plays_whole_games_in_each_dialect() {
    for (setting, flags) in [
        ("", "cloudict --openings random"),
        ("", "sau"),
        ("", "botzone --openings random"),
        ("", "botzone-json --keep-running"),
        ("--keep-running", "botzone --keep-running-a"),
        ("--keep-running", "botzone-json --keep-running-a --openings random:5"),
        ("", "gtp --size 13 --openings random"),
    ] {
        let program = format!("{CLASSIC} {setting}");
        let summary =
            Arena::new().play(&program, RANDOM, &format!("--games 4 --protocol-a {flags}"));
        assert_eq!((&summary["wins"], &summary["b"]["faults"]), (&json!(4), &json!({})), "{flags}");
    }
}

/// Like the real one it chatters, and swaps the letters of a lone winning stone.
#[test]
fn cloudict_is_sent_the_whole_game_and_understood() {
    let arena = Arena::new();
    arena.write("openings", "3,9 0,0 0,18 4,9 5,9 18,0 18,18 6,9 7,9 2,2 0,5");
    let engine = r#"echo '    move XXXX - help'
        while read -r line; do
            echo "$line" >> heard
            case $line in name) echo name mock ;; next) echo Score: 1; echo move JI ;; quit) exit ;; esac
        done"#;
    arena.write("engine.sh", engine);
    let flags = "--games 2 --openings openings --protocol-a cloudict --init-a 'depth 4' --log log";
    arena.play("sh engine.sh", CLASSIC, flags);
    let game = "black DJDJ\nwhite AAAS\nblack EJFJ\nwhite SASS\nblack GJHJ\nwhite CCAF";
    assert_eq!(arena.read("heard"), format!("depth 4\nname\nnew xxx\n{game}\nnext\nname\nquit\n"));
    assert_eq!(arena.games("log")[0]["play"]["line"], "3,9 4,9 5,9 6,9 7,9 8,9");
}

#[test]
fn sau_is_sent_each_move_as_four_characters() {
    let arena = Arena::new();
    let engine = r#"while read -r line; do
            echo "$line" >> heard
            case $line in
                'name?') echo name mock ;;
                'new black') echo 'remove this; best move JK??' ;;
                move*) echo move ZZZZ ;;
            esac
        done"#;
    arena.write("engine.sh", engine);
    let summary = arena.play("sh engine.sh", FIXED, "--games 2 --protocol-a sau");
    assert_eq!(summary["a"]["faults"], json!({ "malformed": 2 }));
    assert_has(&arena.read("heard"), "name?\nnew black\nmove ABCD\n");
    assert_has(&arena.read("heard"), "name?\nnew white\nmove EF@@\n");
}

/// The platform's guide has an engine discard its unread input after each command, so a command
/// that gets no reply must be followed by a pause.
#[test]
fn an_sau_engine_gets_a_pause_after_each_notice_and_may_play_one_stone_a_turn() {
    let engine = r#"set -- AA CA EA GA IA KA MA OA QA SA AC CC EC GC IC KC MC OC QC SC
        while read -r line; do
            echo "${line% [A-S]*}" >> heard
            case $line in
                'name?') echo name mock ;;
                'new black' | move*) echo "move $1@@"; shift ;;
                quit) exit ;;
            esac
        done"#;
    let (arena, start) = (Arena::new(), Instant::now());
    arena.write("engine.sh", engine);
    let summary = arena.play("sh engine.sh", CLASSIC, "--games 2 --protocol-a sau");
    assert!(start.elapsed().as_millis() >= 3 * 200 && summary["a"]["faults"] == json!({}));
    let heard = arena.read("heard");
    let mut commands: Vec<_> = heard.lines().collect();
    commands.dedup();
    assert_eq!(commands.join(","), "name?,new black,move,end,new white,move,end,quit");
}

/// It reads to the end of its input, and plays the same move twice.
#[test]
fn a_botzone_bot_gets_a_process_a_turn_with_the_history_and_its_data() {
    let arena = Arena::new();
    let bot = r"cat >> heard; echo end >> heard; printf '7 7 -1 -1\ndebug\nmine\nfor\nall\n'";
    arena.write("bot.sh", bot);
    let summary = arena.play("sh bot.sh", FIXED, "--games 2 --protocol-a botzone");
    assert_eq!(summary["a"]["faults"], json!({ "illegal": 2 }));
    assert_eq!(summary["match"]["size"], "15x15");
    let inputs = [
        "1\n-1 -1 -1 -1\n\n\n",
        "2\n-1 -1 -1 -1\n7 7 -1 -1\n0 1 2 3\nmine\nfor\nall\n",
        "1\n4 5 -1 -1\n\nfor\nall\n",
    ];
    assert_eq!(arena.read("heard"), inputs.map(|input| format!("{input}end\n")).concat());
}

#[test]
fn a_botzone_bot_that_keeps_running_hears_only_the_new_request() {
    let arena = Arena::new();
    let bot = r#"while read -r line; do
            echo "$line" >> heard
            echo '{"response": {"x0": 7, "y0": 7, "x1": -1, "y1": -1},'
            echo ' "data": "a", "globaldata": "b"}'
            echo '>>>BOTZONE_REQUEST_KEEP_RUNNING<<<'
        done"#;
    arena.write("bot.sh", bot);
    arena.play("sh bot.sh", FIXED, "--games 2 --protocol-a botzone-json --keep-running");
    let turn = |[x0, y0, x1, y1]: [i32; 4]| json!({ "x0": x0, "y0": y0, "x1": x1, "y1": y1 });
    let first = json!({ "requests": [turn([-1; 4])], "responses": [] });
    let second = json!({ "requests": [turn([4, 5, -1, -1])], "responses": [], "globaldata": "b" });
    let heard: Vec<Value> = arena.read("heard").lines().map(|it| it.parse().unwrap()).collect();
    assert_eq!(heard, [first, turn([0, 1, 2, 3]), second]);

    arena.play("sh bot.sh", FIXED, "--games 2 --protocol-a botzone-json --log log");
    assert_has(&arena.read("log"), "which needs --keep-running");
}

#[test]
fn each_wrong_answer_over_botzone_or_gtp_is_named() {
    let gtp = |on_genmove| {
        format!(
            "while read l; do case $l in g*) echo {on_genmove};; q*) exit;; *) echo =;; esac; done"
        )
    };
    for (protocol, script, kind, cause) in [
        ("botzone", "echo 7 7".into(), "malformed", "instead of x0 y0 x1 y1"),
        ("botzone", "echo -1 -1 -1 -1".into(), "illegal", "played no stone"),
        ("botzone", "echo 15 0 -1 -1".into(), "illegal", "off the 15x15 board"),
        ("botzone", "echo 7 7 -1 -1; exit 3".into(), "crash", "without finishing its turn"),
        (
            "botzone --hang-time 0.1",
            "echo 7 7 -1 -1; sleep 900".into(),
            "hang",
            "finishing its turn",
        ),
        ("botzone-json", "echo thinking; echo {}".into(), "malformed", "one JSON object"),
        ("gtp", gtp("= pass"), "malformed", "instead of a point"),
        ("gtp", gtp("\"? no idea\""), "refusal", "to genmove b"),
    ] {
        let flags = format!("--games 2 --time-b 600 --protocol-a {protocol}");
        let ended = Arena::new().run(&match_of(&format!("sh -c '{script}'"), FIXED, &flags));
        let faults: String = ended.stderr.lines().filter(|line| line.contains(cause)).collect();
        assert_has(&faults, &format!("{kind}: "));
    }
}

#[test]
fn the_launch_of_a_botzone_bot_is_on_its_clock() {
    let summary =
        Arena::new().play("sh -c 'sleep 0.2; echo 7'", FIXED, "--games 2 --protocol-a botzone");
    assert!(summary["a"]["mean-ms"].as_f64().unwrap() >= 150.0, "{summary}");
}

#[test]
fn gtp_goes_stone_by_stone_and_ends_at_a_six_or_a_resignation() {
    let arena = Arena::new();
    arena.write("openings", "3,9 0,0 0,18 4,9 5,9 18,0 18,18 6,9 7,9 2,2 0,5");
    let engine = r#"while read -r line; do
            echo "$line" >> heard
            case $line in
                time*) printf '? unknown command\n\n' ;;
                'genmove b') printf '= j10\n\n' ;;
                'genmove w') printf '= resign\n\n' ;;
                quit) exit ;;
                *) printf '=\n\n' ;;
            esac
        done"#;
    arena.write("engine.sh", engine);
    let flags = "--games 2 --protocol-a gtp --time-a 60";
    arena.play("sh engine.sh", CLASSIC, &format!("{flags} --openings openings --log log"));
    assert_eq!(arena.games("log")[0]["play"]["line"], "3,9 4,9 5,9 6,9 7,9 8,9");
    let heard = arena.read("heard");
    let start =
        "boardsize 19\nclear_board\ntime_settings 0 60 2\nplay b D10\nplay w A19\nplay w A1\n";
    assert!(heard.starts_with(start), "{heard}");
    assert_has(&heard, "play w A14\ngenmove b\nboardsize 19\n");

    let lost = arena.play("sh engine.sh", FIXED, flags);
    assert_eq!(lost["endings"], json!({ "fault": 1, "resignation": 1 }));
    assert_has(&arena.read("heard"), "genmove b\nplay w A18\nplay w C16\ngenmove b\ngenmove b\n");
}

#[test]
fn a_gtp_engine_is_not_blamed_for_a_turn_that_it_cannot_be_told() {
    let engine = "sh -c 'set -- AA SS; while read l; do case $l in name*) echo name x;; \
                  *black | move*) echo move $1@@; shift;; quit) exit;; esac; done'";
    let summary = Arena::new().play(engine, CLASSIC, "--games 2 --protocol-a sau --protocol-b gtp");
    assert_eq!(
        [&summary["a"]["faults"], &summary["b"]["faults"]],
        [&json!({ "illegal": 2 }), &json!({})]
    );
}

/// The expected values are what `bot.py` of ailab-pku/botzone-local passes on.
#[test]
fn botzone_data_comes_back_once_and_globaldata_until_it_is_replaced() {
    let arena = Arena::new();
    let stored = [
        (r#""data": "first", "globaldata": "book""#, json!(["first", "book"])),
        (r#""debug": "no data""#, json!([null, "book"])),
        (r#""data": {"seen": 3}, "globaldata": """#, json!([{ "seen": 3 }, "book"])),
        (r#""data": null, "globaldata": [7]"#, json!([null, [7]])),
        (r#""data": 0, "globaldata": null"#, json!([null, [7]])),
    ];
    let response = |turn: usize| {
        let second = if turn == 0 { -1 } else { 14 };
        let x1 = if turn == 0 { -1 } else { 2 * turn as i32 };
        json!({ "x0": 2 * turn, "y0": 12, "x1": x1, "y1": second, "note": turn })
    };
    let wrapped = (0..5).map(|n| format!(r#"{{"response": {}, {}}}"#, response(n), stored[n].0));
    let outputs: Vec<_> = wrapped.chain([response(5).to_string()]).collect();
    arena.write("outputs", outputs.join("\n") + "\n");
    arena.write("bot.sh", r#"cat >> heard; sed -n "$(wc -l < heard)p" outputs"#);
    let on_turn = "T*) n=$((n + 2)); echo $n,0 $n,2";
    arena.write(
        "idle.sh",
        format!("while read l; do case $l in S*) echo OK;; {on_turn};; [BQ]*) exit;; esac; done"),
    );
    arena.play("sh bot.sh", "sh idle.sh", "--games 2 --protocol-a botzone-json");

    let heard: Vec<Value> = arena.read("heard").lines().map(|it| it.parse().unwrap()).collect();
    for ((_, expected), request) in stored.iter().zip(&heard[1..]) {
        assert_eq!(json!([request["data"], request["globaldata"]]), *expected);
    }
    assert_eq!(heard[6]["responses"], json!((0..6).map(response).collect::<Vec<_>>()));
}

#[test]
fn a_gtp_engine_may_lack_a_clock_and_answer_init_lines_at_length() {
    let arena = Arena::new();
    let engine = r#"while read -r line; do
            case $line in
                time*) printf ' ? no such thing\n? try list_commands\n\n' ;;
                level*) printf '= set\n= and more\n\n' ;;
                '#'* | '') ;;
                *) echo "$line" >&3; read -r reply <&4; read -r _ <&4; printf '\t%s\r\n\r\n' "$reply" ;;
            esac
        done"#;
    let relay = format!("rm -f in out; mkfifo in out; {CLASSIC} < in > out & exec 3> in 4< out\n");
    arena.write("engine.sh", relay + engine);
    let flags = "--games 2 --protocol-a gtp --time-a 60 --init-a 'komi 0' --init-a '# a note'";
    let summary = arena.play("sh engine.sh", RANDOM, &format!("{flags} --init-a 'level 3'"));
    assert_eq!((&summary["wins"], &summary["a"]["faults"]), (&json!(2), &json!({})));

    let refused = arena.run(&match_of(CLASSIC, RANDOM, &format!("{flags} --init-a 'level 3'")));
    refused.assert_refused(r#"it fails at --init (answered "? unknown command" to level 3)"#);
}
