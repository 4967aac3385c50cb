//! One game as a file tells it, and what the caller adds.

use anyhow::{Context, Result};

use super::stated::Stated;
use crate::bot::game_request::GameRequest;
use crate::inarow::notation::{Point, cells_of};
use crate::inarow::rules::{Game, Outcome, Variant};

const LONGEST_NAME: usize = 60;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub game: Game,
    /// Black's and White's, safe to print.
    pub names: [Option<String>; 2],
    /// How the game ended, where the board does not show it.
    pub stated: Option<Stated>,
    /// Sentences on what the reader had to assume, where that bears on the result.
    pub caveat: Option<String>,
}

impl Record {
    pub fn new(game: Game, names: [&str; 2]) -> Self {
        let name = |name: &str| {
            let name: String = name.trim().chars().take(LONGEST_NAME).map(printable).collect();
            (!name.is_empty()).then_some(name)
        };
        Self { game, names: names.map(name), stated: None, caveat: None }
    }

    /// The result on the board, or else the stated one.
    pub fn result(&self) -> Option<Outcome> {
        self.game.outcome().or_else(|| self.stated.as_ref().map(Stated::outcome))
    }
}

/// A sign that no terminal obeys. As in SGF's names, a tab or a line break is a space.
pub fn printable(sign: char) -> char {
    match sign {
        _ if !sign.is_control() => sign,
        _ if sign.is_whitespace() => ' ',
        _ => char::REPLACEMENT_CHARACTER,
    }
}

/// What a file leaves open.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Which of the file's games to read, if not the first.
    pub number: Option<usize>,
    /// The game, size and rules, as far as the file does not state them.
    pub game: GameRequest,
    /// Blocks that the file does not hold.
    pub blocks: Vec<Point>,
}

impl Options {
    pub(super) fn new_game(&self, variant: Variant) -> Result<Game> {
        Game::from_cells(variant, &cells_of(&self.blocks, variant).context("a block")?, &[])
    }
}

/// A game that was found in a file. It is read only on request, so a damaged one hides no other.
pub struct Found<'a> {
    pub line: usize,
    /// The number that the game gives itself. Without one, games are counted from 1.
    pub own_number: Option<usize>,
    pub read: Box<dyn FnOnce() -> Result<Record> + 'a>,
}

impl<'a> Found<'a> {
    pub fn new(line: usize, read: impl FnOnce() -> Result<Record> + 'a) -> Self {
        Self { line, own_number: None, read: Box::new(read) }
    }
}
