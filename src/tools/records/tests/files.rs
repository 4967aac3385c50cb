//! Whole files: the samples, C6, encodings, limits and damage.

use std::io;

use encoding_rs::{BIG5, GBK, WINDOWS_1252};
use rand::Rng;
use rand::seq::IndexedRandom;

use super::*;
use crate::base::random;

const C6: &str = "{[C6][松 B][桦 W][先手胜][2024.08.10 09:30 北京][];B(J,10);W(I,11);W(K,11)MARK[-1];B(J,9);B(J,11)}";
const C6_SPELLINGS: [&str; 7] = [
    C6,
    "{[C6][a [x] b][}][平局]\n;b（j，１０）；W(I, 11)\n;W(K,11)MARK[2];B(J,9);B(J,11);}",
    "Round 3\n\n{C6;one;two;;2025.1.1;;B(J,10);W(I,11);W(K,11);B(J,9);B(J,11)}\n",
    "{{C6}[one (A1)][two];B(J,10);W(I,11);W(K,11);B(J,9);B(J,11)}",
    "[C6][one][two][2025.1.1]\nB(J,10),W(I,11),W(K,11),B(J,9),B(J,11)\n",
    "{C6;B(J,10);B(J,10);W(I,11);W(K,11);B(J,9);B(J,11)\n",
    "```\n{[C6];B(J10);W(I11);W(K11);B(J9);B(J11)}\n```",
];

#[test]
fn the_samples_give_their_games() {
    let seven = "9,9 8,10 10,10 9,8 9,10 9,7 9,11";
    for (name, right) in [
        ("c6-no-brace.txt", &[FIVE_STONES][..]),
        ("c6-doubled-first.txt", &[FIVE_STONES]),
        ("list-with-plus.txt", &[FIVE_STONES]),
        ("list-with-tags.txt", &[FIVE_STONES]),
        ("cloudict-one-line.txt", &[FIVE_STONES]),
        ("tagged-as-go.sgf", &[FIVE_STONES]),
        ("komi-with-comma.sgf", &[FIVE_STONES]),
        ("c6-draw-gbk.txt", &[FIVE_STONES]),
        ("gtp-begins-with-name.txt", &["9,9 8,10 10,10"]),
        ("gtp-resigns.txt", &["9,9 8,10 10,10"]),
        ("games.csv", &[FIVE_STONES, "9,9 9,10 10,9 8,8 10,10"]),
        ("cloudict-dated.log", &["9,9 8,10 10,10"]),
        ("cloudict-two-games.txt", &[seven, "2,2 3,3 3,4"]),
        ("list-two-games.txt", &["9,9 8,10 10,10", "5,5 6,6 7,7"]),
        ("letter-openings.txt", &["9,9 8,10 10,10", "9,9 9,10 10,9"]),
        ("list-stone-missing.txt", &["line 1, column 9: turn 2 lacks a stone"]),
        (
            "transcript-typo.txt",
            &["line 5, column 3: \"TRUN 1,1 2,2\" holds stones, but is no command"],
        ),
        (
            "foreign.json",
            &["line 1, column 1: this is some other program's JSON: give the stones as a list"],
        ),
    ] {
        assert_eq!(games(sample(name)), right, "{name}");
    }
}

#[test]
fn the_samples_give_their_rules_names_and_results() {
    let seven = record(sample("list-won-by-seven.txt"));
    assert_eq!((seven.game.outcome(), seven.game.turns().len()), (BLACK_WON, 7));
    let strict = record(sample("unknown-rules.sgf"));
    assert_eq!(strict.game.variant().rules(), RuleSet::Contest2017Strict);
    for name in ["c6-no-brace.txt", "c6-doubled-first.txt", "list-with-tags.txt"] {
        assert_eq!(names(&record(sample(name))), ["Pine", "Birch"]);
    }
    for name in ["c6-no-brace.txt", "c6-doubled-first.txt", "games.csv"] {
        assert_eq!(record(sample(name)).stated, Some(Stated::Resignation { loser: Color::White }));
    }
    assert_eq!(record(sample("c6-draw-gbk.txt")).stated, Some(Stated::Draw));
    let resigned = Some(Stated::Resignation { loser: Color::Black });
    assert_eq!(record(sample("gtp-resigns.txt")).stated, resigned);
    assert_eq!(record("boardsize 19\nplay b K10\nplay w resign").result(), BLACK_WON);
    let (set_up, played) = (record(sample("setup-stones.sgf")).game, record(FIVE_STONES).game);
    let position = |game: &crate::inarow::rules::Game| {
        (Color::ALL.map(|color| game.board().stones(color)), game.mover(), game.stones_left())
    };
    assert_eq!(position(&set_up), position(&played));
}

#[test]
fn c6_is_read_as_its_writers_spell_it() {
    assert_five_stones(&C6_SPELLINGS);
    assert_games(&[("{[C6][a];B(A,1);\n{[C6][b];B(B,1)}{C6;B(C,1)", &["0,0", "1,0", "2,0"])]);
    assert_refused(&[
        ("{[C6][松];B(J,0)}", "line 1, column 12: expected a cell such as J,10"),
        ("{[C6];B(J,10);W(A,1", "line 1, column 20: expected `)`, found the end"),
        ("{[C6][Pine", "line 1, column 6: this header field is never closed"),
        ("{[C6];B(J,10);B(J,11)}", "line 1, column 15: J,11 is Black's, but the next"),
        ("{[C6];B(J,10);W(A,1);W(A,1)}", "line 1, column 22: A,1 is taken"),
        ("{C6;a;b;Pine(J,10)}", "line 1, column 9: expected a header field, or a stone"),
        ("{[C6];B(J,10)};W(A,1)", "line 1, column 15: these stones are outside any game"),
        ("{[C6];B(J,10)}\n(;B[FF])", "line 2, column 1: these stones are outside any game"),
        ("j10 i11 k11\n{[C6];B(J,10)}", "line 1, column 1: these stones are outside any game"),
    ]);
}

