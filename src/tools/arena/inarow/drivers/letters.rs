//! The host's side of Cloudict's protocol and the SAU platform's, which write a cell as two letters.

use crate::bot::dialects::letters::{NO_STONE, format_cell, parse_move};
use crate::inarow::notation::cells_of;
use crate::inarow::rules::{Cell, Color, Game, Verdict};
use crate::tools::arena::inarow::driver::Driver;
use crate::tools::arena::seat::Seat;
use crate::tools::arena_log::Fault;

/// Drives an engine as ConnectMore does: the whole game is sent again for each turn.
pub struct Cloudict;

impl Driver for Cloudict {
    fn begin(&self, seat: &mut Seat, _: &Game) -> Result<(), Fault> {
        seat.ask("name", |line| line.strip_prefix("name ")).map(drop)
    }

    fn ask_turn(&self, seat: &mut Seat, game: &Game, _: usize) -> Result<Vec<Cell>, Fault> {
        let mut request = String::from("new xxx\n");
        for (turn, color) in game.turns().iter().zip(["black", "white"].into_iter().cycle()) {
            let [first, last] = [turn[0], turn[turn.len() - 1]].map(format_cell);
            request += &format!("{color} {first}{last}\n");
        }
        let reply = seat.ask_turn(&(request + "next"), |line| line.strip_prefix("move "))?;
        let stones = read_move(&reply, game)?;
        // Cloudict itself swaps the letters of a lone stone. Past the first turn that is a winning
        // stone, which shows how to read it.
        let wins =
            |cell| game.board().empty().contains(cell) && game.judge(&[cell]) == Some(Verdict::Win);
        Ok(match stones[..] {
            [cell] if !wins(cell) && wins(swapped(cell)) => vec![swapped(cell)],
            _ => stones,
        })
    }
}

pub struct Sau;

impl Driver for Sau {
    fn begin(&self, seat: &mut Seat, _: &Game) -> Result<(), Fault> {
        seat.ask("name?", |line| after_word(line, "name ")).map(drop)
    }

    fn ask_turn(&self, seat: &mut Seat, game: &Game, known: usize) -> Result<Vec<Cell>, Fault> {
        if known == 0 && game.mover() == Color::White {
            seat.tell("new white");
        }
        let request = game.turns().last().map_or("new black".into(), |turn| {
            let second = turn.get(1).map_or(NO_STONE.into(), |&cell| format_cell(cell));
            format!("move {}{second}", format_cell(turn[0]))
        });
        let reply = seat.ask_turn(&request, |line| after_word(line, "move "))?;
        // The platform reads four characters, and of the first move only two.
        read_move(reply.get(..2 * game.stones_left()).unwrap_or(&reply), game)
    }

    fn end(&self, seat: &mut Seat) {
        seat.tell("end");
    }
}

/// The platform finds its keywords after any blank.
fn after_word<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    let mut places = line.match_indices(word).map(|(start, _)| line.split_at(start));
    let (_, found) =
        places.find(|(before, _)| before.chars().last().is_none_or(char::is_whitespace))?;
    Some(&found[word.len()..])
}

fn swapped(cell: Cell) -> Cell {
    Cell::new(cell.y(), cell.x())
}

fn read_move(reply: &str, game: &Game) -> Result<Vec<Cell>, Fault> {
    let cells = parse_move(&reply.to_ascii_lowercase())
        .and_then(|points| cells_of(&points, game.variant()));
    cells.map_err(|_| Fault::unexpected(reply, "a move in the letters A to S"))
}
