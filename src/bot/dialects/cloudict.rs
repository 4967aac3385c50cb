//! The text protocol of the Cloudict engine, which the ConnectMore GUI speaks.

use std::time::Duration;

use anyhow::Result;

use super::letters::{
    NO_STONE, format_cell, name_reply, parse_move, parse_reply, spell, split_command,
};
use super::{Dialect, Refusal};
use crate::base::text::parse_count;
use crate::bot::game_request::GameRequest;
use crate::bot::session::{Action, Command, Reply};
use crate::bot::settings::Settings;
use crate::inarow::drawing::draw;
use crate::inarow::notation::{Notation, Point};
use crate::inarow::rules::Color;

pub struct Cloudict {
    /// A time from the settings outranks the one that `depth` stands for.
    time_is_set: bool,
}

pub fn opens_with(line: &str) -> bool {
    let (word, rest) = split_command(line);
    match word.as_str() {
        "name" | "next" | "vcf" | "unvcf" => rest.is_empty(),
        "new" | "black" | "white" | "depth" => true,
        _ => false,
    }
}

impl Dialect for Cloudict {
    fn open(settings: &mut Settings) -> Self {
        settings.require_connect6();
        settings.game.size = None;
        Self { time_is_set: settings.time.is_some() || settings.game_time.is_some() }
    }

    fn parse(&mut self, line: &str) -> Result<Vec<Command>, Refusal> {
        let (word, rest) = split_command(line);
        let start = Command::Start(GameRequest::default());
        let place = |color| parse_move(&rest).map(|stones| Action::Replay(color, stones));
        let action = match (word.as_str(), rest.as_str()) {
            ("new", "black") => return Ok(vec![start, Command::Play(Action::Begin)]),
            ("new", "white") => return Ok(vec![start]),
            // The GUI sends this before every move, so it must not restart the game's clock.
            ("new", _) => Action::Setup(Vec::new()),
            ("black", _) => place(Color::Black)?,
            ("white", _) => place(Color::White)?,
            ("move", _) => Action::Turn(parse_move(&rest)?),
            ("next", _) => Action::Begin,
            ("print", _) => Action::Board,
            ("depth", _) if !self.time_is_set => {
                return Ok(vec![Command::LimitTime(time_for_depth(parse_count(&rest)?))]);
            }
            ("depth" | "vcf" | "unvcf" | "help", _) => return Ok(Vec::new()),
            ("name", _) => return Ok(vec![Command::Info]),
            ("exit" | "quit", _) => return Ok(vec![Command::Quit]),
            _ => return Err(Refusal::Unknown),
        };
        Ok(vec![Command::Play(action)])
    }

    fn render(&self, reply: &Reply) -> Option<String> {
        match reply {
            Reply::Info { team, .. } => Some(name_reply(team)),
            Reply::Game(game) => Some(draw(game, Notation::Numbers)),
            Reply::Turn(decision) => {
                // A single stone is written twice.
                let stones = decision.turn.iter().cycle().take(2);
                Some(format!("move {}", stones.map(|&cell| format_cell(cell)).collect::<String>()))
            }
            // The GUI waits for a move whatever happens, and drops one that is off the board.
            Reply::Over(_) => Some(format!("move {NO_STONE}{NO_STONE}")),
            _ => None,
        }
    }

    fn spell(&self, x: usize, y: usize, _: &str) -> Option<String> {
        spell(x, y)
    }

    fn parse_turn(&self, reply: &str) -> Result<Vec<Point>> {
        parse_reply(reply)
    }
}

/// The GUI's levels Low, Medium and High are the depths 4, 5 and 6.
fn time_for_depth(depth: u32) -> Duration {
    Duration::from_millis(match depth {
        ..=3 => 300,
        4 => 1000,
        5 => 3000,
        6.. => 7000,
    })
}
