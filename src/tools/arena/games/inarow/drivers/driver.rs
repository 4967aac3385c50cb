//! What the host's side of a protocol must provide, and what several of them share.

use crate::bot::dialects::letters::parse_move;
use crate::inarow::notation::cells_of;
use crate::inarow::rules::{Cell, Color, Game, Verdict};
use crate::tools::arena::process::seat::Seat;
use crate::tools::matches::log_format::Fault;

/// How the referee talks to a program. A driver translates, and leaves the judging to the referee.
pub trait Driver {
    /// Tells the program of a new game, in which it has this colour. The game may already have
    /// blocks and stones.
    fn begin(&self, seat: &mut Seat, game: &Game, color: Color) -> Result<(), Fault>;

    /// Asks for a turn. The program has been told of the first `known` turns of the game. A turn
    /// of no stones means that it resigns.
    fn ask_turn(&self, seat: &mut Seat, game: &Game, known: usize) -> Result<Vec<Cell>, Fault>;

    /// Whether a program may play one stone where two are due, given whether that stone wins.
    fn allows_one_stone(&self, wins: bool) -> bool {
        wins
    }

    fn end(&self, _seat: &mut Seat) {}

    /// The side of the board, if the protocol takes one for granted.
    fn board_side(&self) -> Option<usize> {
        None
    }
}

/// Whether these stones are a single one, and it wins.
pub fn wins_alone(game: &Game, stones: &[Cell]) -> bool {
    matches!(*stones, [cell] if game.board().empty().contains(cell))
        && game.judge(stones) == Some(Verdict::Win)
}

/// Reads a move as Cloudict and the SAU platform write it: two letters a cell.
pub fn read_letters(reply: &str, game: &Game) -> Result<Vec<Cell>, Fault> {
    let cells = parse_move(&reply.to_ascii_lowercase())
        .and_then(|points| cells_of(&points, game.variant()));
    cells.map_err(|_| Fault::unexpected(reply, "a move in the letters A to S"))
}
