//! The SAU Game Platform's side of its protocol.
//!
//! Its guide has an engine discard its unread input after each command. So no two commands are
//! sent together, and the engine gets a moment for that, off its clock.

use std::thread::sleep;
use std::time::Duration;

use super::read_letters;
use crate::bot::dialects::letters::{NO_STONE, format_cell};
use crate::inarow::rules::{Cell, Color, Game};
use crate::tools::arena::process::seat::Seat;
use crate::tools::matches::log_format::Fault;

const PAUSE_AFTER_REPLY: Duration = Duration::from_millis(10);
/// Longer, as nothing shows that the engine has even read the command.
const PAUSE_AFTER_NOTICE: Duration = Duration::from_millis(200);

pub fn begin(seat: &mut Seat, color: Color) -> Result<(), Fault> {
    if !seat.has_spoken() {
        seat.ask("name?", |line| after_word(line, "name "))?;
    }
    if color == Color::White {
        notify(seat, "new white");
    }
    Ok(())
}

pub fn ask_turn(seat: &mut Seat, game: &Game) -> Result<Vec<Cell>, Fault> {
    let request = game.turns().last().map_or("new black".into(), |turn| {
        let second = turn.get(1).map_or(NO_STONE.into(), |&cell| format_cell(cell));
        format!("move {}{second}", format_cell(turn[0]))
    });
    sleep(PAUSE_AFTER_REPLY);
    let reply = seat.ask_turn(&request, |line| after_word(line, "move "))?;
    // The platform reads four characters, and of the first move only two.
    read_letters(reply.get(..2 * game.stones_left()).unwrap_or(&reply), game)
}

/// Sends a command that has no reply.
pub fn notify(seat: &mut Seat, command: &str) {
    sleep(PAUSE_AFTER_REPLY);
    seat.tell(command);
    sleep(PAUSE_AFTER_NOTICE);
}

/// The platform finds its keywords after any blank.
fn after_word<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    let mut places = line.match_indices(word).map(|(start, _)| line.split_at(start));
    let (_, found) =
        places.find(|(before, _)| before.chars().last().is_none_or(char::is_whitespace))?;
    Some(&found[word.len()..])
}
