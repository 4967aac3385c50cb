//! The games in a log of `yukmok-arena`.

use anyhow::{Result, bail, ensure};

use crate::inarow::notation::cells_of;
use crate::inarow::rules::Color;
use crate::tools::matches::log_format::{LogLine, Play};
use crate::tools::records::header::add_result;
use crate::tools::records::record::{Found, Options, Record, printable};
use crate::tools::records::scanner::Scanner;
use crate::tools::records::stated::Stated;

const LARGEST_GAME_BYTES: usize = 256 << 10;

pub fn begins(text: Scanner) -> bool {
    let start = text.head(LARGEST_GAME_BYTES).rest();
    start.starts_with('{') && ["\"version\"", "\"match\""].iter().all(|key| start.contains(key))
}

/// A game begins with a brace at the start of a line, so a log may be pretty-printed.
pub fn games<'a>(mut text: Scanner<'a>, options: &'a Options) -> impl Iterator<Item = Found<'a>> {
    std::iter::from_fn(move || {
        text.peek()?;
        let game = text.take_counted(text.rest().find("\n{").unwrap_or(text.rest().len()));
        let line = game.locate(parse(game.rest()));
        // Games are logged as they end, which with several jobs is not in their own order.
        let own_number = line.as_ref().ok().map(|line| line.game.number as usize);
        let read = move || line.and_then(|line| game.locate(record(&line, options)));
        Some(Found { own_number, ..Found::new(game.line(), read) })
    })
}

fn parse(text: &str) -> Result<LogLine> {
    ensure!(text.len() <= LARGEST_GAME_BYTES, "this is too long for a game of an arena log");
    LogLine::parse(text.trim_end().trim_end_matches('`'))
}

fn record(LogLine { settings, game: played, .. }: &LogLine, options: &Options) -> Result<Record> {
    let variant = settings.terms.variant()?;
    let Play::Stones(moves) = &played.play else { bail!("this game is not played with stones") };
    let mut game = moves.replay(variant)?;
    game.block(&cells_of(&options.blocks, variant)?)?;
    let names = [played.first, !played.first].map(|side| settings.entrant(side).label());
    let mut record = Record::new(game, names);
    let loser = if played.winner == Some(played.first) { Color::White } else { Color::Black };
    let stated = match (played.winner, &played.fault) {
        (None, _) => Stated::Draw,
        (Some(_), None) => Stated::Resignation { loser },
        (Some(_), Some(fault)) => {
            let cause = fault.cause.chars().map(printable).collect();
            Stated::Forfeit { loser, kind: fault.kind.to_string(), cause }
        }
    };
    add_result(&mut record, stated).map(|()| record)
}
