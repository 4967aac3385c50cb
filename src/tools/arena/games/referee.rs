//! What a game must provide to be played in a match, and the playing of one numbered game.

use anyhow::Result;

use crate::tools::arena::process::seat::Seat;
use crate::tools::arena::process::signals::pauses;
use crate::tools::matches::log_format::{
    Fault, FaultKind, GameTerms, MatchSettings, Play, PlayedGame, Side, pair_of,
};

/// Runs games of one kind.
pub trait Referee: Sync {
    /// What it plays, for the log.
    fn terms(&self) -> GameTerms;

    /// Plays a game between A and B. Two games of one `pair` must begin alike.
    fn play(&self, pair: u32, first: Side, seats: &mut [Seat]) -> Result<(Ruling, Play)>;
}

pub enum Ruling {
    Won(Side),
    Draw,
    Forfeit(Side, Fault),
}

/// A program can play no game under these settings. The rest of a tournament can go on.
pub struct CannotPlay {
    pub side: Side,
    pub cause: String,
}

/// Plays game `number`, in which A moves first if it is odd. A game lost on time is played again
/// if the arena was stopped meanwhile, since the reply may have been waiting to be read.
pub fn play_game(
    referee: &dyn Referee,
    settings: &MatchSettings,
    number: u32,
    seats: &mut [Seat],
) -> Result<Result<PlayedGame, CannotPlay>> {
    let first = if number % 2 == 1 { Side::A } else { Side::B };
    loop {
        let pauses_before = pauses();
        for (side, seat) in Side::ALL.into_iter().zip(&mut *seats) {
            if let Err(error) = seat.launch() {
                return Ok(Err(CannotPlay { side, cause: format!("{error:#}") }));
            }
        }
        let (ruling, play) = referee.play(pair_of(number), first, seats)?;
        let (winner, fault) = match ruling {
            Ruling::Won(side) => (Some(side), None),
            Ruling::Draw => (None, None),
            Ruling::Forfeit(side, fault) => (Some(!side), Some(seats[side.index()].dismiss(fault))),
        };
        let turn_micros = Side::ALL.map(|side| seats[side.index()].take_turn_micros());
        for (side, seat) in Side::ALL.into_iter().zip(&mut *seats) {
            if let Some(cause) = seat.notes.cannot_play.take() {
                return Ok(Err(CannotPlay { side, cause }));
            } else if settings.restart {
                seat.quit();
            }
        }
        let is_timeout = |fault: &Fault| matches!(fault.kind, FaultKind::Late | FaultKind::Hang);
        if pauses() == pauses_before || !fault.as_ref().is_some_and(is_timeout) {
            return Ok(Ok(PlayedGame { number, first, winner, fault, play, turn_micros }));
        }
    }
}
