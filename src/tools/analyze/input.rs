//! Which game the command line names, and which position in it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::base::text::parse_positive;
use crate::bot::game_request::GameRequest;
use crate::bot::settings::Settings;
use crate::inarow::notation::parse_points;
use crate::inarow::rules::{Game, Verdict};
use crate::tools::records::{self, Collection, Loaded};
use crate::tools::review::after_turns;

#[derive(clap::Args)]
pub struct Input {
    /// A record file, - for standard input, or stones in order of play: 9,9 8,10 10,10 or
    /// j10 i11 k11. Stones after a file are played on from --turn
    #[arg(required = true, value_name = "FILE|STONES")]
    words: Vec<PathBuf>,
    /// Which of the file's games to read [default: the first]
    #[arg(long, value_name = "N")]
    number: Option<usize>,
    /// Analyse the position before this turn. Black's first stone is turn 1 [default: the end]
    #[arg(long, value_name = "N", value_parser = |text: &str| parse_positive(text, usize::MAX))]
    turn: Option<usize>,
    /// Blocked cells that the input does not hold: "4,4 12,7"
    #[arg(long, value_name = "CELLS")]
    block: Vec<String>,
    /// How many in a row win at tic-tac-toe [default: 3]
    #[arg(long, short, value_name = "N")]
    k: Option<usize>,
}

impl Input {
    /// The first word, unless it is a stone.
    pub fn file(&self) -> Option<&Path> {
        let path = self.words.first()?;
        (path.is_file() || !is_stones(&joined(&self.words))).then_some(path)
    }

    /// Whether it is a file's game, as that ends.
    pub fn is_whole_file(&self) -> bool {
        self.file().is_some() && self.words.len() == 1 && self.turn.is_none()
    }

    pub fn load(&self, settings: &Settings) -> Result<Loaded> {
        let options = self.options(settings)?;
        let (mut loaded, what_if) = match self.file() {
            Some(path) => {
                let stones = joined(&self.words[1..]);
                ensure!(
                    is_stones(&stones),
                    "give one file, stones such as 9,9 8,10 10,10, or a file and then stones"
                );
                (records::load(path, &options)?, stones)
            }
            None => {
                let read = records::read_typed(&joined(&self.words), &options);
                (read.context("the stones")?, String::new())
            }
        };
        let record = &mut loaded.record;
        let recorded = record.game.clone();
        if let Some(turn) = self.turn {
            let played = recorded.turns().len();
            ensure!(
                turn <= played + 1,
                "--turn {turn} is past the end: the game has {played} turns"
            );
            record.game = after_turns(&recorded, turn - 1);
        }
        play_on(&mut record.game, &what_if).context("the stones after the file")?;
        if record.game != recorded {
            (record.stated, record.caveat) = (None, None);
        }
        Ok(loaded)
    }

    pub fn collection(&self, settings: &Settings) -> Result<Collection> {
        let path = self.file().filter(|_| self.words.len() == 1);
        Collection::open(path.context("--all takes one file")?, &self.options(settings)?)
    }

    fn options(&self, settings: &Settings) -> Result<records::Options> {
        let blocks = parse_points(&self.block.join(" ")).context("--block")?;
        let game = GameRequest { k: self.k, ..settings.game.clone() };
        Ok(records::Options { number: self.number, game, blocks })
    }
}

/// Tic-tac-toe's `5 1 9` is stones too, and so is an empty text.
fn is_stones(text: &str) -> bool {
    records::looks_like_stones(text) || parse_points(text).is_ok()
}

fn joined(words: &[PathBuf]) -> String {
    words.iter().map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
}

fn play_on(game: &mut Game, stones: &str) -> Result<()> {
    let cells = records::parse_cells(stones, game.variant())?;
    let Some((&last, others)) = cells.split_last() else { return Ok(()) };
    others.iter().try_for_each(|&cell| game.play_stone(cell))?;
    // A winning stone needs no spare one.
    match game.outcome().is_none() && game.judge(&[last]) == Some(Verdict::Win) {
        true => game.play_turn(&[last]),
        false => game.play_stone(last),
    }
}
