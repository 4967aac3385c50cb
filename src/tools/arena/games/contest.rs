//! The judge's side of the contest's protocol, as far as all three games share it.

use crate::inarow::notation::{Point, parse_points};
use crate::tools::arena::process::seat::Seat;
use crate::tools::matches::log_format::{Fault, Seconds};

/// The judge takes any line that is not empty as the answer.
pub fn any_line(line: &str) -> Option<&str> {
    Some(line.trim()).filter(|line| !line.is_empty())
}

/// Sends a request that must be answered with `OK`.
pub fn command(seat: &mut Seat, request: &str) -> Result<(), Fault> {
    match seat.ask(request, any_line)? {
        reply if reply.eq_ignore_ascii_case("OK") => Ok(()),
        reply => Err(Fault::unexpected(&reply, "OK")),
    }
}

/// Sends `START` with these words, and then a limit that holds for the whole game.
pub fn start(seat: &mut Seat, game: &str) -> Result<(), Fault> {
    command(seat, &format!("START {game}"))?;
    // The contest's skeleton has no time at all until it is told a limit.
    let unlimited = Seconds(seat.timeouts.hang_time.0.floor().max(1.0));
    let limit = seat.entrant.time.or(seat.entrant.whole_seconds.then_some(unlimited));
    if let Some(limit) = limit.filter(|_| seat.entrant.game_time.is_none()) {
        seat.tell(&format!("LimitTime {limit}"));
    }
    Ok(())
}

/// Asks for a turn or a shot. Under a game clock, the time that is left goes first.
pub fn ask_turn(seat: &mut Seat, request: &str) -> Result<String, Fault> {
    if let Some((left, limit)) = seat.time_left().zip(seat.turn_limit()) {
        seat.tell(&format!("LimitTime {limit}"));
        if seat.entrant.time.is_none() {
            seat.tell(&format!("GAMETIME {left}"));
        }
    }
    seat.ask_turn(request, any_line)
}

/// A bot accepts many spellings of a cell, but may reply only with `x,y`.
pub fn parse_reply(reply: &str) -> Option<Vec<Point>> {
    let is_plain =
        reply.contains(',') && reply.chars().all(|sign| "0123456789+, \t".contains(sign));
    let are_pairs = |points: &Vec<Point>| points.iter().all(|it| matches!(it, Point::At { .. }));
    parse_points(reply).ok().filter(|points| is_plain && are_pairs(points))
}
