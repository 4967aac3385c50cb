//! Whole games in the Cloudict and SAU dialects.

use std::io::{Read, Write};
use std::process::Stdio;

use crate::common::referee::{Referee, Spot};
use crate::common::{Bot, after_own_turn, replies, run, spots, yukmok};

/// The stones of `move IKKK`, `move JJJJ` or `move JJ@@`.
fn stones(reply: &str) -> Vec<Spot> {
    let letters = reply.strip_prefix("move ").unwrap_or_else(|| panic!("{reply:?}")).as_bytes();
    assert_eq!(letters.len(), 4, "{reply}");
    let pairs = letters.chunks(2).filter(|pair| pair != b"@@");
    let mut stones: Vec<Spot> =
        pairs.map(|pair| ((pair[0] - b'A').into(), (pair[1] - b'A').into())).collect();
    stones.dedup();
    stones
}

#[test]
fn one_process_plays_both_sides_from_the_history_as_connectmore_asks() {
    let mut bot = Bot::start(&mut yukmok(""));
    assert_eq!(bot.ask("name"), "name yukmok");
    let (mut referee, mut history) = (Referee::connect6(19, "standard"), String::new());
    while referee.end().is_none() {
        let reply = bot.ask(&format!("new xxx\n{history}next"));
        history += &format!("{}\n", reply.replace("move", ["black", "white"][referee.mover()]));
        referee = after_own_turn(&referee, &stones(&reply));
    }
    assert_eq!(bot.ask(&format!("new xxx\n{history}next")), "move @@@@");
}

#[test]
fn a_turn_that_lands_wholly_on_stones_still_passes_the_move() {
    // White has five in column A and Black five in column S. White's last turn is dropped.
    let turns = "black JJJJ;white AAAB;black SASB;white ACAD;black SCSD;white AEGG;black SEMM";
    let script = format!("new xxx;{turns};white JJMM;next");
    assert!(crate::common::replies("", &script)[0].contains("SF"));
}

#[test]
fn the_tree_survives_the_replay_of_the_game() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let script = "new xxx\nblack JJJJ\nwhite IKKK\nnext\n".repeat(2);
    run(yukmok("--playouts 300 --book none --log").arg(log.path()), script);
    let log = std::fs::read_to_string(log).unwrap();
    let visits = |line: &str| line.split_once(" visits")?.0.rsplit(' ').next()?.parse::<u32>().ok();
    let visits: Vec<u32> = log.lines().filter_map(visits).collect();
    assert!(visits[1] > visits[0], "{log}");
}

#[test]
fn two_processes_play_game_after_game_as_the_sau_platform_asks() {
    let mut bots = [1, 2].map(|seed| Bot::start(&mut yukmok(&format!("--seed {seed}"))));
    for _ in 0..2 {
        bots.iter_mut().for_each(|bot| assert_eq!(bot.ask("name?"), "name yukmok"));
        bots[1].send("new white");
        let (mut referee, mut line) = (Referee::connect6(19, "standard"), "new black".to_owned());
        while referee.end().is_none() {
            line = bots[referee.mover()].ask(&line);
            referee = after_own_turn(&referee, &stones(&line));
        }
        // The loser hears the winning move, and must not answer it.
        bots[referee.mover()].send(&line);
        bots.iter_mut().for_each(|bot| bot.send("end"));
        bots.reverse();
    }
}

#[test]
fn the_sau_platform_s_shared_pipe_holds_nothing_but_replies() {
    let (mut reader, writer) = std::io::pipe().unwrap();
    let mut command = yukmok("");
    command.args(["--team", "best move ever"]).env("YUKMOK_TIEM", "1").stdin(Stdio::piped());
    let mut child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
    drop(command);
    let input = "name?\nbest move 3\nnew white\nerror\nmove ZZ\nmove JJ@@\nmove JJAA\nmove AA@@\n";
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let mut output = String::new();
    reader.read_to_string(&mut output).unwrap();
    assert!(child.wait().unwrap().success());
    let lines: Vec<&str> = output.lines().collect();
    assert_eq!((lines.len(), lines[0]), (3, "name best_move_ever"), "{output}");
    assert!(lines[1..].iter().all(|line| stones(line).len() == 2));
}

#[test]
fn a_refused_move_is_taken_back_and_not_offered_again() {
    let moves = replies("", "name?;new white;move JJ@@;error;error");
    let mut offered: Vec<Spot> = moves[1..].iter().flat_map(|reply| stones(reply)).collect();
    // The first offer's cells are empty again, so the opponent may take them.
    let taken = replies("", &format!("name?;new white;move JJ@@;error;{}", moves[1]));
    assert_eq!(taken.len(), 4, "{taken:?}");
    offered.sort_unstable();
    offered.dedup();
    assert_eq!(offered.len(), 6, "{moves:?}");
}

#[test]
fn the_host_s_rules_hold_unless_the_settings_name_others() {
    let seven = "black DJDJ;white AAAS;black EJFJ;white SASS;black GJIJ;white CJAF;black JJHJ";
    let answer = |flags| replies(flags, &format!("new xxx;{seven};next")).remove(0);
    assert_eq!(answer("--game tictactoe --size 4"), "move @@@@");
    assert_eq!(stones(&answer("--rules 2017")).len(), 2);
}

#[test]
fn a_history_that_overwrites_a_stone_or_skips_a_turn_still_gets_a_legal_move() {
    let history = "new xxx;black JJJJ;white JJAA;black KJLJ;black MJNJ;white ASSA;next";
    let turn = stones(&replies("", history)[0]);
    assert!([(8, 9), (14, 9)].contains(&turn[0]), "{turn:?}");
}

#[test]
fn a_named_protocol_outranks_the_first_line() {
    assert_eq!(replies("--protocol contest", "name;START"), ["OK"]);
    assert_eq!(replies("--protocol cloudict", "START;name"), ["name yukmok"]);
    assert!(replies("--protocol SAU", "new black")[0].ends_with("@@"));
    assert_eq!(spots(&replies("--protocol auto", "FROB;BEGIN")[0]).len(), 1);
    assert_eq!(run(&mut yukmok("--protocol sau"), "FROB").stderr, "");
}
