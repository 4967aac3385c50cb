//! Cells as the protocol writes them: `x,y`.

use std::str::FromStr;

use anyhow::{Context, Result, ensure};

use crate::base::text::{parse_count, quoted};
use crate::inarow::rules::{Cell, Variant};

/// A cell as somebody named it, not yet checked against a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Point {
    At {
        x: usize,
        y: usize,
    },
    /// `1` to `9` on a 3×3 board, row by row.
    Numbered(usize),
}

impl Point {
    pub fn on(self, variant: Variant) -> Result<Cell> {
        match self {
            Self::At { x, y } => variant.cell(x, y),
            Self::Numbered(number) => {
                let is_3x3 = (variant.width(), variant.height()) == (3, 3);
                ensure!(is_3x3, "{number} is not a cell: write x,y");
                ensure!((1..=9).contains(&number), "{number} is not a cell: write 1 to 9, or x,y");
                variant.cell((number - 1) % 3, (number - 1) / 3)
            }
        }
    }
}

impl FromStr for Point {
    type Err = anyhow::Error;

    /// Reads one of the [`words`].
    fn from_str(word: &str) -> Result<Self> {
        let parse = || match word.split_once(',') {
            Some((x, y)) => Ok(Self::At { x: parse_count(x)?, y: parse_count(y)? }),
            None => parse_count(word).map(Self::Numbered),
        };
        parse().ok().with_context(|| format!("{} is not a cell: write x,y from 0,0", quoted(word)))
    }
}

/// Splits at blanks, except around a comma or one of `joiners`. Full-width commas become plain.
pub fn words(text: &str, joiners: &[char]) -> Vec<String> {
    let joins = |sign: char| sign == ',' || joiners.contains(&sign);
    let mut words: Vec<String> = Vec::new();
    for piece in text.replace('，', ",").split_whitespace() {
        match words.last_mut() {
            Some(word) if word.ends_with(joins) || piece.starts_with(joins) => word.push_str(piece),
            _ => words.push(piece.to_owned()),
        }
    }
    words
}

/// A list such as `9,9 8, 10`, which may be empty.
pub fn parse_points(text: &str) -> Result<Vec<Point>> {
    words(text, &[]).iter().map(|word| word.parse()).collect()
}

/// The cells that `points` name on this board.
pub fn cells_of(points: &[Point], variant: Variant) -> Result<Vec<Cell>> {
    points.iter().map(|point| point.on(variant)).collect()
}

/// A list such as `9,9 8,10`.
pub fn format_cells(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}
