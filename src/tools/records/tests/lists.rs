//! Lists of stones, and the results and rules that go with them.

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::*;
use crate::base::random;
use crate::inarow::notation::{Notation, format_cells};
use crate::inarow::rules::{Cell, Variant};

pub const LISTS: &[&str] = &[
    FIVE_STONES,
    "1.j10 2.i11k11 3.j9j11",
    "1.j10 2.i11k11\n3. J9 J11 4.resign\n",
    "1.j10 2.i11\nk11 3.\nj9j11 1-0",
    "0) j10 1) i11 + k11! {good} 2) j9&j11",
    "1.j10 2.i11 3.k11 4.j9 5.j11",
    "1. j10 i11k11\n2. j9j11",
    "1.9,9 2.8,10 10,10 3.9,8 9,10",
    "Turn 1: B j10\nTurn 2: W i11 k11\nTurn 3: B j9 j11\nWhite resigns",
    "1\tj10\n2\ti11\tk11\n3\tj9\tj11",
    "# a problem\n4 9,9 8,10 10,10 9,8 9,10 # Black to win",
    "9,9\n8,10 10,10\n\n9,8\t9,10",
    "9,9\n\n8,10\n10,10\n\n9,8\n9,10",
    "9,9 8,10 10,10\n9,8 9,10",
    "j10 i11k11\nj9j11",
    "j10i11k11j9j11",
    "j10j10 i11k11 j9j11",
    "j10,,i11,k11,j9,j11",
    "9 9 -1 -1\n8 10 10 10\n9 8 9 10",
    "1、J10 2、I11 K11 3、J9 J11",
    "new xxx black JJJJ white IKKK black JIJK next",
    "[Black \"A1 bot\"]\n[White \"k9\"]\n1.j10 2.i11k11 3.j9j11 4.resign 1–0",
    "2024-01-01\nMy game\n=======\nVenue: Hall B2\n1.j10 2.i11k11 3.j9j11\n-------",
    "\u{feff}9 , 9  8，10 10,10 9,8 9,10\x1a",
    "[(9, 9), (8, 10), (10, 10), (9, 8), (9, 10)]",
    "9,9; 8,10 10,10; 9,8 9,10",
    "9,9 / 8,10 10,10 / 9,8 9,10",
    "j10,i11,k11,j9,j11",
    "9;9;;\n8;10;10;10\n9;8;9;10",
    "9\t9\n8\t10\n10\t10\n9\t8\n9\t10",
    "J10;;\nI11;K11;\nJ9;J11;\n;;\n",
    "\"9,9\"\n\"8,10\"\n\"10,10\"\n\"9,8\"\n\"9,10\"\n",
    "B(J,10);W(I,11);W(K,11);B(J,9);B(J,11)",
    "black JJ@@, white ikkk, black JI JK",
    "black JJ\nwhite IK\nwhite KK\nblack JI\nblack JK",
    "Black: 9,9\nWhite: 8,10 10,10\nBlack: 9,8 9,10",
    "New game\n```\nj10\ni11 k11\nj9 j11\n```\n",
    "Black: Pine\nWhite: Birch\nMoves: j10 i11k11 j9j11\nResult: Pine",
    "[Event \"Club, round 1\"] [Date \"2024.01.01\"]\n1.j10, 2.i11k11\n3.j9j11\n*",
];

/// Black's seventh turn makes seven in a row.
const SEVEN: &str = "1.j10 2.j12k12 3.k10l10 4.l12a1 5.o10p10 6.m12s1 7.m10n10";

#[test]
fn every_spelling_gives_the_same_stones() {
    assert_five_stones(LISTS);
}

#[test]
fn games_are_told_apart() {
    let two: &[&str] = &["9,9 8,10 10,10", "5,5 6,6 7,7"];
    assert_games(&[
        ("9,9 8,10 10,10\n5,5 6,6 7,7", two),
        ("1. 9,9 8,10 10,10\n2. 5,5 6,6 7,7", two),
        ("9,9\n8,10\n10,10\n\n5,5\n6,6\n7,7", two),
        ("9,9\n8,10 10,10\n---\n5,5\n6,6 7,7", two),
        ("1.j10\n2.i11k11\n1.f6\n2.g7h8", two),
        ("1.j10 2.i11k11\n1.f6 2.g7h8", two),
        ("Game 1\n9,9\n8,10 10,10\nGame 2\n5,5\n6,6 7,7", two),
        ("[Black \"a\"]\n\n1.j10\n2.i11k11 1-0\n\n[Black \"b\"]\n\n1.f6 2.g7h8 0-1", two),
        ("black JJJJ white IKKK\nblack FFFF white GGHH", two),
        ("j10\n\ni11+k11\n\n\nf6\n\ng7+h8", two),
        ("B j10 W i11 k11\nB j9 j11 W a1 a2", &["9,9 8,10 10,10 9,8 9,10 0,0 0,1"]),
        ("9,9 8,10\nGame 2\n5,5 6,6 7,7", &["9,9 8,10", "5,5 6,6 7,7"]),
        ("9,9 8,10 7,7 1,1\n9,9 6,6 5,5", &["9,9 8,10 7,7 1,1", "9,9 6,6 5,5"]),
        ("9,9\n8,10 10,10\n\n1,1", &["9,9 8,10 10,10", "1,1"]),
        ("9,9\n8,10 10,10\n9,9\n6,6 7,7", &["9,9 8,10 10,10", "9,9 6,6 7,7"]),
        ("9,9 8,10 10,10\n9,9 6,6 7,7 1,1", &["9,9 8,10 10,10", "9,9 6,6 7,7 1,1"]),
    ]);
}

