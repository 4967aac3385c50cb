//! The host's side of Cloudict's protocol.

use super::driver::{Driver, read_letters, wins_alone};
use crate::bot::dialects::letters::format_cell;
use crate::inarow::rules::{Cell, Color, Game};
use crate::tools::arena::process::seat::Seat;
use crate::tools::matches::log_format::Fault;

/// Drives an engine as ConnectMore does: the whole game is sent again for each turn.
pub struct Cloudict;

impl Driver for Cloudict {
    fn begin(&self, seat: &mut Seat, _: &Game, _: Color) -> Result<(), Fault> {
        seat.ask("name", |line| line.strip_prefix("name ")).map(drop)
    }

    fn ask_turn(&self, seat: &mut Seat, game: &Game, _: usize) -> Result<Vec<Cell>, Fault> {
        let mut request = String::from("new xxx\n");
        for (turn, color) in game.turns().iter().zip(["black", "white"].into_iter().cycle()) {
            let [first, last] = [turn[0], turn[turn.len() - 1]].map(format_cell);
            request += &format!("{color} {first}{last}\n");
        }
        let reply = seat.ask_turn(&(request + "next"), |line| line.strip_prefix("move "))?;
        let stones = read_letters(&reply, game)?;
        // When Cloudict wins with one stone, it writes that stone's two letters in the wrong order.
        let swapped: Vec<Cell> = stones.iter().map(|cell| Cell::new(cell.y(), cell.x())).collect();
        Ok(if !wins_alone(game, &stones) && wins_alone(game, &swapped) { swapped } else { stones })
    }

    fn board_side(&self) -> Option<usize> {
        Some(Cell::MAX_SIDE)
    }
}
