//! Asking without playing: `ANALYZE`, `STOP` and `POSITION`.

use std::collections::HashSet;

use crate::common::referee::{End, Referee};
use crate::common::{Bot, after_own_turn, exit_status, replies, run, spots, yukmok};

/// More than any test would live to see done.
const FOR_EVER: &str = "--playouts 1000000000000";

/// The value of `key=` in a line of a block.
fn value(line: &str, key: &str) -> f64 {
    let word = line.split(' ').find_map(|word| word.strip_prefix(key)?.strip_prefix('='));
    word.unwrap_or_else(|| panic!("no {key} in {line:?}")).parse().unwrap()
}

/// Checks a `CANDIDATE` line against the rules, and gives the position at the end of its line.
pub fn after_line(referee: &Referee, candidate: &str) -> Referee {
    assert!(candidate.starts_with("CANDIDATE chance="), "{candidate}");
    assert!((0.0..=1.0).contains(&value(candidate, "chance")), "{candidate}");
    let turns = candidate.split_once(" line ").unwrap().1.split(" / ");
    turns.fold(referee.clone(), |referee, turn| after_own_turn(&referee, &spots(turn)))
}

fn until_ok(bot: &mut Bot) -> Vec<String> {
    std::iter::repeat_with(|| bot.receive()).take_while(|line| line != "OK").collect()
}

#[test]
fn a_block_has_as_many_different_legal_turns_as_were_asked_for_and_plays_none() {
    let referee = Referee::connect6(19, "2017").with_setup(&spots("9,9 8,10 11,10")).unwrap();
    for (top, playouts) in [(1, 1), (3, 300)] {
        let script =
            format!("SETUP 9,9 8,10 11,10;BOARD;ANALYZE top={top} playouts={playouts};BOARD");
        let replies = replies("", &script);
        let (before, rest) = replies[1..].split_at(22);
        let (block, after) = rest.split_at(top + 2);
        assert_eq!((before, block[top + 1].as_str()), (after, "OK"));
        assert!(
            block[0].starts_with("SEARCH seconds=")
                && value(&block[0], "playouts") >= playouts.into()
        );
        let first_turns = block[1..=top].iter().map(|candidate| {
            after_line(&referee, candidate);
            let mut turn =
                spots(candidate.split(" line ").nth(1).unwrap().split(" / ").next().unwrap());
            turn.sort_unstable();
            turn
        });
        assert_eq!(first_turns.collect::<HashSet<_>>().len(), top, "{block:#?}");
    }
}

#[test]
fn a_proved_win_ends_an_endless_analysis_and_is_played_out_to_its_six() {
    let (black, white) = ("5,5 6,5 7,5 5,7 6,7 7,7", "0,0");
    let mut bot = Bot::start(&mut yukmok(""));
    assert_eq!(bot.ask(&format!("POSITION black {black} white {white} next black")), "OK");
    bot.send("ANALYZE top=1 time=none");
    let block = until_ok(&mut bot);
    assert!(
        block[1].starts_with("CANDIDATE chance=1.000 ")
            && block[1].contains(" forced=win turns=2 "),
        "{block:?}"
    );
    let position =
        Referee::connect6(19, "2017").with_position([&spots(black), &spots(white)], 0, 2);
    assert_eq!(after_line(&position.unwrap(), &block[1]).end(), Some(End::Won(0)));
}

#[test]
fn blocks_come_at_intervals_until_stop_and_a_late_stop_does_nothing() {
    let mut bot = Bot::start(&mut yukmok(""));
    assert_eq!(bot.ask("SETUP 9,9"), "OK");
    bot.send("ANALYZE top=2 time=none every=0.01");
    let mut playouts = Vec::new();
    while playouts.len() < 3 || playouts.last() == playouts.first() {
        playouts.push(value(&bot.receive(), "playouts"));
        assert!(bot.receive().starts_with("CANDIDATE ") && bot.receive().starts_with("CANDIDATE "));
    }
    assert!(playouts.is_sorted());
    bot.send("STOP");
    assert_eq!(until_ok(&mut bot).len() % 3, 0);
    bot.send("STOP\nANALYZE playouts=200");
    assert!(value(&until_ok(&mut bot)[0], "playouts") >= 200.0);
}

#[test]
fn stop_cuts_short_the_last_search_before_it_and_no_other() {
    let mut bot = Bot::start(&mut yukmok(FOR_EVER));
    bot.send("SETUP 9,9\nANALYZE top=1 playouts=500\nBEGIN\nINFO\nstop\nTURN 0,0 0,18\nSTOP");
    assert_eq!(bot.receive(), "OK");
    assert!(value(&until_ok(&mut bot)[0], "playouts") >= 500.0);
    assert_eq!(spots(&bot.receive()).len(), 2);
    assert!(bot.receive().starts_with("TeamName:"));
    assert_eq!(spots(&bot.receive()).len(), 2);
}

