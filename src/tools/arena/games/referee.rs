//! What a game must provide to be played in a match, and the playing of one numbered game.

use std::fmt;

use anyhow::Result;

use crate::tools::arena::process::seat::Seat;
use crate::tools::arena::process::tree::pauses;
use crate::tools::matches::log_format::{
    Fault, FaultKind, GameTerms, MatchSettings, Play, PlayedGame, Side, pair_of,
};

/// Runs games of one kind.
pub trait Referee: Sync {
    /// What it plays, for the log.
    fn terms(&self) -> GameTerms;

    /// Plays a game between A and B. Two games of one `pair` must begin alike.
    /// Any error but [`CannotPlay`] stops the whole run.
    fn play(&self, pair: u32, first: Side, seats: &mut [Seat; 2]) -> Result<(Ruling, Play)>;
}

pub enum Ruling {
    Won(Side),
    Draw,
    Forfeit(Side, Fault),
}

/// A program can play no game under these settings.
#[derive(Debug)]
pub struct CannotPlay {
    pub side: Side,
    pub cause: String,
}

impl fmt::Display for CannotPlay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)
    }
}

impl std::error::Error for CannotPlay {}

/// Starts whichever of the two programs is not running.
fn launch(seats: &mut [Seat; 2]) -> Result<(), CannotPlay> {
    Side::ALL.into_iter().zip(seats).try_for_each(|(side, seat)| {
        seat.launch().map_err(|error| CannotPlay { side, cause: format!("{error:#}") })
    })
}

/// Plays game `number`, in which A moves first if it is odd. A game lost on time is played again
/// if the arena was stopped meanwhile, since the reply may have been waiting to be read.
pub fn play_game(
    referee: &dyn Referee,
    settings: &MatchSettings,
    number: u32,
    seats: &mut [Seat; 2],
) -> Result<PlayedGame> {
    loop {
        let pauses_before = pauses();
        let game = play_once(referee, settings, number, seats)?;
        let is_timeout = |fault: &Fault| matches!(fault.kind, FaultKind::Late | FaultKind::Hang);
        if pauses() == pauses_before || !game.fault.as_ref().is_some_and(is_timeout) {
            return Ok(game);
        }
    }
}

fn play_once(
    referee: &dyn Referee,
    settings: &MatchSettings,
    number: u32,
    seats: &mut [Seat; 2],
) -> Result<PlayedGame> {
    launch(seats)?;
    let first = if number % 2 == 1 { Side::A } else { Side::B };
    let (ruling, play) = referee.play(pair_of(number), first, seats)?;
    let (winner, fault) = match ruling {
        Ruling::Won(side) => (Some(side), None),
        Ruling::Draw => (None, None),
        Ruling::Forfeit(side, fault) => (Some(!side), Some(seats[side.index()].dismiss(fault))),
    };
    let turn_micros = seats.each_mut().map(|seat| {
        if settings.restart {
            seat.quit();
        }
        seat.take_turn_times().iter().map(|time| time.as_micros() as u64).collect()
    });
    Ok(PlayedGame { number, first, winner, fault, play, turn_micros })
}
