//! Which game the command line names, and which position in it.

use std::collections::HashSet;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::base::text::parse_positive;
use crate::bot::game_request::GameRequest;
use crate::bot::settings::{SEARCH, Settings, flag, flags};
use crate::inarow::notation::parse_points;
use crate::inarow::rules::Game;
use crate::tools::records::{self, Loaded, Record, after_turns, text_file};

#[derive(clap::Args)]
pub struct Input {
    /// A record file, - for standard input, or stones in order of play: 9,9 8,10 10,10 or
    /// j10 i11 k11. Stones after a file are played on from --turn. --all takes several files
    /// and folders
    #[arg(required = true, value_name = "FILE|STONES")]
    words: Vec<PathBuf>,
    /// Which of the file's games to read [default: the first]
    #[arg(long, value_name = "N")]
    number: Option<usize>,
    /// Which of an SGF game's variations to read [default: the first]
    #[arg(long, value_name = "N")]
    variation: Option<usize>,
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

/// Where a game comes from.
#[derive(Clone, Default)]
pub struct Origin {
    /// Named only where there are several.
    pub file: Option<String>,
    /// `None` for a file in which no game was found.
    pub number: Option<usize>,
    pub games_in_file: usize,
}

/// A game, or why it cannot be read.
pub type Read = (Origin, Result<Record>);

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game = self.number.filter(|_| self.file.is_none() || self.games_in_file > 1);
        let parts = self.file.iter().cloned().chain(game.map(|number| format!("game {number}")));
        f.write_str(&Vec::from_iter(parts).join(", "))
    }
}

impl Input {
    /// The settings of a command that searches this input, with its own flags for the `effort`.
    pub fn settings_flags(effort: &[clap::Arg]) -> Vec<clap::Arg> {
        let game = "connect6 or tictactoe, unless the input states it [default: connect6]";
        let rules = "Connect6 rules: 2017, 2017-strict, 2018 or standard, unless the input states \
            them [default: standard for records from elsewhere, else 2017]";
        let reworded = [flag("game").help(game), flag("rules").help(rules)];
        [&reworded, effort, &flags(&["size", "notation", "book"]), &flags(SEARCH)].concat()
    }

