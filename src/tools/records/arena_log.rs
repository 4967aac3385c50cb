//! The logs of `yukmok-arena`: one JSON object a game. Only the fields that replay it are read.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::scanner::Scanner;
use super::{Format, Options, Record};
use crate::bot::game_request::{GameKind, GameRequest};
use crate::inarow::notation::{cells_of, parse_points};

const VERSION: u32 = 1;

pub const FORMAT: Format = Format {
    starts,
    own_number: |text| object::<Numbered>(text).ok().map(|entry| entry.game.number),
    parse: |text, options| text.blame(parse(text, options)),
};

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

/// Games are logged as they end, which with several jobs is not in the order of their numbers.
#[derive(Deserialize)]
struct Numbered {
    game: Number,
}

#[derive(Deserialize)]
struct Number {
    number: usize,
}

#[derive(Deserialize)]
struct Entry {
    r#match: Terms,
    game: Played,
}

#[derive(Deserialize)]
struct Terms {
    game: String,
    size: String,
    k: Option<usize>,
    rules: Option<String>,
    a: Entrant,
    b: Entrant,
}

#[derive(Deserialize)]
struct Entrant {
    command: String,
    name: Option<String>,
}

#[derive(Deserialize)]
struct Played {
    first: Side,
    play: Moves,
}

#[derive(Deserialize)]
enum Side {
    A,
    B,
}

#[derive(Deserialize)]
struct Moves {
    blocks: String,
    turns: Vec<String>,
}

pub fn begins(mut text: Scanner) -> bool {
    text.eat("{\"")
}

fn starts(text: Scanner) -> Result<Vec<usize>> {
    let is_object = |mut line: Scanner| line.rest().starts_with('{') || line.eat("{\"VERSION");
    let starts: Vec<_> =
        text.lines().filter(|&line| is_object(line)).map(|line| line.offset()).collect();
    if starts.is_empty() { Err(text.expected("one JSON object a line")) } else { Ok(starts) }
}

fn parse(text: Scanner, options: &Options) -> Result<Record> {
    let Versioned { version } = object(text)?;
    ensure!(version == VERSION, "this yukmok reads version {VERSION} of arena logs, not {version}");
    let Entry { r#match: terms, game: played } = object(text)?;
    let mut request = GameRequest::of(terms.game.parse()?);
    request.size = Some(terms.size.parse()?);
    match request.kind() {
        GameKind::Connect6 => request.rules = terms.rules.as_deref().map(str::parse).transpose()?,
        _ => request.k = terms.k,
    }
    let variant = request.variant()?;
    let cells = |text: &str| cells_of(&parse_points(text)?, variant);
    let mut game = options.new_game(variant)?;
    game.block(&cells(&played.play.blocks)?)?;
    for (number, turn) in (1..).zip(&played.play.turns) {
        let played = cells(turn).and_then(|turn| game.play_turn(&turn));
        played.with_context(|| format!("turn {number}"))?;
    }
    let [a, b] = [&terms.a, &terms.b].map(|side| side.name.as_deref().unwrap_or(&side.command));
    Ok(match played.first {
        Side::A => Record::new(game, [a, b]),
        Side::B => Record::new(game, [b, a]),
    })
}

fn object<T: DeserializeOwned>(text: Scanner) -> Result<T> {
    let mut json = serde_json::Deserializer::from_str(text.rest());
    T::deserialize(&mut json).context("not a Connect6 or tic-tac-toe game of an arena log")
}
