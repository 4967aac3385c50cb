//! What a game must provide to be played in a match, and the playing of one numbered game.

use anyhow::Result;

use super::process::tree::pauses;
use super::seat::Seat;
use crate::tools::arena_log::{
    Fault, FaultKind, GameTerms, MatchSettings, Play, PlayedGame, Side, pair_of,
};

/// Runs games of one kind.
pub trait Referee: Sync {
    /// What it plays, for the log.
    fn terms(&self) -> GameTerms;

    /// Plays a game between A and B, both launched. Two games of one `pair` must begin alike.
    /// An error stops the whole match.
    fn play(&self, pair: u32, first: Side, seats: &mut [Seat; 2]) -> Result<(Ending, Play)>;
}

pub enum Ending {
    Won(Side),
    Draw,
    Forfeit(Side, Fault),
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
    seats.iter_mut().try_for_each(Seat::launch)?;
    let first = if number % 2 == 1 { Side::A } else { Side::B };
    let (ending, play) = referee.play(pair_of(number), first, seats)?;
    let (winner, fault) = match ending {
        Ending::Won(side) => (Some(side), None),
        Ending::Draw => (None, None),
        Ending::Forfeit(side, fault) => (Some(!side), Some(seats[side.index()].dismiss(fault))),
    };
    let turn_micros = seats.each_mut().map(|seat| {
        if settings.restart {
            seat.quit();
        }
        seat.take_turn_times().iter().map(|time| time.as_micros() as u64).collect()
    });
    Ok(PlayedGame { number, first, winner, fault, play, turn_micros })
}
