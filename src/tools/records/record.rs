//! One game as a file tells it, and what the caller adds.

use anyhow::{Context, Result, ensure};

use super::stated::Stated;
use super::tree::{Node, after_turns};
use crate::bot::game_request::GameRequest;
use crate::inarow::notation::{Point, cells_of};
use crate::inarow::rules::{Color, Game, Outcome, Variant};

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
    /// The part of the caveat that names what the reader skipped. It holds for any position of the game.
    pub left_out: Option<String>,
    /// All its lines of play, with their comments.
    pub tree: Node,
}

impl Record {
    pub fn new(game: Game, names: [&str; 2]) -> Self {
        let name = |name: &str| {
            let name: String = name.trim().chars().take(LONGEST_NAME).map(visible_char).collect();
            (!name.is_empty()).then_some(name)
        };
        let mut tree = Node::default();
        tree.make_main_line(&game);
        Self { game, names: names.map(name), stated: None, caveat: None, left_out: None, tree }
    }

    /// The player of a side, or else the side itself.
    pub fn name(&self, color: Color) -> String {
        self.names[color.index()].clone().unwrap_or_else(|| color.to_string())
    }

    pub fn add_caveat(&mut self, sentence: &str) {
        self.caveat =
            Some(format!("{} {sentence}", self.caveat.take().unwrap_or_default()).trim().into());
    }

    /// Makes this the record of `game`, which starts from the same position. The old line stays as
    /// a variation only in a record that has others.
    pub fn replace_game(&mut self, game: Game) {
        if game == self.game {
            return;
        } else if self.tree.variations() == 1 {
            let turns = game.turns().iter().zip(self.game.turns());
            let shared = turns.take_while(|(new, old)| new == old).count();
            self.tree.add_line(&game.turns()[..shared]).children.clear();
        }
        (self.game, self.stated, self.caveat) = (game, None, self.left_out.clone());
    }

    /// Makes the variation with this number, from 1, the record's game.
    pub(super) fn choose_variation(&mut self, number: usize) -> Result<()> {
        let count = self.tree.variations();
        ensure!(
            (1..=count).contains(&number),
            "there is no variation {number} among the {count} here"
        );
        if number > 1 {
            // The stated result is the main line's.
            (self.game, self.stated) = (after_turns(&self.game, 0), None);
            self.tree.play_variation(number - 1, &mut self.game)?;
        }
        Ok(())
    }

    /// The result on the board, or else the stated one.
    pub fn result(&self) -> Option<Outcome> {
        self.game.outcome().or_else(|| self.stated.as_ref().map(Stated::outcome))
    }
}

/// Replaces a control character, which a terminal would obey. A tab or a line break is a space.
pub fn visible_char(sign: char) -> char {
    match sign {
        _ if !sign.is_control() => sign,
        _ if sign.is_whitespace() => ' ',
        _ => char::REPLACEMENT_CHARACTER,
    }
}

/// What the user says about a file: which game to read, and what to assume of it.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Which of the file's games to read, if not the first.
    pub number: Option<usize>,
    /// Which of the game's variations to read, from 1, if not the first.
    pub variation: Option<usize>,
    /// The game, size and rules, as far as the file does not state them.
    pub game: GameRequest,
    /// Blocks that the file does not hold.
    pub blocks: Vec<Point>,
    /// The file holds openings, so in a list even a single stone may be a game of its own.
    pub are_openings: bool,
}

impl Options {
    pub fn new_game(&self, variant: Variant) -> Result<Game> {
        Game::from_cells(variant, &cells_of(&self.blocks, variant).context("a block")?, &[])
    }
}

/// A game that was found in a file. It is read only on request, so a damaged one hides no other.
pub struct FoundGame<'a> {
    pub line: usize,
    read: Box<dyn FnOnce() -> Result<Record> + 'a>,
}

impl<'a> FoundGame<'a> {
    pub fn new(line: usize, read: impl FnOnce() -> Result<Record> + 'a) -> Self {
        Self { line, read: Box::new(read) }
    }

    /// Reads the game, and follows the variation that the options ask for.
    pub fn record(self, options: &Options) -> Result<Record> {
        let mut record = (self.read)()?;
        record.choose_variation(options.variation.unwrap_or(1)).map(|()| record)
    }
}
