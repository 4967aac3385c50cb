//! The games in a log of `yukmok-arena`.

use anyhow::{Result, bail};

use super::scanner::Scanner;
use super::{Format, Options, Record};
use crate::inarow::notation::cells_of;
use crate::tools::arena_log::{LogLine, Play};

pub const FORMAT: Format = Format {
    starts,
    // Games are logged as they end, which with several jobs is not in their own order.
    own_number: |text| line(text).ok().map(|line| line.game.number as usize),
    parse: |text, options| text.blame(parse(text, options)),
};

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
    let LogLine { settings, game: played, .. } = line(text)?;
    let variant = settings.terms.variant()?;
    let Play::Stones(moves) = &played.play else { bail!("this game is not played with stones") };
    let mut game = moves.replay(variant)?;
    game.block(&cells_of(&options.blocks, variant)?)?;
    Ok(Record::new(game, [played.first, !played.first].map(|side| settings.entrant(side).label())))
}

fn line(text: Scanner) -> Result<LogLine> {
    LogLine::parse(text.rest())
}
