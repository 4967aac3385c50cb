//! Stones in order of play: `9,9 8,10 10,10`, `1.j10 2.i11k11`, `black JJJJ white IKKK`.
//!
//! ```text
//! game    = heading* stones+
//! heading = tag+ | title
//! stones  = [label] (turn-number | colour | cell)* [result] [comment]
//! ```
//!
//! `line` reads one line, `split` groups lines into games, and `turns` checks and plays the stones.

mod line;
mod split;
mod turns;

use anyhow::{Result, anyhow};

use crate::inarow::rules::{Cell, RuleSet, Variant};
use crate::tools::records::header::Header;
use crate::tools::records::record::{FoundGame, Options, Record};
use crate::tools::records::scanner::{Scanner, Written};
use crate::tools::records::stated;
pub use line::{A_CELL, Gap, ListLine, Stone, Tail, is_ruling};
use split::GameLines;
pub use turns::play;

/// Whether the first line that is no heading has a stone.
pub fn begins<'a>(lines: impl IntoIterator<Item = Scanner<'a>>, options: &Options) -> bool {
    let mut lines = lines.into_iter().map(|text| ListLine::new(text, options.game.variant().ok()));
    let is_body =
        |line: &ListLine| !line.stones.is_empty() || matches!(line.tail, Tail::Unreadable(_));
    lines.find(is_body).is_some_and(|line| !line.stones.is_empty())
}

/// Whether `text` starts with a cell, such as `9,9` or `j10`, or with Little Golem's `1.j10`.
pub fn looks_like_stones(text: &str) -> bool {
    begins([Scanner::new(text)], &Options::default())
}

pub fn games<'a>(text: Scanner<'a>, options: &'a Options) -> impl Iterator<Item = FoundGame<'a>> {
    // Options that name no game are reported when the game is read.
    let variant = options.game.variant().unwrap_or(Variant::full_connect6(RuleSet::Standard));
    split::split(text, variant, options.are_openings)
        .map(move |game| FoundGame::new(game.lines[0].text.line(), move || parse(&game, options)))
}

/// The cells in a line that a person typed, in any spelling that a list may have.
pub fn parse_typed(text: &str, variant: Variant) -> Result<Vec<Cell>> {
    let line = ListLine::new(Scanner::new(text), Some(variant));
    let is_plain = line.label.or(line.open_number).is_none();
    match line.tail {
        Tail::Nothing if is_plain => line.stones.iter().map(|it| it.cell.on(variant)).collect(),
        Tail::Unreadable(at) | Tail::Result(at) => Err(anyhow!(at.expectation(A_CELL))),
        _ => Err(anyhow!(line.text.expectation(A_CELL))),
    }
}

/// The cells that a table's field begins with.
pub fn cells_in(field: &str) -> Vec<Written<'_>> {
    ListLine::new(Scanner::new(field), None).stones.iter().map(|stone| stone.cell).collect()
}

fn parse(game: &GameLines, options: &Options) -> Result<Record> {
    if let Some(line) = game.doubt {
        return Err(line.error(
            "this may be a new game, or the rest of the one above: join the lines, or put a \
             title such as `Game 2` between the games",
        ));
    }
    let (mut header, mut stones) = (Header::default(), Vec::<Stone>::new());
    let (mut has_tags, mut open_number, mut last_line) = (false, None, 0);
    for line in &game.lines {
        let start = stones.len();
        stones.extend(&line.stones);
        if let Some(first) = stones.get_mut(start) {
            first.number = first.number.or(line.label).or(open_number);
            first.gap = if line.text.line() > last_line + 1 { Gap::Paragraph } else { Gap::Line };
        }
        (open_number, last_line) = (line.open_number, line.text.line());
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
                for (key, value) in tags {
                    header.read(line.text, key, value, options)?;
                }
            }
        }
    }
    // A number before the first stone alone is no turn number, but the game's or a problem's.
    if let [first, others @ ..] = &mut stones[..]
        && others.iter().all(|stone| stone.number.is_none())
    {
        first.number = None;
    }
    // Only the contest writes cells as `9,9`, so only such a list is taken to have its rules.
    let has_letters = stones.iter().any(|stone| !{ stone.at }.at_digit());
    let usual = if has_letters || has_tags { RuleSet::Standard } else { RuleSet::default() };
    let mut game = header.new_game(options, usual)?;
    play(&mut game, &stones)?;
    header.finish(game, options)
}
