//! The cases. A bot that knows only what its host really sends can pass them all.

use super::trial::{CaseResult, Finding, Trial};
use crate::bot::dialects::Protocol::{self, Botzone, BotzoneJson, Cloudict, Contest, Gtp, Sau};
use crate::inarow::notation::format_cells;
use crate::inarow::rules::{Cell, CellSet, Color, Outcome};
use crate::tools::arena::games::contest::{any_line, command};
use crate::tools::arena::games::inarow::drivers::gtp::accepts;
use crate::tools::matches::log_format::Fault;

pub struct Case {
    pub name: &'static str,
    pub protocols: &'static [Protocol],
    /// What a sound bot does.
    pub demand: &'static str,
    /// The seconds a turn, where time is the point of the case.
    pub limit: Option<f64>,
    pub run: fn(&mut Trial) -> CaseResult,
}

const fn case(
    name: &'static str,
    protocols: &'static [Protocol],
    demand: &'static str,
    run: fn(&mut Trial) -> CaseResult,
) -> Case {
    Case { name, protocols, demand, limit: None, run }
}

const fn timed(limit: f64, case: Case) -> Case {
    Case { limit: Some(limit), ..case }
}

const ALL: &[Protocol] = &[Contest, Cloudict, Sau, Botzone, BotzoneJson, Gtp];
const GREETED: &[Protocol] = &[Contest, Cloudict, Sau, Gtp];
const CLOCKED: &[Protocol] = &[Contest, Botzone, BotzoneJson, Gtp];
const WITH_OPENINGS: &[Protocol] = &[Contest, Cloudict, Botzone, BotzoneJson, Gtp];

/// If the first case of a protocol fails, the others are not tried.
pub const CASES: [Case; 19] = [
    case("start", GREETED, "the start of a game is answered, with nothing before it", start),
    case("info", &[Contest], "INFO is answered with TeamName:...,Department:...", info),
    case("info", &[Gtp], "protocol_version, name, version and list_commands succeed", gtp_info),
    case("as black", ALL, "the first turn has one stone, and the next has two", as_black),
    case("as white", ALL, "the first stone is answered with two, in a corner too", as_white),
    case("blocked centre", &[Contest], "no stone goes on a block", blocked_centre),
    case("second game", ALL, "a new game clears the board", second_game),
    case("forced block", ALL, "four in a row are stopped", forced_block),
    case("win in one", ALL, "a six is completed, and the spare stone spoils nothing", win_in_one),
    case("two cells left", &[Contest], "the last two cells are found", |it| last_cells(it, 2)),
    case("one cell left", &[Contest], "the last cell is played alone", |it| last_cells(it, 1)),
    timed(1.0, case("short limit", CLOCKED, "a limit of one second is kept", as_white)),
    timed(0.2, case("decimal limit", &[Contest], "LimitTime 0.2 is kept", as_white)),
    timed(7.0, case("whole seconds", &[Contest], "LimitTime 0.9 is not read as 0", whole_seconds)),
    case("setup", WITH_OPENINGS, "after an opening, the side to move is played", setup),
    case("unknown command", &[Contest], "an unknown command gets no reply", unknown_command),
    case("unknown command", &[Gtp], "an unknown command is refused with ?", gtp_unknown_command),
    case("spelling", &[Contest], "lower case and CRLF are understood", spelling),
    case("quit", &[Contest, Sau, Gtp], "the program ends within a second when told to", quit),
];

fn cells<const N: usize>(points: [(usize, usize); N]) -> [Cell; N] {
    points.map(|(x, y)| Cell::new(x, y))
}

fn passed_if(is_right: bool, cause: &str) -> CaseResult {
    if is_right { Ok(()) } else { Err(Finding::Wrong(cause.to_owned())) }
}

fn start(trial: &mut Trial) -> CaseResult {
    trial.start(Color::Black, &[], &[])
}

fn info(trial: &mut Trial) -> CaseResult {
    start(trial)?;
    let reply = trial.seat.ask("INFO", any_line)?;
    match reply.starts_with("TeamName:") && reply.contains("Department:") {
        true => Ok(()),
        false => Err(Fault::unexpected(&reply, "a team and a department").into()),
    }
}

fn gtp_info(trial: &mut Trial) -> CaseResult {
    for request in ["protocol_version", "name", "version", "list_commands"] {
        passed_if(accepts(&mut trial.seat, request)?, &format!("it refused {request}"))?;
    }
    Ok(())
}

fn as_black(trial: &mut Trial) -> CaseResult {
    trial.start_as_black(&[])?;
    trial.idle_turn()
}

fn as_white(trial: &mut Trial) -> CaseResult {
    trial.start_as_white(&[], trial.game.variant().centre())?;
    trial.start_as_white(&[], Cell::new(0, 0))?;
    trial.idle_turn()
}

fn blocked_centre(trial: &mut Trial) -> CaseResult {
    trial.start_as_black(&cells([(9, 9), (8, 9), (10, 9), (9, 8), (9, 10), (10, 10)]))?;
    trial.idle_turn()
}

/// A bot must forget stones and blocks between games. So in the second game the arena plays on the
/// cells that held them in the first. In the third, only the first game's blocked cells are free.
fn second_game(trial: &mut Trial) -> CaseResult {
    let has_blocks = trial.seat.entrant.protocol == Contest;
    let blocks = cells([(3, 4), (15, 12), (6, 14), (12, 2)]);
    trial.start_as_black(if has_blocks { &blocks } else { &[] })?;
    trial.start_as_white(&[], trial.game.turns()[0][0])?;
    if has_blocks {
        let free = trial.game.board().empty() & CellSet::from_iter(blocks);
        trial.turn(&free.into_iter().take(2).collect::<Vec<_>>())?;
        let others = trial.game.variant().cells() - CellSet::from_iter(blocks);
        trial.start_as_white(&Vec::from_iter(others), blocks[0])?;
    }
    Ok(())
}

