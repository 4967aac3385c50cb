//! The controller's side of the Go Text Protocol, which has a command for each stone.
//!
//! Only `genmove` is on the clock. A limit on a turn is told as a byo-yomi period for the turn's
//! stones, and a clock for the whole game as main time.

use super::wins_alone;
use crate::bot::dialects::gtp::{format_vertex, parse_vertex};
use crate::inarow::rules::{Cell, Color, Game};
use crate::tools::arena::process::seat::Seat;
use crate::tools::matches::log_format::{Fault, FaultKind, printable};

pub fn begin(seat: &mut Seat, game: &Game) -> Result<(), Fault> {
    if !seat.has_spoken() {
        send_init(seat)?;
    }
    command(seat, &format!("boardsize {}", game.variant().width()))?;
    command(seat, "clear_board")?;
    set_clock(seat)?;
    tell_turns(seat, game, 0)
}

pub fn ask_turn(seat: &mut Seat, game: &Game, known: usize) -> Result<Vec<Cell>, Fault> {
    let (color, due) = (letter(game.mover()), game.stones_left());
    tell_turns(seat, game, known)?;
    // Black's first stone used half a period. A new one keeps periods and turns in step.
    if seat.notes.has_gtp_clock && known == 1 && game.mover() == Color::Black {
        set_clock(seat)?;
    }
    let (left, stones) = match seat.entrant.time {
        Some(_) => (seat.turn_limit(), due),
        None => (seat.time_left(), 0),
    };
    if let Some(left) = left.filter(|_| seat.notes.has_gtp_clock) {
        accepts(seat, &format!("time_left {color} {} {stones}", left.0.floor()))?;
    }
    seat.on_clock(1, |seat| {
        let mut stones = Vec::new();
        while stones.len() < due && !wins_alone(game, &stones) {
            let reply = command(seat, &format!("genmove {color}"))?;
            if reply.eq_ignore_ascii_case("resign") {
                return Ok(Vec::new());
            }
            let point = parse_vertex(&reply, game.variant().width());
            let cell = point.and_then(|point| point.on(game.variant()));
            stones.push(cell.map_err(|_| Fault::unexpected(&reply, "a point of the board"))?);
        }
        Ok(stones)
    })
}

/// Sends the lines of `--init`. Each gets a response, unless it is empty or a comment.
fn send_init(seat: &mut Seat) -> Result<(), Fault> {
    let lines = seat.entrant.init.iter().flat_map(|text| text.lines());
    let requests = lines.filter(|line| !line.trim().is_empty() && !line.trim().starts_with('#'));
    for (index, request) in requests.enumerate() {
        if index == 0 {
            // A program that speaks several protocols tells them apart by its first line.
            accepts(seat, "protocol_version")?;
        }
        if let Err(fault) = command(seat, request) {
            seat.notes.cannot_play = Some(format!("it fails at --init ({})", fault.cause));
            return Err(fault);
        }
        skip_rest(seat)?;
    }
    Ok(())
}

fn set_clock(seat: &mut Seat) -> Result<(), Fault> {
    let request = match (seat.entrant.time.and(seat.turn_limit()), seat.time_left()) {
        (Some(period), _) => format!("time_settings 0 {} 2", period.0.max(1.0)),
        (None, Some(main)) => format!("time_settings {} 0 0", main.0.floor()),
        (None, None) => return Ok(()),
    };
    seat.notes.has_gtp_clock = accepts(seat, &request)?;
    Ok(())
}

fn tell_turns(seat: &mut Seat, game: &Game, known: usize) -> Result<(), Fault> {
    for (number, turn) in game.turns().iter().enumerate().skip(known) {
        for &cell in turn.iter() {
            let vertex = format_vertex(cell, game.variant().width());
            command(seat, &format!("play {} {vertex}", letter(game.mover_of(number))))?;
        }
    }
    Ok(())
}

/// The first line of the response to a request that must succeed.
fn command(seat: &mut Seat, request: &str) -> Result<String, Fault> {
    let reply = seat.ask(request, first_line)?;
    let text = reply.strip_prefix('=').ok_or_else(|| {
        Fault::new(FaultKind::Refusal, format!("answered \"{}\" to {request}", printable(&reply)))
    })?;
    Ok(text.trim().to_owned())
}

/// Sends a request that an engine may refuse.
pub fn accepts(seat: &mut Seat, request: &str) -> Result<bool, Fault> {
    let is_accepted = seat.ask(request, first_line)?.starts_with('=');
    if is_accepted { Ok(true) } else { skip_rest(seat).map(|()| false) }
}

fn first_line(line: &str) -> Option<&str> {
    Some(line.trim_start()).filter(|line| line.starts_with(['=', '?']))
}

/// Reads to the empty line that ends a response, whose other lines may look like a first one.
fn skip_rest(seat: &mut Seat) -> Result<(), Fault> {
    seat.listen("ending its response", |line| line.is_empty().then_some(line)).map(drop)
}

fn letter(color: Color) -> char {
    color.letter().to_ascii_lowercase()
}
