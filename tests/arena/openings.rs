//! Making a set of even openings.

use serde_json::json;

use crate::support::{Arena, RANDOM, assert_has};

#[test]
fn a_set_is_made_again_by_its_first_line_and_can_be_played() {
    let arena = Arena::new();
    let set = arena.run("openings --count 3 --stones 3,5 --playouts 20 --within 0.2").stdout;
    let (heading, openings) = set.split_once('\n').unwrap();
    assert!(openings.lines().map(|line| line.split(' ').count()).eq([3, 5, 3]), "{set}");
    assert_eq!(arena.run(heading.strip_prefix("# yukmok-arena").unwrap()).stdout, set);

    arena.write("set", &set);
    arena.play(RANDOM, RANDOM, "--games 6 --openings set --log log");
    for opening in openings.lines() {
        let stones: Vec<_> = opening.split(' ').collect();
        let (first, second) = (stones[0], stones[1..3].join(" "));
        assert_eq!(arena.read("log").matches(&format!(r#"["{first}","{second}","#)).count(), 2);
    }
}

#[test]
fn a_tighter_bound_leaves_openings_out() {
    let arena = Arena::new();
    let made = |within| arena.run(&format!("openings --count 4 --playouts 20 --within {within}"));
    let (all, even) = (made("0.5").stdout, made("0.05").stdout);
    assert_eq!((all.lines().count(), even.lines().count()), (5, 5));
    assert!(all.lines().skip(1).any(|opening| !even.contains(opening)));
}

#[test]
fn asking_for_more_than_exist_ends() {
    let ended = Arena::new().run("openings --size 6 --stones 1 --playouts 1 --within 0.5");
    assert_eq!(ended.status, Some(2));
    assert_has(&ended.stderr, "found only 36");
}

/// Or else old logs would not resume.
#[test]
fn the_balanced_set_is_the_one_of_version_1() {
    let summary = Arena::new().play(RANDOM, RANDOM, "--games 2 --openings balanced");
    assert_eq!(summary["match"]["openings"], "500 listed (6e01a85b)");
}

#[test]
fn each_rule_set_and_the_small_board_have_their_own_even_set() {
    let sets = ["2017", "2017-strict", "2018", "standard", "standard --size 15"].map(|rules| {
        let arena = Arena::new();
        let flags = format!("--games 20 --openings even --rules {rules} --log log");
        let mut summary = arena.play(RANDOM, RANDOM, &flags);
        let given: Vec<_> =
            arena.games("log").iter().map(|it| it["play"]["opening-turns"].clone()).collect();
        assert!(given.contains(&json!(3)) && given.contains(&json!(4)), "each colour is to move");
        summary["match"]["openings"].take()
    });
    assert!((1..5).all(|place| !sets[..place].contains(&sets[place])), "{sets:?}");
}

#[test]
fn a_file_may_spell_its_cells_in_letters() {
    let sets = ["J10 I11 K11\r\nJ10 J9 K10\r\n", "9,9 8,10 10,10\n9,9 9,8 10,9\n"].map(|set| {
        let arena = Arena::new();
        arena.write("set", set);
        arena.play(RANDOM, RANDOM, "--games 2 --openings set")["match"]["openings"].take()
    });
    assert!(sets[0] == sets[1] && sets[0].to_string().contains("2 listed"), "{sets:?}");
}
