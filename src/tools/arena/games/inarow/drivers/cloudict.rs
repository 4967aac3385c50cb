//! The host's side of Cloudict's protocol. As in ConnectMore, the whole game is sent for each turn.

use super::{read_letters, wins_alone};
use crate::bot::dialects::letters::format_cell;
use crate::inarow::rules::{Cell, Game};
use crate::tools::arena::process::seat::Seat;
use crate::tools::matches::log_format::Fault;

pub fn begin(seat: &mut Seat) -> Result<(), Fault> {
    seat.ask("name", |line| line.strip_prefix("name ")).map(drop)
}

pub fn ask_turn(seat: &mut Seat, game: &Game) -> Result<Vec<Cell>, Fault> {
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
