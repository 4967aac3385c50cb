//! The controller's side of the Go Text Protocol, which has a command for each stone.

use crate::bot::dialects::gtp::{format_vertex, parse_vertex};
use crate::inarow::rules::{Cell, Color, Game, Verdict};
use crate::tools::arena::inarow::driver::{Driver, FixedGame};
use crate::tools::arena::seat::Seat;
use crate::tools::matches::log_format::{Fault, FaultKind, printable};

pub struct Gtp;

impl Driver for Gtp {
    fn begin(&self, seat: &mut Seat, game: &Game, _: Color) -> Result<(), Fault> {
        command(seat, &format!("boardsize {}", game.variant().width()))?;
        command(seat, "clear_board")?;
        if let Some(limit) = seat.entrant.time {
            // Each period of two stones has a turn's time. An engine need not know this command.
            seat.ask(&format!("time_settings 0 {limit} 2"), response)?;
        }
        tell_turns(seat, game, 0)
    }

    fn ask_turn(&self, seat: &mut Seat, game: &Game, known: usize) -> Result<Vec<Cell>, Fault> {
        let request = format!("genmove {}", letter(game.mover()));
        seat.on_clock(1, |seat| {
            tell_turns(seat, game, known)?;
            let mut stones = Vec::new();
            while stones.len() < game.stones_left() {
                let reply = command(seat, &request)?;
                if reply.eq_ignore_ascii_case("resign") {
                    return Ok(Vec::new());
                }
                let point = parse_vertex(&reply, game.variant().width());
                let cell = point.and_then(|point| point.on(game.variant()));
                stones.push(cell.map_err(|_| Fault::unexpected(&reply, "a point of the board"))?);
                if let [cell] = stones[..]
                    && game.board().empty().contains(cell)
                    && game.judge(&stones) == Some(Verdict::Win)
                {
                    break;
                }
            }
            Ok(stones)
        })
    }

    fn can_tell_one_stone(&self) -> bool {
        false
    }

    fn fixed_game(&self) -> Option<FixedGame> {
        Some(FixedGame { side: None, has_openings: true })
    }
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

/// The text of the response to a command that must succeed.
fn command(seat: &mut Seat, request: &str) -> Result<String, Fault> {
    let reply = seat.ask(request, response)?;
    let text = reply.strip_prefix('=').ok_or_else(|| {
        Fault::new(FaultKind::Refusal, format!("answered \"{}\" to {request}", printable(&reply)))
    })?;
    Ok(text.trim().to_owned())
}

/// The first line of a response tells success from failure. Its other lines are passed over.
fn response(line: &str) -> Option<&str> {
    line.starts_with(['=', '?']).then_some(line)
}

fn letter(color: Color) -> char {
    ['b', 'w'][color.index()]
}
