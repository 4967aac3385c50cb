//! The cases. A bot that knows only the contest's own commands can pass them all.

use std::time::Duration;

use super::trial::{Finding, Trial};
use crate::inarow::notation::format_cells;
use crate::inarow::rules::{Cell, CellSet, Color, Outcome};
use crate::tools::arena::games::contest::{any_line, command};
use crate::tools::matches::log_format::Fault;

type Checked = Result<Finding, Fault>;

pub struct Case {
    pub name: &'static str,
    /// What a sound bot does.
    pub demand: &'static str,
    /// The seconds a turn, where time is the point of the case.
    pub limit: Option<f64>,
    pub run: fn(&mut Trial) -> Checked,
}

const fn case(name: &'static str, demand: &'static str, run: fn(&mut Trial) -> Checked) -> Case {
    Case { name, demand, limit: None, run }
}

/// The rest are tried only if the first passes.
pub const CASES: [Case; 17] = [
    case("start", "START is answered with OK, with nothing before it", start),
    case("info", "INFO is answered with TeamName:...,Department:...", info),
    case("as black", "BEGIN is answered with one stone, and TURN with two", as_black),
    case("as white", "a TURN of one stone is answered with two, in a corner too", as_white),
    case("blocked centre", "no stone goes on a block", blocked_centre),
    case("second game", "START clears the stones and the blocks", second_game),
    case("forced block", "four in a row are stopped", forced_block),
    case("win in one", "a six is completed, and the spare stone spoils nothing", win_in_one),
    case("two cells left", "the last two cells are found", |trial| last_cells(trial, 2)),
    case("one cell left", "the last cell is played alone", |trial| last_cells(trial, 1)),
    Case { limit: Some(1.0), ..case("short limit", "LimitTime 1 is kept", as_white) },
    Case { limit: Some(0.2), ..case("decimal limit", "LimitTime 0.2 is kept", as_white) },
    Case {
        limit: Some(7.0),
        ..case("whole seconds", "LimitTime 0.9 is not read as 0", whole_seconds)
    },
    case("setup", "after SETUP, BEGIN asks for a turn of the side to move", setup),
    case("unknown command", "an unknown command gets no reply", unknown_command),
    case("spelling", "lower case and CRLF are understood", spelling),
    case("quit", "QUIT ends the program within a second", quit),
];

const CENTRE: Cell = Cell::new(9, 9);

fn start(trial: &mut Trial) -> Checked {
    trial.start([])?;
    Ok(Finding::Passed)
}

fn info(trial: &mut Trial) -> Checked {
    trial.start([])?;
    let reply = trial.seat.ask("INFO", any_line)?;
    match reply.starts_with("TeamName:") && reply.contains("Department:") {
        true => Ok(Finding::Passed),
        false => Err(Fault::unexpected(&reply, "a team and a department")),
    }
}

fn as_black(trial: &mut Trial) -> Checked {
    trial.start([])?;
    trial.begin()?;
    trial.idle_turn()?;
    Ok(Finding::Passed)
}

fn as_white(trial: &mut Trial) -> Checked {
    for first in [CENTRE, Cell::new(0, 0)] {
        trial.start([])?;
        trial.turn(&[first])?;
    }
    trial.idle_turn()?;
    Ok(Finding::Passed)
}

fn blocked_centre(trial: &mut Trial) -> Checked {
    trial.start(
        [(9, 9), (8, 9), (10, 9), (9, 8), (9, 10), (10, 10)].map(|(x, y)| Cell::new(x, y)),
    )?;
    trial.begin()?;
    trial.idle_turn()?;
    Ok(Finding::Passed)
}

/// In the second game we play where the first had a block and the bot's stone. In the third, the
/// first game's blocks are the only cells that the bot can play.
fn second_game(trial: &mut Trial) -> Checked {
    let blocks = [Cell::new(3, 4), Cell::new(15, 12), Cell::new(6, 14), Cell::new(12, 2)];
    trial.start(blocks)?;
    trial.begin()?;
    let own_stone = trial.game.turns()[0][0];
    trial.start([])?;
    trial.turn(&[own_stone])?;
    let free = trial.game.board().empty() & CellSet::from_iter(blocks);
    trial.turn(&free.into_iter().take(2).collect::<Vec<_>>())?;
    trial.start(trial.game.variant().cells() - CellSet::from_iter(blocks))?;
    trial.turn(&blocks[..1])?;
    Ok(Finding::Passed)
}

