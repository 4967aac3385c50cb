//! SGF, read and written.

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::*;
use crate::base::random;
use crate::inarow::rules::{Cell, Game, Setup, Variant};

pub const SPELLINGS: &[&str] = &[
    "(;GM[511];B[JJ];W[IK];W[KK];B[JI];B[JK])",
    "(;B[jj]SZ[19]C[a \\] (;B[aa\\]) \\\\]C[\n];W[ik](;W[kk];B[ji](;B[jk])(;B[aa]))(;W[bb]))",
    "(\n ;FF[4]RU[Japanese] ;B [JJ]\n ;W[IKKK] ;B[JI][JK]\n)",
    "(;FF[4]EV[null]PB[Pine]SO[http://example.org];B[j10];W[i11k11];B[j9j11];)",
    "From (a letter):\n(;B[j10];W[i11k11];B[j9j11];W[resign])\n",
    "(;GM[1]RU[basicruleFREESTYLEmaxmoves0];B[jj]TR[aa];W[ik];B[];W[kk];B[ji];W[tt];B[jk])",
    "(;GM[1]BC[cn];B[jj];B[jj];W[ik];W[kk];B[ji];B[jk]PL[W];W[];B[])",
    "(;GaMe[40]RUles[Connect6]PL[B];Black[jj];White[ik];White[kk];b[ji];b[jk])",
];

#[test]
fn every_spelling_gives_the_same_stones() {
    assert_five_stones(SPELLINGS);
    let nested = format!("{}B[JJ]{}", "(;".repeat(100_000), ")".repeat(100_000));
    assert_eq!(games(nested), ["9,9"]);
    assert_eq!(names(&record("(;PB[one\ttwo\nthree]PW[one\\\ntwo])")), ["one two three", "onetwo"]);
}

#[test]
fn no_stone_is_dropped_or_recoloured() {
    assert_refused(&[
        ("(;W[IK];W[KK])", "line 1, column 5: White moves first: the record leaves out Black's"),
        ("(;B[JJ];W[IK];B[KK])", "line 1, column 17: KK is Black's, but the next stone is"),
        ("(;GM[1];B[pd];W[dp];B[pp];W[dd])", "line 1, column 6: GM[1] is another game"),
        ("(;GM[1]HA[2]AB[pd][dp];W[dd])", "line 1, column 6: GM[1] is another game"),
        ("(;GM[11];B[jj];W[ik];W[kk])", "line 1, column 6: GM[11] is another game"),
        ("(;SZ[25];B[JJ])", "line 1, column 1: the Connect6 board size must be 6 to 19, not 25"),
        ("(;RU[Renju];B[JJ])", "line 1, column 6: RU: unknown rules \"Renju\""),
        ("(;YUKMOK[3])", "line 1, column 10: expected version 1 to 2"),
        ("(;B[JJ];XW[IKKK])", "line 1, column 12: XW holds cells, and is not known"),
        ("(;BLACK[9,9])", "line 1, column 9: BLACK holds cells"),
        ("(;B[JJ];W[IK:KK])", "line 1, column 13: expected one cell"),
        ("(;BLOCKS[AA:AC])", "line 1, column 12: expected one cell only"),
        ("(;B[JJ];W[];B[KK])", "line 1, column 11: expected one cell"),
        ("(;B[JJ];AW[AA])", "line 1, column 12: stones are set up only before the first move"),
        ("(;AB[JJ]AW[JJ])", "line 1, column 12: JJ is set up in both colours"),
        ("(;AB[AA:AC])", "line 1, column 6: the counts do not tell who moves"),
        ("(;B[JJ];W[resign];W[AA])", "line 1, column 21: this move comes after a resignation"),
        ("(;B[JJ]);W[IK];W[KK])", "line 1, column 9: these stones are outside any game"),
        ("(;B[JJ])\n1.f6 2.g7h8", "line 2, column 1: these stones are outside any game"),
        ("(;B[JJ];MOVE[W IK KK])", "line 1, column 14: MOVE holds cells"),
        ("(;B[JJ]PL[B])", "line 1, column 11: by the stones White is to move"),
        ("(;B[JJ]C[good;W[IK])", "line 1, column 9: `[` is never closed"),
        ("(;B[JJ]\n;W[IK", "line 2, column 3: `[` is never closed"),
        ("(;B[JJ]", "line 1, column 8: expected a property such as `B[JJ]`, or `)`, found the end"),
    ]);
    assert!(parse(&b"(;RU[Renju];B[JJ])"[..], &under(RuleSet::Standard)).is_ok());
}

