//! Stones in order of play: `9,9 8,10 10,10`, `1.j10 2.i11k11`, `black JJJJ white IKKK`.

mod line;
mod rows;
mod split;
pub mod table;
mod turns;

use anyhow::{Result, anyhow};

use super::header::Header;
use super::record::{Found, Options, Record};
use super::scanner::Scanner;
use super::stated;
use crate::inarow::notation::Point;
use crate::inarow::rules::{Cell, RuleSet, Variant};
use line::{A_CELL, Line, Stone, Tail};
pub use split::Source;
use split::Splitter;

/// Whether the first line that is no heading has a stone.
pub fn begins<'a>(lines: impl IntoIterator<Item = Scanner<'a>>, options: &Options) -> bool {
    let small = options.game.variant().is_ok_and(is_small);
    let mut lines = lines.into_iter().map(|text| Line::new(text, small));
    let is_body = |line: &Line| !line.stones.is_empty() || matches!(line.tail, Tail::Unreadable(_));
    lines.find(is_body).is_some_and(|line| !line.stones.is_empty())
}

pub fn games<'a>(
    text: Scanner<'a>,
    source: Source,
    options: &'a Options,
) -> impl Iterator<Item = Found<'a>> {
    let variant = options.game.variant().ok();
    let has_pairs = variant.is_none_or(|variant| variant.stones_a_turn() == 2);
    Splitter::new(text.content(), source, variant.is_some_and(is_small), has_pairs)
        .map(move |lines| Found::new(lines[0].text.line(), move || parse(&lines, source, options)))
}

/// The cells in a line that a person typed, in any spelling that a list may have.
pub fn parse_cells(text: &str, variant: Variant) -> Result<Vec<Cell>> {
    let line = Line::new(Scanner::new(text), is_small(variant));
    let is_plain = line.label.or(line.open_number).is_none();
    match line.tail {
        Tail::Nothing if is_plain => line.stones.iter().map(|it| it.point.on(variant)).collect(),
        Tail::Unreadable(at) | Tail::Result(at) => Err(anyhow!(at.expectation(A_CELL))),
        _ => Err(anyhow!(line.text.expectation(A_CELL))),
    }
}

fn is_small(variant: Variant) -> bool {
    Point::Numbered(1).on(variant).is_ok()
}

fn parse(lines: &[Line], source: Source, options: &Options) -> Result<Record> {
    let (mut header, mut stones) = (Header::default(), Vec::<Stone>::new());
    let (mut has_tags, mut open_number) = (false, None);
    for line in lines {
        let start = stones.len();
        stones.extend(&line.stones);
        if let Some(first) = stones.get_mut(start) {
            first.number = first.number.or(line.label).or(open_number);
        }
        open_number = line.open_number;
        match &line.tail {
            Tail::Nothing => {}
            Tail::Title if stones.is_empty() => {}
            Tail::Title => return Err(line.text.expected(A_CELL)),
            Tail::Unreadable(at) if stated::side(at.rest()).is_some() => {
                return Err(
                    at.error("a colour with no stone: name its column `winner`, or add `wins`")
                );
            }
            Tail::Unreadable(at) => return Err(at.expected(A_CELL)),
            Tail::Result(at) => header.state_result(*at, at.rest()),
            Tail::Tags(tags) => {
                has_tags = true;
                tags.iter().try_for_each(|tag| header.read(line.text, tag.0, tag.1, options))?;
            }
        }
    }
    // The one number in front of a game counts games, or the turns that a problem takes.
    if let [first, others @ ..] = &mut stones[..]
        && others.iter().all(|stone| stone.number.is_none())
    {
        first.number = None;
    }
    // Numbers are the contest's way to write a cell, and letters everybody else's.
    let has_letters = stones.iter().any(|stone| !{ stone.at }.at_digit());
    let is_foreign = match source {
        Source::Typed => has_letters && stones.iter().any(|stone| stone.number.is_some()),
        Source::File | Source::Openings => has_letters || has_tags,
    };
    let usual = if is_foreign { RuleSet::Standard } else { RuleSet::default() };
    let mut game = header.new_game(options, usual)?;
    turns::play(&mut game, &stones)?;
    header.finish(game, options)
}
