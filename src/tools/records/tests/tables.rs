//! Games in a spreadsheet's rows.

use super::*;

pub const TABLES: &[&str] = &[
    "game_id,moves,winner\n1,\"j10,i11,k11,j9,j11\",black\n,,\n",
    "Club games,,\nsep=;\nWinner; Game ID; Moves\nblack; 1; 9,9 8,10 10,10 9,8 9,10",
    "id, first_move, moves, result\ng1, j10,\"j10, i11, k11, j9, j11\", 1-0",
    "id,opening,record,note\n# of the club, 2024\n1,j10 i11 k11,j10 i11 k11 j9 j11,better was a1 a2",
    "player1,player2,game\nA1,B2,j10 i11 k11 j9 j11",
    "id,moves,record\n1,5,j10 i11 k11 j9 j11",
    "step;cell;eval\n1;j10;0,5\n2;i11k11;0,4\n3;j9j11;0,3",
    "game,move\n1,j10\n１,i11k11\n1.0,j9j11",
    "move_3,move_1,move_2\nj9j11,j10,i11k11",
    "y2,y1,x1,x2\n,9,9,\n10,10,8,10\n10,8,9,9",
    "move,white,black\n1,i11 k11,j10\n2,,j9 j11",
    "编号\t棋谱\n1\t1.j10 2.i11k11 3.j9j11",
    "id,move_count,move1,move2,move3\n1,5,j10,i11+k11,j9+j11",
    "#,Player,Move\n1,Pine,J10\n2,Birch,I11+K11\n3,Pine,J9+J11",
    "turn,black,white\n1,j10,i11 k11\n2,j9 j11,",
    "turn,player,first,second\n1,K9,j10,\n2,R2,i11,k11\n3,K9,j9,j11",
    "| id | moves |\n|---|---|\n| 1 | j10 i11 k11 j9 j11 |",
    ",x1,y1,x2,y2\n0,9,9,,\n1,8,10,10.0,10.0\n2,9,8,9.0,10.0",
    "x1,y1,x2,y2\n9,9,,\n8,10,10,10\n9,8,9,10",
    "x,y\n9,9\n8,10\n10,10\n9,8\n9,10",
    "step,player,row,col\n1,1,9,9\n2,2,10,8\n3,2,10,10\n4,1,8,9\n5,1,10,9",
    "turn,x1,y1,x2,y2\n1,9,9,-1,-1\n2,8,10,10,10\n3,9,8,9,10",
    "game,turn,colour,move\n7,1,B,j10\n7,2,W,i11\n7,2,W,k11\n7,3,B,j9\n7,3,B,j11",
];

#[test]
fn every_layout_gives_the_same_stones() {
    assert_five_stones(TABLES);
}

#[test]
fn no_row_is_lost_or_given_to_another_game() {
    let two: &[&str] = &["9,9 8,10 10,10", "5,5 6,6 7,7"];
    assert_games(&[
        ("game;x;y\na;9;9\na;8;10\na;10;10\nb;5;5\nb;6;6\nb;7;7", two),
        ("id,x,y\n1,9,9\n1,8,10\n1,10,10\n2,5,5\n2,6,6\n2,7,7", two),
        ("turn,move\n1,j10\n2,i11k11\n1,f6\n2,g7h8", two),
        ("id,moves\n1,j10 i11 k11\nid,moves\n2,f6 g7 h8", two),
        ("game,turn,move\n1,1,j10\n2,1,f6\n2,2,g7h8\n1,2,i11k11", two),
        ("game,move\n1.1,j10\n,i11k11\n11,f6\n,g7h8", two),
        ("game,move\n1,j10\n1,i11k11\ngame,move\n1,f6\n1,g7h8", two),
        ("round,game,move\n1,1,j10\n1,1,i11k11\n2,1,f6\n2,1,g7h8", two),
        ("name,x,y,game\n#a,9,9,1\n#b,8,10,1\n#b,10,10,1\n#a,5,5,2\n#b,6,6,2\n#b,7,7,2", two),
        ("black,white,record\nPine,Birch,\nOak,Elm,j10 i11 k11", &["", "9,9 8,10 10,10"]),
        ("id,moves\n#1,j10 i11 k11\n#2,f6 g7 h8", two),
    ]);
    assert_eq!(games(sample("table-hash-row.csv")).len(), 3);
    assert_eq!(games(sample("table-interleaved.csv")), ["9,9 8,10 10,10", "3,3 4,4 5,5"]);
    let in_order = games("j10 a1 a2 k10 l10 a4 a5 m10 n10 c1 c2 o10 c9");
    assert_eq!(games(sample("table-move10.csv")), in_order);
}

#[test]
fn what_is_unclear_is_refused_with_its_line_and_its_cause() {
    let both = r#"line 2, column 1: the columns "opening" and "moves" both hold stones: keep one"#;
    assert_eq!(games(sample("table-two-columns.csv")), [both]);
    assert_refused(&[
        ("id,moves\n1,j10,i11,k11", "line 2, column 1: the row has more fields"),
        ("id,moves\n1,j10 i11 i11", "line 2, column 1: i11 is taken"),
        ("id,m1,m2,m3,m4,m5\n1,j10,i11,,j9,j11", "line 2, column 1: turn 2 lacks a stone"),
        ("no,x,y\n1,9,9\n2,8,10\n4,9,8\n5,9,10", "line 3, column 1: turn 2 lacks a stone"),
        ("moves,num_moves\nj10 i11 k11,7", "line 2, column 1: 7 moves are stated, for 3 stones"),
        ("x,y\n9,9\n8,10\n10,10\n\n5,5\n6,6\n7,7", "line 6, column 1: a new game may begin"),
        ("side,move\nB,j10\nW,i11\nB,k11", "line 4, column 1: k11 is Black's"),
        (
            "start,moves\nj10,i11 k11 j9 j11",
            "line 2, column 1: the columns \"start\" and \"moves\"",
        ),
        ("turn,move,reply\n1,j10,\n2,i11,k11", "line 3, column 1: the columns \"reply\" and"),
        ("move1,move2,move4\nj10,i11,k11", "line 2, column 1: a column is missing between \"move2"),
        ("id,x,y\n1,9,9\n2,3,3\n1,8,10\n2,4,4", "line 4, column 1: this id comes again"),
        ("moves,note\nj10 i11 k11,\"good\nf6 g7 h8,bad\n", "line 2, column 1: a quote in this row"),
        ("name,moves\nPine", "line 2, column 1: the row ends before its stones"),
    ]);
}

#[test]
fn fields_are_taken_as_written() {
    assert_eq!(names(&record(sample("table-version-names.csv"))), ["Pine 1.0", "Pine 2.0"]);
    let quotes = record("black,white,moves\n\"\"\"Pine\"\"\",\"Birch, \"\"B\"\"\",j10 i11 k11");
    assert_eq!(names(&quotes), ["\"Pine\"", "Birch, \"B\""]);
}

#[test]
fn a_column_that_may_bear_on_the_game_is_read_or_named() {
    let variant = record(sample("table-ruleset.csv")).game.variant();
    assert_eq!((variant.width(), variant.rules()), (15, RuleSet::Contest2018));
    for (column, value) in [("overline_rule", "loses"), ("variant", "2018"), ("extra", "B2")] {
        let caveat = record(format!("{column},moves\n{value},j10 i11 k11")).caveat.unwrap();
        assert!(caveat.contains(column), "{caveat}");
    }
    assert_eq!(record("date,elo,moves\n2024-01-01,1500,j10 i11 k11").caveat, None);
}