#[test]
fn set_up_stones_tell_whose_turn_it_is() {
    for (text, counts, mover, left) in [
        ("(;AB[aa:bc]AE[bb]AW[ss]PL[B])", [5, 1], Color::Black, 2),
        ("(;AB[jj]AW[ik][kk])", [1, 2], Color::Black, 2),
        ("(;AB[jj]AW[ik])", [1, 1], Color::White, 1),
        ("(;AB[jj]AW[ik]PL[W])", [1, 1], Color::White, 2),
        ("(;GM[1]AB[jj]AW[ik];W[kk];B[ji];B[jk])", [3, 2], Color::White, 2),
    ] {
        let game = record(text).game;
        let read = Color::ALL.map(|color| game.board().stones(color).len());
        assert_eq!((read, game.mover(), game.stones_left()), (counts, mover, left), "{text}");
    }
}

#[test]
fn version_1_of_a_saved_game_still_loads() {
    let saved = record(include_str!("../../../../tests/fixtures/saved-game-v1.sgf"));
    let game = &saved.game;
    assert_eq!(game.variant(), Variant::connect6(13, RuleSet::Contest2018).unwrap());
    assert_eq!(game.board().blocks(), [Cell::new(2, 3), Cell::new(10, 11)].into_iter().collect());
    assert_eq!(stones(&saved), "6,6 5,7 7,7 6,5 6,7");
    assert_eq!((game.mover(), game.stones_left()), (Color::White, 1));
    assert_eq!(names(&saved), ["You", "yukmok"]);
}

#[test]
fn the_spelling_for_go_programs_has_their_tag_and_their_letters() {
    let record = record("(;PB[a]RE[W+R]BLOCKS[AB];B[JJ];W[IK];W[KK])");
    let root = "(;FF[4]GM[1]CA[UTF-8]YUKMOK[1]SZ[19]RU[standard]PB[a]RE[W+R]BLOCKS[ab]MA[ab]";
    let moves = "\n;B[jj]\n;W[ik];W[kk])\n";
    assert_eq!(to_sgf(&record, Spelling::Gogui).unwrap(), format!("{root}{moves}"));
}

#[test]
fn any_game_survives_being_written_and_read() {
    let mut random = random::seeded(6, 0);
    for _ in 0..2000 {
        let rules = *RuleSet::ALL.choose(&mut random).unwrap();
        let mut game = Game::new(Variant::connect6(random.random_range(6..=10), rules).unwrap());
        let blocks = random.random_range(0..5);
        game.block(&game.board().empty().into_iter().choose_multiple(&mut random, blocks)).unwrap();
        if random.random_ratio(1, 3) {
            let count = random.random_range(0..9);
            let cells = game.board().empty().into_iter().choose_multiple(&mut random, count);
            let (black, white) = cells.split_at(random.random_range(0..=count));
            let stones = [black, white].map(|cells| cells.iter().copied().collect());
            let (next, left) =
                (*Color::ALL.choose(&mut random).unwrap(), random.random_range(1..=2));
            game.set_position(Setup { stones, next, left }).unwrap();
        }
        while game.outcome().is_none() && random.random_ratio(29, 30) {
            let is_odd = random.random_ratio(1, 10);
            let count = if is_odd { random.random_range(1..=2) } else { game.stones_left() };
            let color = if random.random_ratio(1, 20) { !game.mover() } else { game.mover() };
            let stones = game.board().empty().into_iter().choose_multiple(&mut random, count);
            game.force_turn(color, &stones).unwrap();
        }
        let mut original = Record::new(game, ["a]b\\", "(;B[AA"]);
        let endings = [None, Some(Stated::Draw), Some(Stated::Resignation { loser: Color::Black })];
        if original.result().is_none() {
            original.stated = endings.choose(&mut random).unwrap().clone();
        }
        for spelling in [Spelling::Nctu, Spelling::Gogui] {
            let sgf = to_sgf(&original, spelling).unwrap();
            assert_eq!(record(&sgf), original, "{sgf}");
        }
    }
}

