//! The games in a log of `yukmok-arena`.

use std::collections::HashSet;

use anyhow::{Result, bail};

use crate::inarow::notation::cells_of;
use crate::inarow::rules::Color;
use crate::tools::matches::log_format::{LogLine, Play};
use crate::tools::records::header::add_result;
use crate::tools::records::record::{FoundGame, Options, Record, visible_char};
use crate::tools::records::scanner::Scanner;
use crate::tools::records::stated::Stated;

pub fn begins(text: Scanner) -> bool {
    let start = text.rest();
    start.starts_with('{') && ["\"version\"", "\"match\""].iter().all(|key| start.contains(key))
}

/// Games are logged as they end, which may be out of order, so each keeps the arena's number. Where
/// numbers repeat, as in a tournament, the games are counted from the top instead.
pub fn games<'a>(
    mut text: Scanner<'a>,
    options: &'a Options,
) -> impl Iterator<Item = (usize, FoundGame<'a>)> {
    // A game begins with a brace at the start of a line, so a log may be pretty-printed.
    let games = std::iter::from_fn(move || {
        text.peek()?;
        Some(text.take_counted(text.rest().find("\n{").unwrap_or(text.rest().len())))
    });
    let numbers =
        Vec::from_iter(games.clone().map(|it| Some(parse(it).ok()?.game.number as usize)));
    let mut taken = HashSet::new();
    let are_unique = numbers.iter().flatten().all(|&number| taken.insert(number));
    // A damaged game has lost its number, and gets one that is free.
    let mut free = (1..).filter(move |number| !are_unique || !taken.contains(number));
    games.zip(numbers).filter_map(move |(game, own)| {
        let read = move || game.locate(parse(game).and_then(|line| record(&line, options)));
        Some((
            own.filter(|_| are_unique).or_else(|| free.next())?,
            FoundGame::new(game.line(), read),
        ))
    })
}

fn parse(game: Scanner) -> Result<LogLine> {
    LogLine::parse(game.rest().trim_end().trim_end_matches('`'))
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
            let cause = fault.cause.chars().map(visible_char).collect();
            Stated::Forfeit { loser, kind: fault.kind.to_string(), cause }
        }
    };
    add_result(&mut record, stated).map(|()| record)
}
