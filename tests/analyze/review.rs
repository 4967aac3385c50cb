//! Where a game was lost, and the review of all its turns.

use serde_json::json;

use crate::support::{BLUNDER, SIX_NOT_TAKEN, findings, stones, text};

#[test]
fn a_whole_game_shows_where_it_was_lost_and_what_held() {
    let found = findings("- --playouts 1000", BLUNDER);
    let mistake = &found["review"]["mistake"];
    assert_eq!((&found["review"]["loser"], &mistake["turn"]), (&json!("white"), &json!(6)));
    assert_eq!(mistake["punishment"]["forced"], json!({ "result": "win", "turns": 1 }));
    let held = mistake["held"]["turn"].as_array().unwrap();
    let blocks = |columns: [u8; 2]| columns.iter().any(|x| held.contains(&json!([x, 9])));
    assert!(blocks([7, 8]) && blocks([13, 14]), "{held:?}");
    assert!(text("- --playouts 1000", BLUNDER).contains("The game was lost at turn 6"));
    assert_eq!(findings("- --turn 6", BLUNDER)["turns"].as_array().unwrap().len(), 5);
}

#[test]
fn a_lost_game_of_tictactoe_is_traced_to_its_first_mistake() {
    let found = findings("--game tictactoe --playouts 100000 0,0 1,0 1,1 2,2 0,2 0,1 2,0", "");
    let mistake = &found["review"]["mistake"];
    assert_eq!((&mistake["turn"], &mistake["held"]["turn"]), (&json!(2), &json!([[1, 1]])));
}

#[test]
fn the_timeline_scores_and_labels_every_turn() {
    let found = findings("- --review --playouts 300", SIX_NOT_TAKEN);
    let timeline = found["timeline"].as_array().unwrap();
    assert_eq!(timeline.len(), 10);
    for (index, turn) in timeline.iter().enumerate() {
        let (side, played) = (["black", "white"][index % 2], &found["turns"][index]);
        assert_eq!(
            [&turn["turn"], &turn["side"], &turn["played"]],
            [&json!(index + 1), &json!(side), played]
        );
        assert!((0.0..=1.0).contains(&turn["black-chance"].as_f64().unwrap()));
        assert_eq!(turn["best"]["turn"], turn["best"]["line"][0]);
    }
    let (missed, last) = (&timeline[8], &timeline[9]);
    assert_eq!((&missed["label"], &missed["black-chance"]), (&json!("missed-win"), &json!(0.0)));
    assert_eq!(missed["best"]["forced"], json!({ "result": "win", "turns": 1 }));
    assert!(last["label"].is_null() && last["best"]["turn"] == last["played"]);
    let before = stones(&json!(found["turns"].as_array().unwrap()[..8]));
    assert_eq!(
        findings(&format!("{before} {}", stones(&missed["best"]["line"])), "")["result"],
        "black"
    );
    assert!(findings("-", SIX_NOT_TAKEN)["timeline"].is_null());
}

#[test]
fn the_terminal_gets_the_labels_and_a_graph_in_80_columns() {
    let report = text("--game tictactoe 1 2 5 3 4 7 9 --review --playouts 100000", "");
    let turns = "   1. X  1 (0,0)     draw
   2. O  2 (1,0)      won  blunder     1,1 had a draw with best play";
    let graph = "100%     X  X  X  X  X  X\n";
    let foot = "  0%\n         !\nturn  1              6";
    for part in [turns, graph, foot, "O: 0 mistakes, 1 blunder, 0 missed wins."] {
        assert!(report.contains(part), "{part}\n{report}");
    }
    // Two stones of each colour in turn, shifted from row to row, make no line.
    let colour = |cell: &usize| (cell % 15 / 2 + cell / 15) % 2;
    let [black, white] = [0, 1].map(|side| (0..225).filter(move |cell| colour(cell) == side));
    let cells = black.zip(white).flat_map(|(black, white)| [black, white]);
    let long: Vec<_> = cells.map(|cell| format!("{},{}", cell % 15, cell / 15)).collect();
    let report = text("- --game tictactoe --size 15 -k 5 --review --playouts 2", &long.join(" "));
    assert!(report.contains(" 220. O") && report.lines().all(|line| line.len() <= 80), "{report}");
}

#[test]
fn a_resignation_and_assumed_rules_are_told() {
    let resigned = "(;GM[511]RE[W+R];B[JJ];W[IK];W[KK])";
    assert!(text("-", resigned).contains("Black resigned."));
    assert_eq!(
        findings("-", resigned)["stated"],
        json!({ "result": "white", "by": "resignation" })
    );
    assert!(findings("- --turn 2", resigned)["stated"].is_null());
    let seven = "1.a1 2.a19b19 3.b1c1 4.a17b17 5.e1f1 6.a15b15 7.g1d1";
    let found = findings("-", seven);
    assert_eq!(found["result"], "black");
    assert!(text("-", seven).contains(found["caveat"].as_str().unwrap()));
    assert!(findings("- --rules standard", seven)["caveat"].is_null());
}

#[test]
fn a_win_that_both_sides_overlook_is_flagged_once_for_each() {
    // Black's open four stands from turn 5 on.
    let idle = "9,9 9,8 10,8 10,9 2,2 8,10 9,10 11,9 12,9 0,0 0,18 18,0 18,18 4,0 4,18 14,0 14,18 \
        0,5 0,13 18,5 18,13";
    let found = findings("- --review --playouts 200", idle);
    let turns = found["timeline"].as_array().unwrap()[5..].iter();
    let labelled = turns.filter(|turn| !turn["label"].is_null());
    let spans = Vec::from_iter(labelled.map(|it| json!([it["turn"], it["label"], it["until"]])));
    assert_eq!(spans, [json!([6, "blunder", 10]), json!([7, "missed-win", 11])]);
    assert!(text("- --review --playouts 200", idle).contains("up to turn 11"));
}

#[test]
fn a_review_is_saved_as_comments_and_variations_that_a_second_review_replaces() {
    let review = |input: &str| text("- --review --playouts 300 --sgf -", input);
    let plain = text("- --sgf -", BLUNDER).replacen(";B[JJ]", ";B[JJ]C[mine]", 1);
    let (once, found) = (review(&plain), findings("-", &review(&plain)));
    assert_eq!(stones(&found["turns"]), BLUNDER);
    assert!(once.contains("LABEL[blunder]C[yukmok: (blunder) White played 0,0 0,18"), "{once}");
    assert!(found["caveat"].as_str().unwrap().contains("variations, and this is number 1"));
    let lines = 2..=found["variations"].as_u64().unwrap();
    let sixth = |number| findings(&format!("- --variation {number}"), &once)["turns"][5].clone();
    assert!(lines.map(sixth).any(|turn| turn.is_array() && turn != found["turns"][5]), "{once}");
    assert!(once.contains("C[mine\nyukmok: Black played 9,9"), "{once}");
    assert_eq!(review(&once), once);
}

#[test]
fn a_position_with_no_turns_blames_none() {
    let lost = "POSITION black 0,0 1,0 2,0 3,0 white 9,9 next black";
    let report = text("-", lost);
    assert!(report.contains("Forced win for Black") && !report.contains("No turn"), "{report}");
}
