//! `--ponder`, seen in the processor time that the bot takes while it waits.

use std::time::Duration;
use std::{fs, thread};

use crate::common::{Bot, exit_status, spots, yukmok};

/// In hundredths of a second.
fn processor_time(bot: &Bot) -> u64 {
    let stat = fs::read_to_string(format!("/proc/{}/stat", bot.child.id())).unwrap();
    stat.rsplit(") ").next().unwrap().split(' ').nth(11).unwrap().parse().unwrap()
}

/// Waits until the bot has thought for a tenth of a second, or has been seen to sleep throughout.
fn thinks(bot: &Bot) -> bool {
    let (start, mut naps) = (processor_time(bot), 0);
    while processor_time(bot) < start + 10 && naps < 50 {
        thread::sleep(Duration::from_millis(5));
        let stat = fs::read_to_string(format!("/proc/{}/stat", bot.child.id())).unwrap();
        naps = if stat.contains(") S ") { naps + 1 } else { 0 };
    }
    naps < 50
}

#[test]
fn in_every_dialect_it_thinks_after_its_turn_and_answers_the_next_line() {
    for (flags, first, lines, next, reply) in [
        ("", "TURN 9,9", 1, "LimitTime 5\nTURN 0,0 0,18", ","),
        ("", "START tictactoe 15 k=5\nTURN 7,7", 2, "TURN 0,0", ","),
        ("", "name\nblack JJJJ\nnext", 2, "move AAAS", "move "),
        ("", "name?\nnew white\nmove JJ@@", 2, "move AAAS", "move "),
        ("--keep-running", "1\n7 7 -1 -1", 2, "0 0 0 14", " "),
        ("--protocol gtp", "genmove b\nplay w A1", 4, "play w A19", "="),
    ] {
        let mut bot = Bot::start(&mut yukmok(&format!("--ponder {flags}")));
        bot.send(first);
        (0..lines).for_each(|_| drop(bot.receive()));
        assert!(thinks(&bot), "{first}");
        assert!(bot.ask(next).contains(reply), "{first}");
    }
}

#[test]
fn it_rests_unless_asked_and_unless_the_opponent_is_to_move() {
    for (flags, script) in [
        ("", "TURN 9,9"),
        ("--ponder", "SETUP 9,9"),
        ("--ponder", "TURN 9,9;UNDO"),
        ("--ponder", "POSITION black a1 a2 a3 a4 a5 next black;BEGIN"),
        ("--ponder --level 3", "TURN 9,9"),
    ] {
        let mut bot = Bot::start(&mut yukmok(flags));
        script.split(';').for_each(|line| drop(bot.ask(line)));
        assert!(!thinks(&bot), "{flags} {script}");
    }
}

#[test]
fn what_it_found_is_kept_and_quit_ends_it() {
    let visits_after_waiting = |flags| {
        let mut bot = Bot::start(&mut yukmok(flags));
        assert_eq!(spots(&bot.ask("TURN 9,9")).len(), 2);
        while thinks(&bot) && processor_time(&bot) < 100 {}
        bot.send("ANALYZE top=1 playouts=1\nQUIT");
        let best = [bot.receive(), bot.receive()][1].clone();
        assert_eq!(exit_status(&mut bot.child), Some(0));
        best.split("visits=").nth(1).unwrap().split(' ').next().unwrap().parse::<u32>().unwrap()
    };
    assert!(
        visits_after_waiting("--ponder --playouts 5") > visits_after_waiting("--playouts 5") + 5
    );
}
