//! A logged game, as the viewer shows it.

use anyhow::{Result, bail};

use crate::tools::html::viewer::{self, Replay};
use crate::tools::matches::log_format::{GameTerms, MatchSettings, Play, PlayedGame};

/// The first three are in the order of A's half points.
pub const FILTERS: [&str; 4] = ["games that A lost", "draws", "games that A won", "forfeits"];

pub fn of<'a>(settings: &MatchSettings, game: &'a PlayedGame) -> Result<Replay<'a>> {
    let (roles, sides) = (settings.terms.roles(), [game.first, !game.first]);
    let names = sides.map(|side| format!("{side}: {}", settings.entrant(side).label()));
    let fault = game.fault.as_ref();
    let result = fault.map_or(game.to_string(), |fault| format!("{game}: {}", fault.cause));
    Ok(Replay {
        number: game.number as usize,
        title: format!("Game {}: {game}; A as {}", game.number, roles[game.first.index()]),
        filters: [game.half_points()].into_iter().chain(fault.map(|_| 3)).collect(),
        facts: roles.into_iter().zip(names).chain([("Result", result)]).collect(),
        transcript: fault.map_or(&[], |fault| &fault.last_lines),
        play: play(&settings.terms, game)?,
    })
}

fn play<'a>(terms: &GameTerms, game: &'a PlayedGame) -> Result<viewer::Play<'a>> {
    Ok(match (terms, &game.play) {
        (GameTerms::Battleship(terms), Play::Battleship { fleets: [a, b] }) => {
            let (fleets, shots) = ([&*a.fleet, &b.fleet], [&*a.shots, &b.shots]);
            viewer::Play::battleship(&terms.variant()?, fleets, shots, game.first.index())
        }
        (_, Play::Battleship { .. }) => bail!("game {} is not of its match's kind", game.number),
        (_, Play::Stones(moves)) => {
            let note = |turn: usize| match turn.checked_sub(moves.opening_turns) {
                Some(own) => {
                    let micros = game.turn_micros[(game.first.index() + turn) % 2].get(own / 2);
                    micros.map_or(String::new(), |&it| format!("after {:.1} ms", it as f64 / 1e3))
                }
                None => "from the opening".to_owned(),
            };
            let notes = (0..moves.turns().count()).map(note).collect();
            viewer::Play::inarow(&moves.replay(terms.variant()?)?, notes)
        }
    })
}
