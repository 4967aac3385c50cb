//! What the host's side of a protocol must provide.

use crate::inarow::rules::{Cell, Color, Game, Verdict};
use crate::tools::arena::process::seat::Seat;
use crate::tools::matches::log_format::Fault;

/// How the referee talks to a program. Each protocol only translates.
pub trait Driver {
    /// Tells the program of a new game, in which it has this colour. It may begin with blocks and stones.
    fn begin(&self, seat: &mut Seat, game: &Game, color: Color) -> Result<(), Fault>;

    /// Asks for a turn; no stones at all mean that the program resigns. It has been told of the
    /// first `known` turns of the game.
    fn ask_turn(&self, seat: &mut Seat, game: &Game, known: usize) -> Result<Vec<Cell>, Fault>;

    /// Whether one stone may stand for a turn of two, given whether it wins.
    fn allows_one_stone(&self, wins: bool) -> bool {
        wins
    }

    /// Whether the program can be told of a turn of one stone where two were due.
    fn can_tell_one_stone(&self) -> bool {
        true
    }

    fn end(&self, _seat: &mut Seat) {}

    /// What the protocol takes for granted, unless it can describe any game.
    fn fixed_game(&self) -> Option<FixedGame>;
}

/// Connect6 under the standard rules, with no blocks.
#[derive(Clone, Copy)]
pub struct FixedGame {
    /// The side of the board, unless the protocol can name one.
    pub side: Option<usize>,
    pub has_openings: bool,
}

/// Whether these stones are a single one, and it wins.
pub fn wins_alone(game: &Game, stones: &[Cell]) -> bool {
    matches!(*stones, [cell] if game.board().empty().contains(cell))
        && game.judge(stones) == Some(Verdict::Win)
}