#[test]
fn no_search_is_out_of_the_reach_of_stop() {
    let endless = "ANALYZE top=1 time=none";
    let mut scripts = vec![include_str!("../fixtures/stop-hang.txt").to_owned()];
    scripts.push(format!("{endless};{endless};SETUP 9,9;BEGIN;STOP"));
    scripts.push(format!("SETUP 9,9;{endless};FROB;ANALYZE top=0;TURN 9,9;STOP"));
    scripts
        .push("SETUP 9,9;BEGIN;ANALYZE time=1e9;ANALYZE playouts=9999999999;STOP;STOP;STOP".into());
    scripts.push(format!("START tictactoe 15 k=5;{endless};START battleship;{endless};STOP"));
    let mut bot = Bot::start(&mut yukmok(FOR_EVER));
    for script in scripts {
        bot.send(&format!("{script};INFO").replace(';', "\n"));
        let replies = std::iter::repeat_with(|| bot.receive());
        let replies = replies.take_while(|line| !line.starts_with("TeamName:"));
        let blocks = replies.filter(|line| line.starts_with("SEARCH ")).count();
        assert_eq!(blocks, script.matches("ANALYZE").count() - script.matches("top=0").count());
    }
}

#[test]
fn quit_and_the_end_of_input_end_only_an_analysis_without_limit() {
    let script = "SETUP 9,9;ANALYZE top=1 time=none;ANALYZE top=1 time=none playouts=400;ANALYZE top=1 time=none";
    let ended = replies("", script);
    assert!(ended.len() == 10 && value(&ended[4], "playouts") >= 400.0, "{ended:?}");
    let mut bot = Bot::start(&mut yukmok(""));
    bot.send(&format!("{script};QUIT now").replace(';', "\n"));
    assert_eq!((exit_status(&mut bot.child), bot.receive()), (Some(0), "OK".to_owned()));
}

#[test]
fn more_lines_than_can_be_read_ahead_do_not_hang_behind_an_endless_analysis() {
    let replies =
        replies("", &format!("SETUP 9,9;ANALYZE top=1 time=none;{}", "INFO;".repeat(9000)));
    assert_eq!(replies.len(), 9004);
}

#[test]
fn what_an_analysis_learned_is_kept_for_the_next() {
    let replies =
        replies("", "SETUP 9,9 8,10 11,10;ANALYZE top=1 playouts=500;ANALYZE top=1 playouts=1");
    assert!(value(&replies[5], "visits") > 10.0, "{replies:?}");
}

#[test]
fn letters_change_the_spelling_of_cells_and_nothing_else() {
    let script = "TURN J10;TURN a1 s19;ANALYZE top=2;START battleship;PLACE;BEGIN;ANALYZE";
    let lettered = |line: &String| -> String {
        let cell = |piece: &str| {
            let word = piece.trim_end_matches([' ', '-']);
            let Some((x, y)) = word.split_once(',') else { return piece.to_owned() };
            let (x, y) = (x.parse::<u8>().unwrap(), y.parse::<u8>().unwrap());
            format!("{}{}{}", char::from(b'a' + x), y + 1, &piece[word.len()..])
        };
        line.split_inclusive([' ', '-']).map(cell).collect()
    };
    let [numbers, letters] = ["", "--notation letters"].map(|flags| -> Vec<String> {
        replies(flags, script).into_iter().filter(|line| !line.starts_with("SEARCH")).collect()
    });
    assert_eq!(numbers.iter().map(lettered).collect::<Vec<_>>(), letters);
}

#[test]
fn a_message_spells_a_cell_as_it_was_typed() {
    for (script, message) in [
        ("SETUP 9,9;TURN J10 0,0", "J10 is taken"),
        ("SETUP j10;TURN a1 9 , 9", "9,9 is taken"),
        ("SETUP 9,9;TURN a1j10", "j10 is taken"),
        ("BLOCK t20", "t20 is off the 19x19 board"),
        ("POSITION black=c3 white=c3 next=black", "c3 is taken"),
        ("START tictactoe;SETUP 1 6;TURN 6", "6 is taken"),
        ("START battleship;RESULT b2 miss;RESULT B2 hit", "B2 has its result already: miss"),
    ] {
        for flags in ["", "--notation letters"] {
            assert_eq!(replies(flags, script).pop().unwrap(), format!("ERROR {message}"));
        }
    }
    for script in ["name\nblack JJ\nwhite JJKK\n", "name?\nnew white\nmove JJ\nmove JJAA\n"] {
        let log = tempfile::NamedTempFile::new().unwrap();
        let stderr = run(yukmok("--log").arg(log.path()), script).stderr;
        let notes = stderr + &std::fs::read_to_string(log).unwrap();
        assert!(notes.contains("JJ is taken") || notes.contains("on JJ is dropped"), "{notes}");
    }
}