#[test]
fn what_a_list_says_twice_must_agree() {
    assert_refused(&[
        ("1.j10 2.i11k11a1 3.j9j11", "line 1, column 15: turn 2 has too many stones"),
        ("j10 i11 k11 j9\nj11", "line 2, column 1: this may be a new game, or the rest of the one"),
        ("0,0\n1,1\n2,2\n\n3,3\n4,4\n5,5\n6,6", "line 5, column 1: this may be a new game"),
        ("J10 i11 J10", "line 1, column 9: J10 is taken"),
        ("j10 t1", "line 1, column 5: t1 is off the 19x19 board"),
        ("1.j10 2.i11k11 4.j9j11", "line 1, column 18: turn 3 comes next, not turn 4"),
        ("1 j10\n2 i11 k11\n4 j9 j11", "line 3, column 3: turn 3 comes next"),
        ("9,9\n8,10\n9,8 9,10", "line 2, column 1: turn 2 lacks a stone"),
        ("J10\n\nI11\n\nJ9+J11", "line 3, column 1: turn 2 lacks a stone"),
        ("9,9\n8,10 10,10 1,1\n9,8 9,10", "line 2, column 1: turn 2 has too many stones"),
        ("9,9\n8,10 10,10\n9,8 9,10 1,1", "line 3, column 1: turn 3 has too many stones"),
        ("9,9 1,1\n8,10 10,10\n9,8 9,10", "line 1, column 1: turn 1 has too many stones"),
        ("j10 i11 j11j12 a1a2", "line 1, column 9: turn 2 lacks a stone"),
        ("j10,i11,,j9,j11", "line 1, column 5: turn 2 lacks a stone"),
        ("1,\"j10,i11,k11\",black", "line 1, column 17: a colour with no stone"),
        ("9,9; 8,10; 9,8 9,10", "line 1, column 6: turn 2 lacks a stone"),
        ("black JJJJ white IKIK black JIJK", "line 1, column 29: turn 2 lacks a stone"),
        ("9,9\n8,10 10,10\nnine eight\n1,1 2,2", "line 3, column 1: expected a cell"),
        ("1.j10 2.i11k11\n3x.j9j11", "line 2, column 1: expected a cell"),
        ("9,9\n8,8 8,8", "line 2, column 5: 8,8 is taken"),
        ("B j10 W i11 B k11", "line 1, column 15: k11 is Black's, but the next"),
        ("9,9 19,0", "line 1, column 5: 19,0 is off the 19x19 board"),
        ("9,9 8.8 7,7", "line 1, column 5: expected a cell such as 9,9 or j10, found \"8.8 7,7\""),
        ("j10 i11-i13", "line 1, column 8: expected a cell"),
        ("NaN,9\n8,10\n10,10", "line 1, column 1: expected SGF"),
        ("j10 j0", "line 1, column 5: expected a cell"),
        ("9,9 8,99999999999999999999", "line 1, column 5: expected a cell"),
        ("[Rules \"renju\"]\nj10", "line 1, column 1: RULES: unknown rules \"renju\""),
    ]);
}

#[test]
fn a_lost_stone_is_noticed_wherever_turns_are_marked() {
    let mut random = random::seeded(13, 0);
    // No six fits on every other row and column.
    let cells = || (0..100).map(|at| Cell::new(at % 10 * 2, at / 10 * 2));
    for _ in 0..2000 {
        let count = random.random_range(3..12) * 2 + 1;
        let all = cells().choose_multiple(&mut random, count);
        let notation = *[Notation::Numbers, Notation::Letters].choose(&mut random).unwrap();
        let is_numbered = random.random_bool(0.5);
        let within = *[" ", "+", "\t"].choose(&mut random).unwrap();
        let between = *["\n", "\r\n\r\n", "; ", " / ", ", "].choose(&mut random).unwrap();
        let written = |lost: Option<Cell>| {
            let turns = [&all[..1]].into_iter().chain(all[1..].chunks(2));
            let turns = turns.zip(1..).map(|(turn, number)| {
                let kept = turn.iter().filter(|&&cell| Some(cell) != lost);
                let stones = Vec::from_iter(kept.map(|&cell| notation.cell(cell))).join(within);
                if is_numbered { format!("{number}. {stones}") } else { stones }
            });
            Vec::from_iter(turns).join(between)
        };
        assert_eq!(games(written(None)), [format_cells(&all)], "{}", written(None));
        let lost = random.random_range(1..count - 2);
        let (text, cause) =
            (written(Some(all[lost])), format!("turn {} lacks", lost.div_ceil(2) + 1));
        assert!(games(&text)[0].contains(&cause), "{text}: {:?}", games(&text));
    }
}

