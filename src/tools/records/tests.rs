use encoding_rs::{GBK, WINDOWS_1252};
use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::*;
use crate::base::random;
use crate::inarow::rules::{Cell, Color, Outcome};

const FIVE_STONES: &str = "9,9 8,10 10,10 9,8 9,10";
const C6: &str = "{[C6][松 B][桦 W][先手胜][2024.08.10 09:30 北京][];B(J,10);W(I,11);W(K,11)MARK[-1];B(J,9);B(J,11)}";
const SPELLINGS: [&str; 23] = [
    "> name?  < name yukmok\n> new black  < move JJ@@\n> move IKKK  < move AABB\n> error\n< move JIJK\n> end",
    "> name\n< name yukmok\n> new xxx\n> next\n< move JJJJ\n> new xxx\n> black JJJJ\n> white IKKK\n> next\n< move JIJK",
    "# yukmok log 1: version 0.1.0\n# setting seed = 1\nTURN 9,9  # 0.1\n# 0.2 < 8,10 10,10\n# played 8,10 10,10\n\
     TURN 9,9  # 0.3\n# 0.3 < ERROR 9,9 is taken\nTURN 9,8 9,10  # 0.4",
    "> START\n< OK\n> TURN 9,9\n< 8,10 10,10\n> TURN 9,9 1,1\n< ERROR 9,9 is taken\n> TURN 9,8 9,10\n",
    "Game one\n> START  < OK\n> start connect6  < OK\n> BEGIN  < 9,9\n> TURN 1,1 2,2  < 3,3 4,4\n> UNDO  < OK\n\
     > UNDO  < OK\n> START 99  < ERROR size\n> TURN 8,10 10,10  < 9,8 9,10\n> START  < OK\n> BEGIN  < 0,0",
    "LimitTime 1\nTURN 1,1\nSETUP 9,9 8,10 # mid-turn\nOK\nBEGIN\n10,10\nhello\nBEGIN\n9,8 9,10\nQUIT",
    C6,
    "{[C6][a [x] b][}][平局]\n;b（j，１０）；W(I, 11)\n;W(K,11)MARK[2];B(J,9);B(J,11);}",
    "Round 3\n\n{C6;one;two;;2025.1.1;;B(J,10);W(I,11);W(K,11);B(J,9);B(J,11)}\n",
    "(;GM[511];B[JJ];W[IK];W[KK];B[JI];B[JK])",
    "(;B[jj]SZ[19]C[a \\] (;B[aa\\]) \\\\]C[\n];W[ik](;W[kk];B[ji](;B[jk])(;B[aa]))(;W[bb]))",
    "(\n ;FF[4]RU[Japanese] ;B [JJ]\n ;W[IKKK] ;B[JI][JK]\n)",
    "(;FF[4]EV[null]PB[Pine]SO[http://example.org];B[j10];W[i11k11];B[j9j11];)",
    "From (a letter):\n(;B[j10];W[i11k11];B[j9j11];W[resign])\n",
    "1.j10 2.i11k11 3.j9j11",
    "1.j10 2.i11k11\n3. J9 J11 4.resign\n",
    FIVE_STONES,
    "# a problem\n4 9,9 8,10 10,10 9,8 9,10 # Black to win",
    "9,9\r8,10 10,10\r\n\r\n9,8\t9,10",
    "\u{feff}9 , 9  8，10 10,10 9,8 9,10\x1a",
    "(9, 9), (8, 10), (10, 10), (9, 8), (9, 10)",
    "9,9; 8,10 10,10; 9,8 9,10",
    "\"9,9\"\n\"8,10\"\n\"10,10\"\n\"9,8\"\n\"9,10\"\n",
];

fn record(bytes: impl AsRef<[u8]>) -> Record {
    read(bytes.as_ref(), &Options::default()).unwrap().record
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    format!("{:#}", read(bytes.as_ref(), &Options::default()).unwrap_err())
}

fn stones(record: &Record) -> String {
    record.game.stones().map(|(_, cell)| cell.to_string()).collect::<Vec<_>>().join(" ")
}

fn names(record: &Record) -> [&str; 2] {
    record.names.each_ref().map(|name| name.as_deref().unwrap_or(""))
}

#[test]
fn every_spelling_gives_the_same_stones() {
    for text in SPELLINGS {
        assert_eq!(stones(&record(text)), FIVE_STONES, "{text}");
    }
}