#[test]
fn a_variation_can_be_chosen_and_a_damaged_one_is_named() {
    let nth = |variation| {
        parse(&sample("variation.sgf")[..], &Options { variation, ..Options::default() })
    };
    let (first, second) = (nth(None).unwrap().record, nth(Some(2)).unwrap().record);
    assert_eq!(stones(&first), "9,9 8,10 10,10 0,0 0,1");
    assert_eq!((second.game.stones().count(), second.game.outcome()), (12, BLACK_WON));
    assert_eq!(nth(Some(3)).unwrap_err().to_string(), "there is no variation 3 among the 2 here");
    let saved = record(to_sgf(&second, Spelling::Nctu).unwrap());
    assert_eq!((saved.game, saved.tree.variations()), (second.game, 2));

    let damaged = record("(;B[JJ](;W[AA];W[BB])(;W[JJ];W[CC])(;W[AA];W[DD]))");
    let left_out = "A damaged variation is left out: line 1, column 26: JJ is taken.";
    assert_eq!((damaged.left_out.as_deref(), damaged.tree.variations()), (Some(left_out), 2));
}

#[test]
fn comments_marks_and_branches_in_mid_turn_are_written_back() {
    let read = record(
        "(;DT[2024-01-01]C[a \\] b];B[jj];C[one]W[ik](;W[kk]TR[aa][bb]C[two])(;W[ll];B[aa]LB[cc:Hi]))",
    );
    let tree = "DT[2024-01-01]C[a \\] b]\n;B[JJ]\n(;W[IK];W[KK]TR[AA][BB]C[one\n\ntwo])\n\
                (;W[IK];W[LL]\n;B[AA]LB[CC:Hi]))\n";
    let written = to_sgf(&read, Spelling::Nctu).unwrap();
    assert!(written.ends_with(tree), "{written}");
}

#[test]
fn any_tree_survives_being_written_and_read() {
    let mut random = random::seeded(8, 0);
    for _ in 0..300 {
        let variants = [Variant::connect6(6, RuleSet::Standard), Variant::tictactoe(4, 3, 3)];
        let start = Game::new(variants.map(Result::unwrap)[random.random_range(0..2)]);
        let mut original = Record::new(start.clone(), ["", ""]);
        for _ in 0..6 {
            let mut game =
                after_turns(&original.game, random.random_range(0..=original.game.turns().len()));
            while game.outcome().is_none() && random.random_ratio(9, 10) {
                let empty = game.board().empty().into_iter();
                game.play_turn(&empty.choose_multiple(&mut random, game.stones_left())).unwrap();
            }
            let comments = ["", "(;B[AA])", "\\", "two\nlines;W[BB", "功]RE["];
            original.tree.add_line(game.turns()).comment =
                comments.choose(&mut random).unwrap().to_string();
            original.game = game;
        }
        original.tree.make_main_line(&original.game);
        for spelling in [Spelling::Nctu, Spelling::Gogui] {
            let sgf = to_sgf(&original, spelling).unwrap();
            let read = record(&sgf);
            assert_eq!((&read.game, &read.tree), (&original.game, &original.tree), "{sgf}");
        }
    }
}

#[test]
fn version_2_of_a_saved_game_holds_tictactoe() {
    let game = record(include_str!("../../../../tests/fixtures/saved-game-v2.sgf")).game;
    assert_eq!(game.variant(), Variant::tictactoe(5, 4, 4).unwrap());
    assert_eq!(game.played_cells(), [Cell::new(4, 3), Cell::new(0, 1)]);
}
