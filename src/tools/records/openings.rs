//! Records as the positions that the arena starts its games from.

use std::io::Read;

use anyhow::{Context, Result, ensure};

use super::record::Options;
use super::{formats, text_file};
use crate::bot::game_request::{GameKind, GameRequest, Size};
use crate::inarow::rules::{Cell, Game, Kind, Setup, Variant};

/// The stones of each game and variation in a file of any format. The first bad one ends the reading.
pub fn read_openings(source: impl Read, variant: Variant) -> Result<Vec<Vec<Cell>>> {
    let mut game = match variant.kind() {
        Kind::Connect6 => GameRequest { rules: Some(variant.rules()), ..GameRequest::default() },
        Kind::TicTacToe => {
            GameRequest { k: Some(variant.winning_run()), ..GameRequest::of(GameKind::TicTacToe) }
        }
    };
    game.size = Some(Size { width: variant.width(), height: variant.height() });
    let options = Options { game, are_openings: true, ..Options::default() };
    let (text, mut openings) = (text_file::read(source)?, Vec::new());
    for (_, found) in formats::find_games(&text, &options)? {
        let (line, mut record) = (found.line, found.record(&options)?);
        for number in 1..=record.tree.variations() {
            record.choose_variation(number)?;
            openings.push(opening(&record.game, variant).with_context(|| format!("line {line}"))?);
        }
    }
    openings.retain(|stones| !stones.is_empty());
    ensure!(!openings.is_empty(), "there is no opening in it");
    Ok(openings)
}

fn opening(told: &Game, variant: Variant) -> Result<Vec<Cell>> {
    let stones = told.played_cells();
    let game = Game::from_cells(variant, &[], &stones)?;
    let is_plain = told.board().blocks().is_empty() && *told.setup() == Setup::EMPTY;
    ensure!(is_plain && game.stones().eq(told.stones()), "an opening is ordinary turns only");
    let count = stones.len();
    ensure!(game.pending().is_empty(), "{count} stones stop in mid-turn: give an odd number");
    ensure!(game.outcome().is_none(), "the game is over already");
    Ok(stones)
}