#[test]
fn a_stated_result_is_a_resignation_or_must_match_the_board() {
    for (text, result) in [
        ("j10 i11k11 1-0", BLACK_WON),
        ("j10 i11k11 resign", WHITE_WON),
        ("j10\ni11k11\nWhite wins.", WHITE_WON),
        ("j10 i11k11 1/2-1/2", Some(Outcome::Draw)),
        ("[Result \"*\"]\nj10", None),
        ("black,white,winner,moves\nW,B,W,j10 i11 k11", BLACK_WON),
        ("{[C6][][][后手胜];B(J,10)}", WHITE_WON),
        ("(;B[j10];W[resign])", BLACK_WON),
        ("(;RE[W+T];B[j10])", WHITE_WON),
        ("(;RE[0];B[j10])", Some(Outcome::Draw)),
    ] {
        let record = record(text);
        assert_eq!((record.result(), record.game.outcome()), (result, None), "{text}");
    }
    assert_eq!(record(format!("{SEVEN} 1-0")).stated, None);
    let unclear = record("[Result \"2\"]\nj10").caveat;
    assert_eq!(unclear.unwrap(), "The result \"2\" is not understood.");
    let against = "the result says that White won, but on the board Black won, under the standard";
    assert_refused(&[
        (&format!("{SEVEN} 0-1"), &format!("line 1, column 59: {against}")),
        (&format!("moves,winner\n{SEVEN},white"), &format!("line 2, column 1: {against}")),
        ("[Result \"1-0\"]\nj10 0-1", "line 2, column 5: the result says that White won, but also"),
    ]);
}

#[test]
fn rules_come_from_the_record_or_a_flag_or_else_the_source() {
    let assumed = record(SEVEN);
    let caveat = "The standard rules are assumed, and the result depends on them: under 2017 the \
        game is not over; under 2017-strict White wins at turn 7; under 2018 White wins at turn 7.";
    assert_eq!((assumed.result(), assumed.caveat.as_deref()), (BLACK_WON, Some(caveat)));
    let flagged = parse(SEVEN.as_bytes(), &under(RuleSet::Contest2018)).unwrap().record;
    assert_eq!((flagged.result(), flagged.caveat), (WHITE_WON, None));
    let tagged = format!("[Rules \"Standard\"]\n{SEVEN}");
    let tagged = parse(tagged.as_bytes(), &under(RuleSet::Contest2018)).unwrap().record;
    assert_eq!((tagged.result(), tagged.caveat), (BLACK_WON, None));
    let in_numbers = record(stones(&assumed));
    assert_eq!(in_numbers.result(), None);
    assert!(in_numbers.caveat.unwrap().contains("under standard Black wins at turn 7"));
    assert_eq!(record("j10 i11k11").caveat, None);
    assert_eq!(record("j10 i11 k11").game.variant().rules(), RuleSet::Standard);
}

#[test]
fn a_record_may_stop_at_the_winning_stone() {
    let five = "0,0 0,5 1,5 1,0 2,0 2,5 9,9 3,0 4,0 9,11 9,13";
    assert_eq!(record(format!("{five} 5,0")).game.outcome(), BLACK_WON);
    assert_eq!(record(format!("{five} 6,0")).game.pending(), [Cell::new(6, 0)]);
}

#[test]
fn openings_and_typed_cells_are_read_as_lists_are() {
    let connect6 = Variant::full_connect6(RuleSet::default());
    let small = Variant::tictactoe(3, 3, 3).unwrap();
    let openings = |text: &[u8], variant| match read_openings(text, variant) {
        Ok(list) => Vec::from_iter(list.iter().map(format_cells)).join(" / "),
        Err(error) => format!("{error:#}"),
    };
    let two = "9,9 8,10 10,10 / 9,9 9,10 10,9";
    assert_eq!(openings(&sample("letter-openings.txt"), connect6), two);
    for (text, right) in [
        ("j10\ni11+k11\n\nj10\nj11+k10", two),
        ("name;opening\none;j10 i11 k11\ntwo;j10 j11 k10", two),
        ("(;B[JJ](;W[IK];W[KK])(;W[JK];W[KJ]))", two),
        ("9,9\n8,8 # off centre\n7,7", "9,9 / 8,8 / 7,7"),
        ("9,9 8,8 7,7\n1,1 2,2", "line 2: 2 stones stop in mid-turn: give an odd number"),
        ("(;AB[JJ]PL[W])", "line 1: an opening is ordinary turns only"),
    ] {
        assert_eq!(openings(text.as_bytes(), connect6), right);
    }
    assert_eq!(openings(b"5 1\n5\nb2 a1", small), "1,1 0,0 / 1,1 / 1,1 0,0");
    for text in ["8,10 10,10", "I11+K11", "i11k11", "(8, 10), (10, 10)"] {
        assert_eq!(format_cells(parse_typed(text, connect6).unwrap()), "8,10 10,10");
    }
    for text in ["4 9,9", "9,9 resign", "hello", "j20", "5"] {
        assert!(parse_typed(text, connect6).is_err(), "{text}");
    }
}
