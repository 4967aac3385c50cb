//! Battleship's advice for a game on paper, and its levels.

use crate::battleship::{Ask, candidates};
use crate::common::referee::Spot;
use crate::common::{Bot, replies, spots, yukmok};

/// Every place for a ship of `length` on a 5×5 board.
fn places(length: usize) -> Vec<Vec<Spot>> {
    let starts = (0..=5 - length).flat_map(|start| (0..5).map(move |lane| (start, lane)));
    let both_ways = |(start, lane)| {
        let along = || start..start + length;
        [along().map(|x| (x, lane)).collect(), along().map(|y| (lane, y)).collect()]
    };
    starts.flat_map(both_ways).collect()
}

#[test]
fn the_chances_are_those_of_a_count_of_all_layouts() {
    let mut layouts = Vec::new();
    for long in places(3) {
        let clear = places(2).into_iter().filter(|short| short.iter().all(|it| !long.contains(it)));
        layouts.extend(clear.map(|short| [&long[..], &short[..]].concat()));
    }
    layouts.retain(|it| it.contains(&(2, 2)) && !it.contains(&(1, 2)) && !it.contains(&(4, 0)));
    let script = "START battleship size=5 fleet=3,2;RESULT c3 hit;RESULT 0,0 hit;UNDO;\
        RESULT 1,2 miss;RESULT E1 miss;ANALYZE top=25";
    let shots = candidates(&replies("", script));
    assert_eq!(shots.len(), 22);
    for (spot, chance) in shots {
        let hits = layouts.iter().filter(|layout| layout.contains(&spot)).count();
        // A judge places one ship after the other, which makes the layouts nearly equally likely.
        assert!((chance - hits as f64 / layouts.len() as f64).abs() < 0.02, "{spot:?}: {chance}");
    }
}

#[test]
fn the_first_candidate_is_the_next_shot_and_asking_changes_no_shot() {
    let [mut asked, mut other] = [(); 2].map(|()| Bot::start(&mut yukmok("--game battleship")));
    for _ in 0..12 {
        let advice = candidates(&asked.ask_for_block("ANALYZE"));
        let shot = asked.ask("BEGIN");
        assert_eq!((advice.len(), advice[0].0), (5, spots(&shot)[0]));
        assert_eq!(other.ask("BEGIN"), shot);
        assert_eq!([asked.ask("RESULT miss"), other.ask("RESULT miss")], ["OK", "OK"]);
    }
}

#[test]
fn the_advice_follows_what_was_learned_of_the_opponent() {
    let start = "START battleship size=5 fleet=3;";
    let script = format!("{start}REVEAL a1-c1;").repeat(8) + start + "ANALYZE top=1";
    let [((x, y), chance)] = candidates(&replies("", &script))[..] else { panic!() };
    assert!(x < 3 && y == 0 && chance > 0.8, "{chance} at {x},{y}");
}

#[test]
fn each_level_plays_as_its_player() {
    let game = format!("PLACE;{}BEGIN", "BEGIN;RESULT miss;".repeat(8));
    let script =
        format!("START battleship;REVEAL a1-e1 a2-d2 a3-c3 a4-b4 a5-b5;START battleship;{game}");
    let mut seen = Vec::new();
    for (level, name) in (1..).zip(["random", "hunt", "montecarlo", "experience", "best"]) {
        let shots = replies(&format!("--level {level}"), &script);
        assert_eq!(shots, replies(&format!("--player {name}"), &script));
        assert!(!seen.contains(&shots), "{name}");
        seen.push(shots);
    }
}