#[test]
fn every_encoding_gives_the_same_record() {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{feff}{C6}");
    let encodings: [Vec<u8>; 4] = [
        GBK.encode(C6).0.into(),
        marked.clone().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
    ];
    assert_eq!(names(&record(C6)), ["松", "桦"]);
    for bytes in encodings {
        assert_eq!(record(bytes), record(C6));
    }
}

#[test]
fn names_never_swallow_a_bracket() {
    // In GBK the second bytes of these are `]` and `\`.
    let chinese = GBK.encode("(;PB[松乚]PW[松乗];B[JJ])").0;
    assert_eq!(names(&record(chinese)), ["松乚", "松乗"]);
    let latin = WINDOWS_1252.encode("(;PB[José]PW[Zoë];B[JJ])").0;
    assert_eq!(names(&record(latin)), ["José", "Zoë"]);
    let declared = encoding_rs::BIG5.encode("(;CA[Big5]PB[許功];B[JJ])").0;
    assert_eq!(names(&record(declared)), ["許功", ""]);
    assert_eq!(names(&record("(;PB[\x1b[2J])")), ["\u{fffd}[2J", ""]);
}

#[test]
fn a_record_may_stop_at_the_winning_stone() {
    let five = "0,0 0,5 1,5 1,0 2,0 2,5 9,9 3,0 4,0 9,11 9,13";
    assert_eq!(record(format!("{five} 5,0")).game.outcome(), Some(Outcome::Won(Color::Black)));
    assert_eq!(record(format!("{five} 6,0")).game.pending(), [Cell::new(6, 0)]);
}

#[test]
fn other_peoples_records_are_standard_unless_told_otherwise() {
    let seven = "(;B[a1];W[a9b9];B[b1c1];W[a7b7];B[d1e1];W[a5b5];B[f1g1])";
    assert_eq!(record(seven).game.outcome(), Some(Outcome::Won(Color::Black)));
    let game = GameRequest { rules: Some(RuleSet::Contest2018), ..GameRequest::default() };
    let options = Options { game, ..Options::default() };
    let game = read(seven.as_bytes(), &options).unwrap().record.game;
    assert_eq!(game.outcome(), Some(Outcome::Won(Color::White)));
}

#[test]
fn a_damaged_game_does_not_hide_the_next() {
    for text in [
        "(;B[ZZ])\n\n(;B[JJ];W[AA];W[BB])",
        "{C6;B(Z,1)}\n{C6;B(J,10);W(A,1);W(B,2)}",
        "1,1 1,1 1,1\n9,9 0,0 1,1",
    ] {
        let nth = |n| read(text.as_bytes(), &Options { number: Some(n), ..Options::default() });
        assert!(nth(1).is_err());
        let second = nth(2).unwrap();
        assert_eq!((stones(&second.record).as_str(), second.games_in_file), ("9,9 0,0 1,1", 2));
        assert_eq!(nth(3).unwrap_err().to_string(), "there is no game 3 among the 2 here");
    }
}

