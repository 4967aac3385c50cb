//! Engines that speak Cloudict's protocol or the SAU platform's.

use serde_json::json;

use crate::support::{Arena, CLASSIC, RANDOM, assert_has, assert_some_attempt_has};

#[test]
fn the_bot_plays_whole_games_in_each_dialect() {
    for flags in ["--protocol-a cloudict --openings random", "--protocol-a sau"] {
        let summary = Arena::new().play(CLASSIC, RANDOM, &format!("--games 4 {flags}"));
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
    let opponent = r#"sh -c 'while read l; do case $l in S*) echo OK;; T*) echo 0,1 2,3;; B*) echo 4,5;; Q*) exit;; esac; done'"#;
    let summary = arena.play("sh engine.sh", opponent, "--games 2 --protocol-a sau");
    assert_eq!(summary["a"]["faults"], json!({ "malformed": 2 }));
    assert_has(&arena.read("heard"), "name?\nnew black\nmove ABCD\n");
    assert_has(&arena.read("heard"), "name?\nnew white\nmove EF@@\n");
}

/// The platform's guide has an engine discard its unread input after each command. This one reads
/// whatever has come, and obeys the first line alone.
#[test]
fn an_sau_engine_that_discards_unread_input_plays_on_with_one_stone_a_turn() {
    let engine = r#"set -- AA CA EA GA IA KA MA OA QA SA AC CC EC GC IC KC MC OC QC SC
        while line=$(dd bs=256 count=1 2>/dev/null | head -n 1) && [ "$line" ]; do
            echo "${line% [A-S]*}" >> heard
            case $line in
                'name?') echo name mock ;;
                'new black' | move*) echo "move $1@@"; shift ;;
                quit) exit ;;
            esac
        done"#;
    assert_some_attempt_has(r#"{} name?,new black,move,end,new white,move,end,quit"#, || {
        let arena = Arena::new();
        arena.write("engine.sh", engine);
        let flags = "--games 2 --protocol-a sau --hang-time 5 --time-b 60";
        let summary = arena.play("sh engine.sh", CLASSIC, flags);
        let heard = arena.read("heard");
        let mut commands: Vec<_> = heard.lines().collect();
        commands.dedup();
        format!("{} {}", summary["a"]["faults"], commands.join(","))
    });
}
