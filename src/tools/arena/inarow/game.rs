//! One game of stones between two programs, judged as the contest does.

use super::drivers::driver;
use crate::inarow::rules::{Color, Game, Outcome, Verdict};
use crate::tools::arena::output::counted;
use crate::tools::arena::referee::Ending;
use crate::tools::arena::seat::Seat;
use crate::tools::arena_log::{Fault, FaultKind, Side};

/// Plays `game` on to its end, with `black` moving first.
pub fn play(game: &mut Game, black: Side, seats: &mut [Seat; 2]) -> Ending {
    let side_of = |color| if color == Color::Black { black } else { !black };
    for side in [black, !black] {
        if let Err(fault) = begin(&mut seats[side.index()], game) {
            return Ending::Forfeit(side, fault);
        }
    }
    let mut known = [game.turns().len(); 2];
    let ending = loop {
        let side = match game.outcome() {
            Some(Outcome::Won(color)) => break Ending::Won(side_of(color)),
            Some(Outcome::Draw) => break Ending::Draw,
            None => side_of(game.mover()),
        };
        if let Err(fault) = play_turn(&mut seats[side.index()], game, known[side.index()]) {
            break Ending::Forfeit(side, fault);
        }
        known[side.index()] = game.turns().len();
    };
    seats.iter_mut().for_each(|seat| driver(seat).end(seat));
    ending
}

/// Tells a program of a new game, with the blocks and stones that it starts from.
pub fn begin(seat: &mut Seat, game: &Game) -> Result<(), Fault> {
    driver(seat).begin(seat, game)
}

/// Asks the mover, who has been told of the first `known` turns, for a turn, and plays it.
pub fn play_turn(seat: &mut Seat, game: &mut Game, known: usize) -> Result<(), Fault> {
    let driver = driver(seat);
    let (stones, due) = (driver.ask_turn(seat, game, known)?, game.stones_left());
    let wins_early = || {
        driver.may_skip_spare_stone()
            && stones.len() < due
            && game.judge(&stones) == Some(Verdict::Win)
    };
    if stones.len() != due && !wins_early() {
        let cause = format!("played {} in a turn of {due}", counted(stones.len() as u64, "stone"));
        return Err(Fault::new(FaultKind::Illegal, cause));
    }
    game.play_turn(&stones).map_err(|error| Fault::new(FaultKind::Illegal, error))
}