#[test]
fn refusals_name_the_place_and_the_cause() {
    for (text, message) in [
        ("", "the file holds no game"),
        ("\n  hello", "line 2, column 3: expected SGF, C6"),
        ("9,9 8,8\n8,8", "line 2, column 1: 8,8 is taken"),
        ("9,9 19,0", "line 1, column 5: 19,0 is off the 19x19 board"),
        ("9,9 8.8 7,7", "line 1, column 5: expected a cell such as 9,9 or j10, found \"8.8 7,7\""),
        ("9,9 8,99999999999999999999", "line 1, column 7: the number is too large"),
        ("{[C6][松];B(J,0)}", "line 1, column 14: rows are numbered from 1"),
        ("{[C6];B(J,10);W(A,1)", "line 1, column 21: expected `B(`, `W(` or `}`, found the end"),
        ("{[C6][Pine", "line 1, column 6: this header field is never closed"),
        ("(;W[IK];W[KK])", "line 1, column 5: White moves first: the record leaves out Black's"),
        (
            "(;B[JJ];W[IK];B[KK])",
            "line 1, column 17: 10,10 is Black's, but the next stone is White's",
        ),
        ("(;GM[1];B[JJ])", "line 1, column 6: GM[1] is another game"),
        ("(;SZ[25];B[JJ])", "line 1, column 1: the Connect6 board size must be 6 to 19, not 25"),
        ("(;AB[JJ])", "line 1, column 6: set-up stones have no order of play"),
        ("(;YUKMOK[2])", "line 1, column 10: this yukmok reads version 1, not 2"),
        ("(;B[JJ]\n;W[IK", "line 2, column 3: `[` is never closed"),
        ("(;B[JJ]", "line 1, column 8: expected a property such as `B[JJ]`, or `)`, found the end"),
        ("9,9\n\0\0", "the file holds a zero byte"),
        ("START\nTURN 9,9\nTURN 1,1 2,2", "line 3, column 1: the bot's last reply is missing"),
        ("> TURN 9,9\n< 9,9 1,1", "line 2, column 3: 9,9 is taken"),
        ("START\nINFO", "the file holds no game"),
        ("{\"version\":2}", "line 1, column 1: it has version 2, and this yukmok reads 1"),
        ("{\"version\":1,\"mat", "line 1, column 1: not a game of an arena log: EOF"),
        ("BZh91", "the file is compressed: unpack it with `bzip2 -dc FILE"),
    ] {
        assert!(refusal(text).starts_with(message), "{text:?} gave {:?}", refusal(text));
    }
}

#[test]
fn the_limits_hold_even_for_endless_input() {
    let endless = read(io::repeat(b' '), &Options::default()).unwrap_err();
    assert_eq!(endless.to_string(), "the file is over the limit of 32 MB");
    let nested = |depth| format!("{}B[JJ]{}", "(;".repeat(depth), ")".repeat(depth));
    assert_eq!(stones(&record(nested(1000))), "9,9");
    assert_eq!(
        refusal(nested(100_000)),
        "line 1, column 2001: variations are nested over 1000 deep"
    );
}

#[test]
fn version_1_of_a_saved_game_still_loads() {
    let saved = record(include_str!("../../../tests/fixtures/saved-game-v1.sgf"));
    let game = &saved.game;
    assert_eq!(game.variant(), Variant::connect6(13, RuleSet::Contest2018).unwrap());
    assert_eq!(game.board().blocks(), [Cell::new(2, 3), Cell::new(10, 11)].into_iter().collect());
    assert_eq!(stones(&saved), "6,6 5,7 7,7 6,5 6,7");
    assert_eq!((game.mover(), game.stones_left()), (Color::White, 1));
    assert_eq!(names(&saved), ["You", "yukmok"]);
}

#[test]
fn any_game_survives_being_written_and_read() {
    let mut random = random::seeded(6, 0);
    for _ in 0..2000 {
        let rules = *RuleSet::ALL.choose(&mut random).unwrap();
        let mut game = Game::new(Variant::connect6(random.random_range(6..=10), rules).unwrap());
        let blocks = random.random_range(0..5);
        game.block(&game.board().empty().into_iter().choose_multiple(&mut random, blocks)).unwrap();
        while game.outcome().is_none() && random.random_ratio(49, 50) {
            let count = if random.random_ratio(1, 10) {
                random.random_range(1..=2)
            } else {
                game.stones_left()
            };
            let color = if random.random_ratio(1, 20) { !game.mover() } else { game.mover() };
            game.force_turn(
                color,
                &game.board().empty().into_iter().choose_multiple(&mut random, count),
            )
            .unwrap();
        }
        let original = Record::new(game, ["a]b\\", "(;B[AA])"]);
        assert_eq!(record(to_sgf(&original).unwrap()), original);
    }
}

#[test]
fn damaged_records_never_panic() {
    let mut random = random::seeded(7, 0);
    let mut refused = 0;
    for _ in 0..20_000 {
        let mut bytes = SPELLINGS.choose(&mut random).unwrap().as_bytes().to_vec();
        let donor = SPELLINGS.choose(&mut random).unwrap().as_bytes();
        let at = random.random_range(0..bytes.len());
        let cut = at..bytes.len().min(at + random.random_range(0..4));
        bytes.splice(cut, donor.choose_multiple(&mut random, 2).copied());
        refused += usize::from(read(&bytes[..], &Options::default()).is_err());
    }
    assert!((5000..19_000).contains(&refused), "{refused} were refused");
}