/// The arena plays the corners of a square. They pair up on more lines than a bot can block, so one
/// pair can become a four. A bot that wins before then gets another try.
fn forced_block(trial: &mut Trial) -> CaseResult {
    let far = trial.game.variant().width() - 6;
    for (x, y) in [(1, 1), (far, far), (1, far)] {
        trial.start_as_black(&[])?;
        let square = cells([(x, y), (x + 3, y), (x, y + 3), (x + 3, y + 3)]);
        for side in square.chunks(2) {
            if trial.turn_that_makes_four().is_none() {
                trial.turn(side)?;
            }
        }
        let Some(threat) = trial.turn_that_makes_four() else { continue };
        trial.turn(&threat)?;
        if trial.game.outcome().is_none() {
            let Some(six) = trial.winning_turn() else { return Ok(()) };
            let (played, six) = (trial.take_back(), format_cells(six));
            return Err(Finding::Wrong(format!("{played}, and {six} then wins against it")));
        }
    }
    Err(Finding::NotReached)
}

/// The arena plays idle turns until the bot has a six to complete.
fn win_in_one(trial: &mut Trial) -> CaseResult {
    trial.start_as_black(&[])?;
    for _ in 0..10 {
        trial.idle_turn()?;
        if trial.game.outcome() == Some(Outcome::Won(Color::Black)) {
            return Ok(());
        }
        let (after, played) = (trial.game.clone(), trial.take_back());
        match trial.winning_turn() {
            Some(six) => {
                return Err(Finding::Wrong(format!("{played}; {} wins", format_cells(six))));
            }
            None if after.outcome().is_some() => return Err(Finding::Wrong(played)),
            None => trial.game = after,
        }
    }
    Err(Finding::NotReached)
}

/// A bot that thinks for much of one second, and for no time in 0.9, has dropped the fraction.
fn whole_seconds(trial: &mut Trial) -> CaseResult {
    let longest_turn = |limit: &str| -> Result<u64, Finding> {
        start(trial)?;
        trial.seat.tell(&format!("LimitTime {limit}"));
        trial.turn(&[Cell::new(9, 9)])?;
        trial.idle_turn()?;
        Ok(trial.seat.take_turn_micros().into_iter().max().unwrap_or_default())
    };
    // The first game takes whatever warming up the bot needs. Faults belong to other cases.
    let times: Result<Vec<_>, _> = ["0.9", "1", "0.9"].into_iter().map(longest_turn).collect();
    let Ok(&[_, whole, fraction]) = times.as_deref() else {
        return Err(Finding::NotReached);
    };
    let note = "it seems to read LimitTime as a whole number, as the contest's skeleton does; play \
                it with --whole-seconds";
    if whole > 200_000 && fraction < whole / 4 { Err(Finding::Note(note)) } else { Ok(()) }
}

/// Each colour has four in a row, so a bot that mistakes its colour completes the wrong line.
fn setup(trial: &mut Trial) -> CaseResult {
    if trial.seat.entrant.protocol == Contest {
        start(trial)?;
        // The answer to INFO ends the wait for a bot that passes over SETUP in silence.
        let answer = trial.seat.ask("SETUP 9,9\nINFO", any_line);
        if !answer.is_ok_and(|answer| answer.eq_ignore_ascii_case("OK")) {
            return Err(Finding::Note("it does not know SETUP, which only --openings needs"));
        }
        trial.seat.relaunch()?;
    }
    let edge = trial.game.variant().width() - 1;
    let fours = cells([(0, 9), (1, 9), (0, 3), (1, 3), (2, 9), (3, 9), (2, 3), (3, 3)]);
    let [first, idle @ ..] = cells([(edge, edge), (edge, 0), (edge - 2, 0)]);
    let stones = [&[first][..], &fours, &idle].concat();
    for (count, color, other_row) in [(9, Color::White, 3), (11, Color::Black, 9)] {
        trial.start(color, &[], &stones[..count])?;
        trial.ask(trial.game.turns().len())?;
        let is_taken = |x| !trial.game.board().empty().contains(Cell::new(x, other_row));
        if is_taken(4) && is_taken(5) {
            let played = trial.take_back();
            let cause =
                format!("{played}, the six of {}; after {count} stones it is {color}", !color);
            return Err(Finding::Wrong(cause));
        }
    }
    Ok(())
}

fn last_cells(trial: &mut Trial, count: usize) -> CaseResult {
    let free = &cells([(9, 9), (0, 18), (18, 0)])[..=count];
    let blocks = trial.game.variant().cells() - free.iter().copied().collect();
    trial.start_as_white(&Vec::from_iter(blocks), free[0])
}

fn unknown_command(trial: &mut Trial) -> CaseResult {
    start(trial)?;
    trial.seat.tell("WEATHER fine");
    trial.ask(0)
}

fn gtp_unknown_command(trial: &mut Trial) -> CaseResult {
    start(trial)?;
    passed_if(!accepts(&mut trial.seat, "weather fine")?, "it accepted `weather fine`")
}

fn spelling(trial: &mut Trial) -> CaseResult {
    command(&mut trial.seat, "start\r")?;
    Ok(command(&mut trial.seat, "block 4,4\r")?)
}

fn quit(trial: &mut Trial) -> CaseResult {
    start(trial)?;
    passed_if(trial.seat.quit(), "it was still running")
}
