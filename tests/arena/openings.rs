//! Making a set of even openings.

use crate::support::{Arena, RANDOM, assert_has};

#[test]
fn a_set_is_made_again_by_its_first_line_and_can_be_played() {
    let arena = Arena::new();
    let set = arena.run("openings --count 3 --stones 3 --playouts 20 --within 0.2").stdout;
    let (heading, openings) = set.split_once('\n').unwrap();
    assert!(openings.lines().map(|line| line.split(' ').count()).eq([3, 3, 3]), "{set}");
    assert_eq!(arena.run(heading.strip_prefix("# yukmok-arena").unwrap()).stdout, set);

    arena.write("set", &set);
    arena.play(RANDOM, RANDOM, "--games 6 --openings set --log log");
    for opening in openings.lines() {
        let (first, second) = opening.split_once(' ').unwrap();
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