#[test]
fn an_arena_game_tells_its_players_and_its_fault() {
    let log = include_str!("../../../../tests/fixtures/arena-log-v1.jsonl");
    let first = record(log);
    assert_eq!(names(&first), ["yukmok --player classic --seed 1", "sh flaky.sh"]);
    let fault = "White forfeited (refusal: answered \"ERROR no blocks here\" instead of OK)";
    assert_eq!((first.result(), first.stated.unwrap().to_string()), (BLACK_WON, fault.into()));
    let third = log.lines().nth(2).unwrap();
    let pretty = format!("{:#}", third.parse::<serde_json::Value>().unwrap());
    assert_eq!(record(pretty), record(third));
    assert_refused(&[
        (&third.replace(r#""winner":"A""#, r#""winner":"B""#), "line 1, column 1: the result says"),
        (&third.replace(r#""version":1"#, r#""version":9"#), "line 1, column 1: it has version 9"),
        (&third[..400], "line 1, column 1: not a game of an arena log: EOF"),
        (r#"{"version":1,"moves":[]}"#, "line 1, column 1: this is some other program's JSON"),
    ]);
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
    let declared = BIG5.encode("(;CA[Big5]PB[許功];B[JJ])").0;
    assert_eq!(names(&record(declared)), ["許功", ""]);
    assert_eq!(names(&record(b"(;CA[CP932]PB[\x95\\];B[JJ])")), ["表", ""]);
    assert_eq!(names(&record("(;PB[\x1b[2J])")), ["\u{fffd}[2J", ""]);
    let swallowed = games(sample("short-name-big5.sgf")).concat();
    assert!(swallowed.contains("PB holds what looks like a property") && swallowed.contains("CA["));
}

#[test]
fn each_game_of_a_collection_has_its_own_encoding() {
    let games = [
        WINDOWS_1252.encode("(;PB[José];B[JJ])\n").0,
        BIG5.encode("(;PB[許功]CA[Big5];B[JJ])").0,
        GBK.encode("(;CA[GBK]PB[松乗];B[JJ])").0,
        "(;CA[UTF-8]PB[흑];B[JJ])".as_bytes().into(),
    ];
    let games = numbered(games.concat()).unwrap().into_iter();
    let blacks = Vec::from_iter(games.map(|(_, game)| game.unwrap().name(Color::Black)));
    assert_eq!(blacks, ["José", "許功", "松乗", "흑"]);
}

#[test]
fn every_game_of_an_arena_log_has_a_number_of_its_own() {
    let log = include_str!("../../../../tests/fixtures/arena-log-v1.jsonl");
    let numbers = |text| Vec::from_iter(numbered(text).unwrap().iter().map(|game| game.0));
    let lines = Vec::from_iter(log.lines());
    assert_eq!(numbers([lines[2], lines[0]].join("\n")), [3, 1]);
    assert_eq!(numbers([lines[2], &lines[1][..400], lines[0]].join("\n")), [3, 2, 1]);
    assert_eq!(numbers(log.repeat(2)), [1, 2, 3, 4, 5, 6, 7, 8]);
}

#[test]
fn a_damaged_game_does_not_hide_the_next() {
    for text in [
        "(;B[ZZ])\n\n(;B[JJ];W[AA];W[BB])",
        "{C6;B(Z,1)}\n{C6;B(J,10);W(A,1);W(B,2)}",
        "1,1 1,1 1,1\n9,9 0,0 1,1",
        "id,moves\n1,j1O\n2,j10 a1 b2",
        "START\nTURN 30,30\nSTART\nSETUP 9,9 0,0 1,1",
    ] {
        let nth = |n| parse(text.as_bytes(), &Options { number: Some(n), ..Options::default() });
        assert!(nth(1).is_err());
        let second = nth(2).unwrap();
        assert_eq!((stones(&second.record).as_str(), second.games_in_file), ("9,9 0,0 1,1", 2));
        assert_eq!(nth(3).unwrap_err().to_string(), "there is no game 3 among the 2 here");
    }
}

#[test]
fn what_is_no_record_is_refused_by_name() {
    assert_refused(&[
        ("", "the file holds no game"),
        ("\n  hello", "line 2, column 3: expected SGF, C6"),
        ("9,9\n\0\0", "the file holds a zero byte"),
        ("9\0,\09\0", "the file holds a zero byte: it is compressed, is no text, or is UTF-16"),
    ]);
    let endless = parse(io::repeat(b' '), &Options::default()).unwrap_err();
    assert_eq!(endless.to_string(), "the file is over the limit of 32 MB");
}

#[test]
fn damaged_records_never_panic() {
    let all =
        [&C6_SPELLINGS[..], lists::LISTS, tables::TABLES, sgf::SPELLINGS, transcripts::SPELLINGS];
    let (all, mut random, mut refused) = (all.concat(), random::seeded(7, 0), 0);
    for _ in 0..10_000 {
        let mut bytes = all.choose(&mut random).unwrap().as_bytes().to_vec();
        let donor = all.choose(&mut random).unwrap().as_bytes();
        let at = random.random_range(0..bytes.len());
        let cut = at..bytes.len().min(at + random.random_range(0..4));
        bytes.splice(cut, donor.choose_multiple(&mut random, 2).copied());
        refused += usize::from(parse(&bytes[..], &Options::default()).is_err());
    }
    assert!((2500..9500).contains(&refused), "{refused} were refused");
}
