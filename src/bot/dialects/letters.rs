//! What the Cloudict and SAU dialects share: `word argument` lines, and cells as two letters.

use anyhow::{Context, Result, ensure};

use crate::base::text::{quoted, shortened};
use crate::inarow::notation::Point;
use crate::inarow::rules::Cell;

/// Stands where a move has no stone.
pub const NO_STONE: &str = "@@";

/// The first word and the rest, in lower case.
pub fn split_command(line: &str) -> (String, String) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_ascii_lowercase(), rest.trim().to_ascii_lowercase())
}

/// The cells of a move such as `ikkk`. One stone is `jj`, `jjjj` or `jj@@`.
pub fn parse_move(text: &str) -> Result<Vec<Point>> {
    let letters: String = text.split_whitespace().collect();
    let wrong = || format!("{} is not a move: write two or four letters A to S", quoted(text));
    let (first, second) = letters.split_at_checked(2).with_context(wrong)?;
    let stones = if ["", NO_STONE, first].contains(&second) { 1 } else { 2 };
    [first, second][..stones].iter().map(|pair| parse_pair(pair).with_context(wrong)).collect()
}

/// The cells of a reply such as `move IKKK`.
pub fn parse_reply(reply: &str) -> Result<Vec<Point>> {
    let (word, stones) = split_command(reply);
    ensure!(word == "move", "{} is not a move", quoted(reply));
    parse_move(&stones)
}

pub fn parse_pair(pair: &str) -> Option<Point> {
    match *pair.as_bytes() {
        [x @ b'a'..=b's', y @ b'a'..=b's'] => {
            Some(Point::At { x: (x - b'a').into(), y: (y - b'a').into() })
        }
        _ => None,
    }
}

pub fn format_cell(cell: Cell) -> String {
    [cell.x(), cell.y()].into_iter().map(|number| char::from(b'A' + number as u8)).collect()
}

pub fn spell(x: usize, y: usize) -> Option<String> {
    (x.max(y) < Cell::MAX_SIDE).then(|| format_cell(Cell::new(x, y)))
}

/// The name becomes one short word, since a host could read a second word as a command.
pub fn name_reply(team: &str) -> String {
    format!("name {}", shortened(&team.replace(char::is_whitespace, "_"), 40))
}
