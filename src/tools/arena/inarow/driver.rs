//! What the host's side of a protocol must provide.

use crate::inarow::rules::{Cell, Game};
use crate::tools::arena::seat::Seat;
use crate::tools::arena_log::Fault;

/// How the referee talks to a program. Each protocol only translates.
pub trait Driver {
    /// Tells the program of a new game, which may begin with blocks and stones.
    fn begin(&self, seat: &mut Seat, game: &Game) -> Result<(), Fault>;

    /// Asks for a turn. The program has been told of the first `known` turns of the game.
    fn ask_turn(&self, seat: &mut Seat, game: &Game, known: usize) -> Result<Vec<Cell>, Fault>;

    /// Whether a turn may stop after one stone that wins.
    fn may_skip_spare_stone(&self) -> bool {
        true
    }

    fn end(&self, _seat: &mut Seat) {}
}
