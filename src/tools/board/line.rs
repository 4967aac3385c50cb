//! A position as the page and its links write it: how the game starts, and the turns since.

use std::str::FromStr;

use anyhow::{Context, Error, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::base::text::{parse_count, quoted};
use crate::bot::game_request::GameRequest;
use crate::inarow::notation::{format_cells, parse_cells};
use crate::inarow::rules::{CellSet, Color, Game, Kind, Setup};

/// Every field is text, as in a link, and an empty one takes its default.
#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Start {
    game: String,
    size: String,
    rules: String,
    k: String,
    blocks: String,
    black: String,
    white: String,
    next: String,
    left: String,
}

#[derive(Deserialize, Serialize)]
pub struct GameLine {
    start: Start,
    /// An empty one is a pass.
    turns: Vec<String>,
    /// Stones that are played one by one after the turns, and so may finish a turn.
    pending: String,
}

impl Start {
    pub fn of(game: &Game) -> Self {
        let (variant, setup) = (game.variant(), game.setup());
        let (width, height) = (variant.width(), variant.height());
        let size = if width == height { width.to_string() } else { format!("{width}x{height}") };
        let mut start =
            Self { size, blocks: format_cells(game.board().blocks()), ..Self::default() };
        if variant.kind() == Kind::Connect6 {
            (start.game, start.rules) = ("connect6".into(), variant.rules().to_string());
        } else {
            (start.game, start.k) = ("tictactoe".into(), variant.winning_run().to_string());
        }
        if *setup != Setup::EMPTY {
            [start.black, start.white] = setup.stones.map(format_cells);
            start.next = setup.next.name().to_owned();
            start.left = setup.left.to_string();
        }
        start
    }

    /// The game, size and rules, as far as they are named.
    pub fn request(&self) -> Result<GameRequest> {
        Ok(GameRequest {
            kind: optional(&self.game)?,
            size: optional(&self.size)?,
            rules: optional(&self.rules)?,
            k: named(&self.k).map(parse_count).transpose().context("the stones in a row")?,
            ..GameRequest::default()
        })
    }

    pub fn game(&self) -> Result<Game> {
        let variant = self.request()?.variant()?;
        let cells = |text, what| parse_cells(text, variant).context(what);
        let mut game = Game::from_cells(variant, &cells(&self.blocks, "the blocks")?, &[])?;
        let stones = [cells(&self.black, "Black's stones")?, cells(&self.white, "White's stones")?];
        let next = match self.next.as_str() {
            "" | "black" => Color::Black,
            "white" => Color::White,
            other => bail!("next is black or white, not {}", quoted(other)),
        };
        let usual = if stones.iter().all(Vec::is_empty) { 1 } else { variant.stones_per_turn() };
        let left = named(&self.left).map_or(Ok(usual), parse_count).context("the stones left")?;
        game.set_position(Setup { stones: stones.map(CellSet::from_iter), next, left })?;
        Ok(game)
    }
}

impl GameLine {
    pub fn of(game: &Game) -> Self {
        let turns = game.turns().iter().map(format_cells).collect();
        Self { start: Start::of(game), turns, pending: format_cells(game.pending()) }
    }

    pub fn game(&self) -> Result<Game> {
        let mut game = self.start.game()?;
        for (number, turn) in (1..).zip(&self.turns) {
            play_turn(&mut game, turn).with_context(|| format!("turn {number}"))?;
        }
        for cell in parse_cells(&self.pending, game.variant())? {
            game.play_stone_or_win(cell)?;
        }
        Ok(game)
    }

    /// The game, which must leave something to search.
    pub fn open_game(&self) -> Result<Game> {
        let game = self.game()?;
        ensure!(game.outcome().is_none(), "the game is over");
        Ok(game)
    }
}

pub fn play_turn(game: &mut Game, turn: &str) -> Result<()> {
    let stones = parse_cells(turn, game.variant())?;
    if stones.is_empty() && game.outcome().is_none() {
        game.pass(game.mover());
        return Ok(());
    }
    game.play_turn(&stones)
}

pub fn optional<T: FromStr<Err = Error>>(text: &str) -> Result<Option<T>> {
    named(text).map(str::parse).transpose()
}

fn named(text: &str) -> Option<&str> {
    Some(text.trim()).filter(|text| !text.is_empty())
}