    /// Every file that is named, or that lies in a folder which is named.
    pub fn files(&self) -> Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        self.words.iter().try_for_each(|word| add_files(word, &mut files))?;
        Ok(files)
    }

    /// The first word, unless it is a stone.
    fn file(&self) -> Option<&Path> {
        let path = self.words.first()?;
        (path.is_file() || !is_stones(&joined(&self.words))).then_some(path)
    }

    /// Whether it is a file's game up to its end, with no stones added.
    pub fn is_whole_file(&self) -> bool {
        self.file().is_some() && self.words.len() == 1 && self.turn.is_none()
    }

    pub fn load(&self, settings: &Settings) -> Result<(Origin, Record)> {
        let options = self.options(settings)?;
        let (loaded, what_if) = match self.file() {
            Some(path) => {
                let stones = joined(&self.words[1..]);
                ensure!(!path.is_dir(), "{} is a folder, which needs --all", path.display());
                ensure!(
                    is_stones(&stones),
                    "give one file, stones such as 9,9 8,10 10,10, or a file and then stones; \
                     several files need --all"
                );
                (records::load(path, &options), stones)
            }
            None => {
                let read = records::parse(joined(&self.words).as_bytes(), &options);
                (read.context("the stones"), String::new())
            }
        };
        let Loaded { mut record, number, games_in_file } =
            records::as_typed(loaded, &self.block.join(" "))?;
        let (mut game, played) = (record.game.clone(), record.game.turns().len());
        if let Some(turn) = self.turn {
            ensure!(
                turn <= played + 1,
                "--turn {turn} is past the end: the game has {played} turns"
            );
            game = after_turns(&game, turn - 1);
        }
        records::as_typed(play_on(&mut game, &what_if), &what_if)
            .context("the stones after the file")?;
        record.replace_game(game);
        Ok((Origin { file: None, number: Some(number), games_in_file }, self.noted(record)))
    }

    /// The position of [`Self::load`], or the empty board where there are no words.
    pub fn game(&self, settings: &Settings) -> Result<Game> {
        if self.words.is_empty() {
            let options = self.options(settings)?;
            return options.new_game(options.game.variant()?);
        }
        Ok(self.load(settings)?.1.game)
    }

    /// The games of all the files. A file that is named twice counts once.
    pub fn load_all(&self, settings: &Settings) -> Result<Vec<Read>> {
        let is_file = |word: &PathBuf| word.exists() || !is_stones(&word.to_string_lossy());
        ensure!(self.words.iter().all(is_file), "--all takes files and folders, not stones");
        let (mut files, mut seen) = (self.files()?, HashSet::new());
        files.retain(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));
        ensure!(!files.is_empty(), "the folder holds no file");
        let (options, mut all) = (self.options(settings)?, Vec::new());
        for path in &files {
            let file = (files != self.words[..1]).then(|| path.display().to_string());
            let read = |text: String| Ok(Vec::from_iter(records::games(&text, &options)?));
            let mut games = match records::open(path).and_then(text_file::read).and_then(read) {
                Ok(games) => games,
                Err(error) if file.is_none() => return Err(error.context(records::name_of(path))),
                Err(error) => {
                    all.push((Origin { file, ..Origin::default() }, Err(error)));
                    continue;
                }
            };
            games.sort_by_key(|&(number, _)| number);
            let origin = Origin { file, number: None, games_in_file: games.len() };
            for (number, record) in games {
                let origin = Origin { number: Some(number), ..origin.clone() };
                all.push((origin, record.map(|it| self.noted(it))));
            }
        }
        Ok(all)
    }

    /// Adds a caveat if the record has other lines of play than the one that is analysed.
    fn noted(&self, mut record: Record) -> Record {
        let (count, number) = (record.tree.variations(), self.variation.unwrap_or(1));
        if count > 1 {
            record.add_caveat(&format!(
                "The record has {count} variations, and this is number {number}; --variation \
                 chooses another."
            ));
        }
        record
    }

    fn options(&self, settings: &Settings) -> Result<records::Options> {
        let blocks = parse_points(&self.block.join(" ")).context("--block")?;
        let game = GameRequest { k: self.k, ..settings.game.clone() };
        let &Self { number, variation, .. } = self;
        Ok(records::Options { number, variation, game, blocks, are_openings: false })
    }
}

/// Hidden files, links to folders, and pages of earlier reviews are passed over inside a folder.
fn add_files(path: &Path, files: &mut Vec<PathBuf>) -> Result<()> {
    if !path.is_dir() {
        files.push(path.to_owned());
        return Ok(());
    }
    let entries = path.read_dir().and_then(|it| it.map(|entry| Ok(entry?.path())).collect());
    let mut entries: Vec<PathBuf> = entries.with_context(|| path.display().to_string())?;
    entries.sort();
    entries.retain(|it| {
        let is_hidden =
            it.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        let is_page = it.extension().is_some_and(|it| it == "html" || it == "htm");
        !is_hidden && !is_page && (it.is_file() || it.is_dir() && !it.is_symlink())
    });
    entries.iter().try_for_each(|entry| add_files(entry, files))
}

/// Tic-tac-toe's `5 1 9` is stones too, and so is an empty text.
fn is_stones(text: &str) -> bool {
    records::looks_like_stones(text) || parse_points(text).is_ok()
}

fn joined(words: &[PathBuf]) -> String {
    words.iter().map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
}

fn play_on(game: &mut Game, stones: &str) -> Result<()> {
    let cells = records::parse_typed(stones, game.variant())?;
    let Some((&last, others)) = cells.split_last() else { return Ok(()) };
    others.iter().try_for_each(|&cell| game.play_stone(cell))?;
    game.play_stone_or_win(last)
}
