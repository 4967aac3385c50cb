//! The host's side of each protocol. A driver translates, and leaves the judging to the referee.

mod botzone;
mod cloudict;
mod contest;
pub mod gtp;
mod sau;

use crate::bot::dialects::Protocol::{self, Botzone, BotzoneJson, Cloudict, Contest, Gtp, Sau};
use crate::bot::dialects::botzone::SIDE;
use crate::bot::dialects::letters::parse_move;
use crate::inarow::notation::cells_of;
use crate::inarow::rules::{Cell, Color, Game, Verdict};
use crate::tools::arena::process::seat::Seat;
use crate::tools::matches::log_format::Fault;

/// Tells the program of a new game, in which it has this colour. The game may already have blocks
/// and stones.
pub fn begin(seat: &mut Seat, game: &Game, color: Color) -> Result<(), Fault> {
    match seat.entrant.protocol {
        Contest => contest::begin(seat, game),
        Cloudict => cloudict::begin(seat),
        Sau => sau::begin(seat, color),
        Botzone | BotzoneJson => botzone::begin(seat),
        Gtp => gtp::begin(seat, game),
    }
}

/// Asks for a turn. The program has been told of the first `known` turns of the game. A turn of no
/// stones means that it resigns.
pub fn ask_turn(seat: &mut Seat, game: &Game, known: usize) -> Result<Vec<Cell>, Fault> {
    match seat.entrant.protocol {
        Contest => contest::ask_turn(seat, game, known),
        Cloudict => cloudict::ask_turn(seat, game),
        Sau => sau::ask_turn(seat, game),
        Botzone | BotzoneJson => botzone::ask_turn(seat, game),
        Gtp => gtp::ask_turn(seat, game, known),
    }
}

pub fn end(seat: &mut Seat) {
    match seat.entrant.protocol {
        Sau => sau::notify(seat, "end"),
        Botzone | BotzoneJson => seat.kill(),
        Contest | Cloudict | Gtp => {}
    }
}

/// Whether a program may play one stone where two are due, given whether that stone wins.
pub fn allows_one_stone(protocol: Protocol, wins: bool) -> bool {
    protocol == Sau || protocol != Contest && wins
}

/// The side of the board, if the protocol takes one for granted.
pub fn board_side(protocol: Protocol) -> Option<usize> {
    match protocol {
        Cloudict | Sau => Some(Cell::MAX_SIDE),
        Botzone | BotzoneJson => Some(SIDE),
        Contest | Gtp => None,
    }
}

/// Whether these stones are a single one, and it wins.
pub fn wins_alone(game: &Game, stones: &[Cell]) -> bool {
    matches!(*stones, [cell] if game.board().empty().contains(cell))
        && game.judge(stones) == Some(Verdict::Win)
}

/// Reads a move as Cloudict and the SAU platform write it: two letters a cell.
fn read_letters(reply: &str, game: &Game) -> Result<Vec<Cell>, Fault> {
    let cells = parse_move(&reply.to_ascii_lowercase())
        .and_then(|points| cells_of(&points, game.variant()));
    cells.map_err(|_| Fault::unexpected(reply, "a move in the letters A to S"))
}
