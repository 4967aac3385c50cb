//! The protocol of the SAU Game Platform, the host of the Chinese university championship.

use anyhow::Result;

use super::letters::{
    NO_STONE, format_cell, name_reply, parse_move, parse_reply, spell, split_command,
};
use super::{Dialect, Refusal};
use crate::bot::game_request::GameRequest;
use crate::bot::session::{Action, Command, Reply};
use crate::bot::settings::Settings;
use crate::inarow::notation::Point;

pub struct Sau {
    /// Whether the game's first stone is down.
    has_opened: bool,
}

pub fn opens_with(line: &str) -> bool {
    split_command(line).0 == "name?"
}

impl Dialect for Sau {
    fn open(settings: &mut Settings) -> Self {
        settings.require_connect6();
        settings.game.size = None;
        Self { has_opened: false }
    }

    fn parse(&mut self, line: &str) -> Result<Vec<Command>, Refusal> {
        let (word, rest) = split_command(line);
        Ok(match word.as_str() {
            "name?" => vec![Command::Info],
            "new" => {
                self.has_opened = rest == "black";
                let begin = self.has_opened.then_some(Command::Play(Action::Begin));
                [Command::Start(GameRequest::default())].into_iter().chain(begin).collect()
            }
            "move" => {
                // The host passes on whatever follows the first stone of a game, unchecked.
                let letters = rest.get(..2).filter(|_| !self.has_opened).unwrap_or(&rest);
                let stones = parse_move(letters)?;
                self.has_opened = true;
                vec![Command::Play(Action::Turn(stones))]
            }
            "error" => vec![Command::Play(Action::Retry)],
            "end" => Vec::new(),
            "quit" => vec![Command::Quit],
            _ => return Err(Refusal::Unknown),
        })
    }

    fn render(&self, reply: &Reply) -> Option<String> {
        match reply {
            Reply::Info { team, .. } => Some(name_reply(team)),
            Reply::Turn(decision) => {
                let stone = |index| decision.turn.get(index).map(|&cell| format_cell(cell));
                let [first, second] = [0, 1].map(|index| stone(index).unwrap_or(NO_STONE.into()));
                Some(format!("move {first}{second}"))
            }
            _ => None,
        }
    }

    fn shares_stderr(&self) -> bool {
        true
    }

    fn spell(&self, x: usize, y: usize, _: &str) -> Option<String> {
        spell(x, y)
    }

    fn parse_turn(&self, reply: &str) -> Result<Vec<Point>> {
        parse_reply(reply)
    }
}
