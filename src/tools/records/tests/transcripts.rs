//! Transcripts as people and hosts keep them. `tests/records.rs` reads the bot's real logs.

use super::*;

pub const SPELLINGS: &[&str] = &[
    "> name?  < name yukmok\n> new black  < move JJ@@\n> move IKKK  < move AABB\n> error\n< move JIJK\n> end",
    "> name\n< name yukmok\n> new xxx\n> next\n< move JJJJ\n> new xxx\n> black JJJJ\n> white IKKK\n> next\n< move JIJK",
    "# yukmok log 1: version 0.1.0\n# setting seed = 1\nTURN 9,9  # 0.1\n# 0.2 < 8,10 10,10\n# played 8,10 10,10\n\
     TURN 9,9  # 0.3\n# 0.3 < ERROR 9,9 is taken\nTURN 9,8 9,10  # 0.4",
    "> START\n< OK\n> TURN 9,9\n< 8,10 10,10\n> TURN 9,9 1,1\n< ERROR 9,9 is taken\n> TURN 9,8 9,10\n",
    "Game one\n> START  < OK\n> start connect6  < OK\n> BEGIN  < 9,9\n> TURN 1,1 2,2  < 3,3 4,4\n> UNDO  < OK\n\
     > UNDO  < OK\n> START 99  < ERROR size\n> TURN 8,10 10,10  < 9,8 9,10",
    "LimitTime 1\nTURN 1,1\nSETUP 9,9 8,10 # mid-turn\nOK\nBEGIN\n10,10\nhello\nBEGIN\n9,8 9,10\nQUIT",
    "2024-01-01 10:00:00,120 -> TURN j10\n2024-01-01 10:00:01,007 <- i11 k11\n[10:00] >> TURN 9,8 9,10",
    "START\nOK\nTURN j10\ni11 k11\nBOARD\n   0 1 2\nOK\nTURN j9 j11",
    "[0] - new xxx\n[0] - next\n[1] - name\n[1] - new xxx\n[1] - next\n[2] - new xxx\n[2] - black JJJJ\n[2] - white IKKK\n\
     [2] - next\n[3] - new xxx\n[3] - black JJJJ\n[3] - white KKIK\n[3] - next\n[4] - new xxx\n\
     [4] - black JJJJ\n[4] - white IKKK\n[4] - black JIJK\n[4] - next",
    "Mon Jan  1 10:00:00 2024 - new xxx\n10:00 AM\tblack JJJJ\n10:00:01 INFO white IKKK\nnext\nmove JIJK",
    "1 boardsize 19\n=1\n\nplay B K10\n=\nplay W K10\n? taken\n2 genmove W\n=2 J9\nplay w l9\nplay B K11\nplay B K9",
    "> 2\n> -1 -1 -1 -1\n> 9 9 -1 -1\n> 8 10 10 10\n< 9 8 9 10",
    r#"{"requests":[{"x0":9,"y0":9,"x1":-1,"y1":-1},{"x0":9,"y0":8,"x1":9,"y1":10}],"responses":[{"x0":8,"y0":10,"x1":10,"y1":10}]}"#,
    "> new xxx\n> black JJJJ\n> white IKKK\n> next\n< Searching 3/40\n< move JIJK",
];

#[test]
fn every_spelling_gives_the_same_stones() {
    assert_five_stones(SPELLINGS);
}

#[test]
fn a_history_that_does_not_go_on_from_the_last_is_another_game() {
    let asked = |history: &str| format!("new xxx\n{}\nnext\n", history.replace(';', "\n"));
    let (short, long) = (asked("black JJJJ"), asked("black JJJJ;white IKKK;black JIJK"));
    assert_games(&[
        (&[&short, &long, &short, &long].map(String::as_str).concat(), &[FIVE_STONES, FIVE_STONES]),
        (&(asked("black AAAA") + &long), &["0,0", FIVE_STONES]),
        ("> name?\n> new black\n< move JJ@@\n> end\n> new white\n> move JJ@@", &["9,9", "9,9"]),
    ]);
    let mistyped = short + &asked("black JJJJ;whit IKKK") + &long;
    assert_refused(&[(&mistyped, "line 6, column 1: \"whit IKKK\" holds stones")]);
}

#[test]
fn a_reply_must_answer_its_request() {
    let six = "> SETUP 0,0 0,5 1,5 1,0 2,0 2,5 9,9 3,0 4,0 9,11 9,13\n> TURN 5,0 9,0";
    assert_refused(&[
        ("START\nTURN 9,9\nTURN 1,1 2,2", "line 3, column 1: the bot's last reply is missing"),
        ("TURN 9,9\nBLOCK 1,1", "line 2, column 1: the bot's last reply is missing"),
        ("> TURN 9,9\n< 9,9 1,1", "line 2, column 3: 9,9 is taken"),
        ("> TURN j10\n< J10 b2", "line 2, column 3: J10 is taken"),
        ("> TURN 9,9\n< 1,1", "line 2, column 3: the reply has 1 stone(s) where the turn has 2"),
        ("> TURN 9,9\n< 1,1 2,O", "line 2, column 3: expected the bot's turn"),
        ("> TURN 9,9\n< 1,1 2,2\n< 3,3 4,4", "line 3, column 3: no command asked for this turn"),
        ("> START\n< 9,9", "line 2, column 3: no command asked for this turn"),
        ("< 9,9\n> TURN 1,1 2,2", "line 1, column 3: this reply comes before any command"),
        ("> BEGIN\n< 9,9\n> UNOD\n< OK", "line 4, column 3: this `OK` answers no command"),
        ("> TURN 9,9\n< OVER win", "line 2, column 3: by the stones the game is not over"),
        (&format!("{six}\n< OVER win"), "line 3, column 3: by the stones the bot has lost"),
        (&format!("{six}\n< 7,7 8,8"), "line 3, column 3: 7,7 comes after the end of the game"),
        (&format!("{six}\n> TURN 7,7 8,8"), "line 3, column 3: 7,7 comes after the end"),
        ("new xxx\nblack JJJJ\nwhite JJKK\nnext", "line 3, column 1: White's stone on JJ"),
        ("boardsize 15\nplay b J8\ngenmove w\n= J8", "line 4, column 1: J8 is taken"),
        ("boardsize 19\nplay b K10\nplay w K10", "line 3, column 1: K10 is taken"),
        ("new xxx\nblack JJJJ\nblack IKKK\nnext", "line 3, column 1: this turn is Black's, but"),
        ("new xxx\nblack JJJJ\nwhite IKIK\nnext", "line 3, column 1: 1 stone(s) where the turn"),
        ("new xxx\nblack JJJJ\nwhiteIKKK\nnext", "line 3, column 1: \"whiteIKKK\" holds stones"),
        ("START\nINFO", "the file holds no game"),
    ]);
    let lenient = record("TURN 9,9 1,1\n8,10 10,10").caveat.unwrap();
    assert_eq!(lenient, "At line 1 the host played 2 stone(s) where the rules expect 1.");
    assert_eq!(record(format!("{six}\n< OVER loss")).result(), BLACK_WON);
}

#[test]
fn a_header_on_the_end_of_a_torn_line_begins_another_game() {
    let header = "# yukmok log 1: version 0.1.0, process 1, Unix time 1.0";
    let log = format!("{header}\nSETUP 9,9\nTURN 1,{header}\nSETUP 5,5\n");
    assert_games(&[(&log, &["9,9", "5,5"])]);
}