/// Lays stones on the corners of a square, which puts two of them on more lines than a bot can
/// spoil, and makes a four on one of those. A bot that wins meanwhile gets another try.
fn forced_block(trial: &mut Trial) -> Checked {
    for (x, y) in [(1, 1), (13, 13), (1, 13)] {
        trial.start([])?;
        trial.begin()?;
        let square = [(x, y), (x + 3, y), (x, y + 3), (x + 3, y + 3)].map(|(x, y)| Cell::new(x, y));
        for side in square.chunks(2) {
            if trial.turn_that_makes_four().is_none() {
                trial.turn(side)?;
            }
        }
        let Some(threat) = trial.turn_that_makes_four() else { continue };
        trial.turn(&threat)?;
        if trial.game.outcome().is_none() {
            let Some(six) = trial.winning_turn() else { return Ok(Finding::Passed) };
            let (played, six) = (trial.take_back(), format_cells(&six));
            return Ok(Finding::Wrong(format!("{played}, and {six} then wins against it")));
        }
    }
    Ok(Finding::NotReached)
}

/// Stands by until the bot has a six to complete.
fn win_in_one(trial: &mut Trial) -> Checked {
    trial.start([])?;
    trial.begin()?;
    for _ in 0..10 {
        trial.idle_turn()?;
        if trial.game.outcome() == Some(Outcome::Won(Color::Black)) {
            return Ok(Finding::Passed);
        }
        let (after, played) = (trial.game.clone(), trial.take_back());
        match trial.winning_turn() {
            Some(six) => {
                return Ok(Finding::Wrong(format!("{played}; {} wins", format_cells(&six))));
            }
            None if after.outcome().is_some() => return Ok(Finding::Wrong(played)),
            None => trial.game = after,
        }
    }
    Ok(Finding::NotReached)
}

/// A bot that thinks for much of one second, and for no time in 0.9, has dropped the fraction.
fn whole_seconds(trial: &mut Trial) -> Checked {
    let longest_turn = |limit: &str| -> Result<Duration, Fault> {
        trial.start([])?;
        trial.seat.tell(&format!("LimitTime {limit}"));
        trial.turn(&[CENTRE])?;
        trial.idle_turn()?;
        Ok(trial.seat.take_turn_times().into_iter().max().unwrap_or_default())
    };
    // The first game takes whatever warming up the bot needs. Faults belong to other cases.
    let times: Result<Vec<_>, _> = ["0.9", "1", "0.9"].into_iter().map(longest_turn).collect();
    let Ok(&[_, whole, fraction]) = times.as_deref() else {
        return Ok(Finding::NotReached);
    };
    Ok(match whole > Duration::from_millis(200) && fraction < whole / 4 {
        true => Finding::Note(
            "it seems to read LimitTime as a whole number, as the contest's skeleton does; play it \
             with --whole-seconds",
        ),
        false => Finding::Passed,
    })
}

/// Both colours have four in a row, so a bot that takes itself for the other goes for that line.
fn setup(trial: &mut Trial) -> Checked {
    trial.start([])?;
    // The answer to INFO ends the wait for a bot that passes over SETUP in silence.
    let answer = trial.seat.ask("SETUP 9,9\nINFO", any_line);
    if !answer.is_ok_and(|answer| answer.eq_ignore_ascii_case("OK")) {
        return Ok(Finding::Note("it does not know SETUP, which only --openings needs"));
    }
    trial.seat.relaunch()?;
    let turns = [
        (18, 18),
        (0, 9),
        (1, 9),
        (0, 3),
        (1, 3),
        (2, 9),
        (3, 9),
        (2, 3),
        (3, 3),
        (18, 0),
        (16, 0),
    ];
    let stones = turns.map(|(x, y)| Cell::new(x, y));
    for (count, color, other_row) in [(9, Color::White, 3), (11, Color::Black, 9)] {
        trial.start_from(&[], &stones[..count])?;
        trial.begin()?;
        let is_taken = |x| !trial.game.board().empty().contains(Cell::new(x, other_row));
        if is_taken(4) && is_taken(5) {
            let played = trial.take_back();
            let cause =
                format!("{played}, the six of {}; after {count} stones it is {color}", !color);
            return Ok(Finding::Wrong(cause));
        }
    }
    Ok(Finding::Passed)
}

fn last_cells(trial: &mut Trial, count: usize) -> Checked {
    let free = &[CENTRE, Cell::new(0, 18), Cell::new(18, 0)][..=count];
    trial.start(trial.game.variant().cells() - free.iter().copied().collect())?;
    trial.turn(&[CENTRE])?;
    Ok(Finding::Passed)
}

fn unknown_command(trial: &mut Trial) -> Checked {
    trial.start([])?;
    trial.seat.tell("WEATHER fine");
    trial.begin()?;
    Ok(Finding::Passed)
}

fn spelling(trial: &mut Trial) -> Checked {
    command(trial.seat, "start\r")?;
    command(trial.seat, "block 4,4\r")?;
    Ok(Finding::Passed)
}

fn quit(trial: &mut Trial) -> Checked {
    trial.start([])?;
    Ok(if trial.seat.quit() {
        Finding::Passed
    } else {
        Finding::Wrong("it was still running".into())
    })
}
