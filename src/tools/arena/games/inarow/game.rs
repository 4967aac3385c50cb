//! One game of stones between two programs, judged as the contest does.

use super::drivers::{self, wins_alone};
use crate::bot::dialects::Protocol;
use crate::inarow::rules::line::{self, Line, run_starts};
use crate::inarow::rules::{Color, Game, Kind, Outcome, Overline};
use crate::tools::arena::games::referee::Ruling;
use crate::tools::arena::process::seat::Seat;
use crate::tools::matches::log_format::{Fault, FaultKind, Side};
use crate::tools::wording::counted;

/// Plays `game` on to its end, with `black` moving first.
pub fn play(game: &mut Game, black: Side, seats: &mut [Seat]) -> Ruling {
    let side_of = |color| if color == Color::Black { black } else { !black };
    for color in Color::ALL {
        if let Err(fault) = drivers::begin(&mut seats[side_of(color).index()], game, color) {
            return Ruling::Forfeit(side_of(color), fault);
        }
    }
    let mut known = [game.turns().len(); 2];
    let ruling = loop {
        let side = match game.outcome() {
            Some(Outcome::Won(color)) => break Ruling::Won(side_of(color)),
            Some(Outcome::Draw) => break Ruling::Draw,
            None if is_dead(game) => break Ruling::Draw,
            None => side_of(game.mover()),
        };
        let (turns, due) = (game.turns().len(), game.stones_left());
        // GTP has no way to say that a turn ended after one of its two stones.
        let is_for_gtp = seats[(!side).index()].entrant.protocol == Protocol::Gtp;
        let is_short = |game: &Game| game.outcome().is_none() && game.turns()[turns].len() < due;
        match play_turn(&mut seats[side.index()], game, known[side.index()]) {
            Err(fault) => break Ruling::Forfeit(side, fault),
            Ok(()) if game.turns().len() == turns => break Ruling::Won(!side),
            Ok(()) if is_for_gtp && is_short(game) => {
                let cause =
                    "played 1 stone in a turn of 2, which its opponent's protocol rules out";
                break Ruling::Forfeit(side, Fault::new(FaultKind::Illegal, cause));
            }
            Ok(()) => known[side.index()] = game.turns().len(),
        }
    };
    seats.iter_mut().for_each(drivers::end);
    ruling
}

/// Asks the mover, who has been told of the first `known` turns, for a turn, and plays it.
/// A program that resigns leaves the game as it is.
pub fn play_turn(seat: &mut Seat, game: &mut Game, known: usize) -> Result<(), Fault> {
    let (stones, due) = (drivers::ask_turn(seat, game, known)?, game.stones_left());
    let is_allowed = match stones.len() {
        0 => return Ok(()),
        1 if due == 2 => {
            drivers::allows_one_stone(seat.entrant.protocol, wins_alone(game, &stones))
        }
        count => count == due,
    };
    if !is_allowed {
        let cause = format!("played {} in a turn of {due}", counted(stones.len(), "stone"));
        return Err(Fault::new(FaultKind::Illegal, cause));
    }
    game.play_turn(&stones).map_err(|error| Fault::new(FaultKind::Illegal, error))
}

/// Whether neither side of a Connect6 game has room for a six any more.
fn is_dead(game: &Game) -> bool {
    let (board, variant) = (game.board(), game.variant());
    let empty = line::words_of(board.empty());
    let has_room = |color, index: usize| {
        let own = board.word(color, Line::from_index(index));
        // One bit for the first cell of each row of six that could still be completed.
        let open = run_starts(own | empty[index], 6) & !run_starts(own, 6);
        let would_be_overline = own << 1 | own >> 6;
        match variant.rules().overline() {
            Overline::CountsForNothing => open & !would_be_overline != 0,
            Overline::Wins | Overline::Loses => open != 0,
        }
    };
    variant.kind() == Kind::Connect6
        && !Color::ALL.iter().any(|&color| (0..line::COUNT).any(|index| has_room(color, index)))
}
