//! Moves as Cloudict's protocol and the SAU platform's write them: two letters a cell.

use crate::bot::dialects::letters::parse_move;
use crate::inarow::notation::cells_of;
use crate::inarow::rules::{Cell, Game};
use crate::tools::matches::log_format::Fault;

pub fn read_move(reply: &str, game: &Game) -> Result<Vec<Cell>, Fault> {
    let cells = parse_move(&reply.to_ascii_lowercase())
        .and_then(|points| cells_of(&points, game.variant()));
    cells.map_err(|_| Fault::unexpected(reply, "a move in the letters A to S"))
}
