//! The cells of any board, as people and the protocol write them: `9,9` or `j10`.

use std::str::FromStr;

use anyhow::{Context, Result, bail};

use super::quoted;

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

impl FromStr for Point {
    type Err = anyhow::Error;

    /// Reads one of the [`words`].
    fn from_str(word: &str) -> Result<Self> {
        let parse = || match (word.split_once(','), word.as_bytes()) {
            (Some((x, y)), _) => Some(Self::At { x: x.parse().ok()?, y: y.parse().ok()? }),
            (None, [letter, b'0'..=b'9', ..]) if letter.is_ascii_alphabetic() => {
                let x = usize::from(letter.to_ascii_lowercase() - b'a');
                Some(Self::At { x, y: word[1..].parse::<usize>().ok()?.checked_sub(1)? })
            }
            (None, _) => word.parse().ok().map(Self::Numbered),
        };
        let hint = "write x,y from 0, or a letter and a row such as j10";
        parse().with_context(|| format!("{} is not a cell: {hint}", quoted(word)))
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

/// A list such as `9,9 8, 10` or `j10 i11k11`, which may be empty.
pub fn parse_points(text: &str) -> Result<Vec<Point>> {
    let mut points = Vec::new();
    for word in words(text, &[]) {
        let (one, other) = split_turn(&word);
        match (one.parse(), other.parse()) {
            (Ok(one), Ok(other)) => points.extend::<[Point; 2]>([one, other]),
            _ => points.push(word.parse()?),
        }
    }
    Ok(points)
}

/// Little Golem runs the two cells of a turn together. The first part is empty for one cell.
fn split_turn(word: &str) -> (&str, &str) {
    let is_letter = |sign: char| sign.is_ascii_alphabetic();
    word.split_at(word.rfind(is_letter).filter(|_| word.starts_with(is_letter)).unwrap_or(0))
}

/// How cells are written. Both ways are always read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    /// `0,0` is the top left.
    #[default]
    Numbers,
    /// `a1` is the top left.
    Letters,
}

impl Notation {
    pub fn column(self, x: usize) -> String {
        match self {
            Self::Numbers => x.to_string(),
            Self::Letters => ('a'..='z').nth(x).unwrap_or('?').to_string(),
        }
    }

    pub fn row(self, y: usize) -> usize {
        y.saturating_add(usize::from(self == Self::Letters))
    }

    /// A place on any board. Past the last letter it is written in numbers.
    pub fn at(self, x: usize, y: usize) -> String {
        match self {
            Self::Letters if x < 26 => format!("{}{}", self.column(x), self.row(y)),
            _ => format!("{x},{y}"),
        }
    }

    /// A place as the text `typed` spells it. One that it does not name is written in `self`.
    pub fn as_typed(self, x: usize, y: usize, typed: &str) -> String {
        let parts = |sign: char| !sign.is_ascii_alphanumeric() && sign != ',';
        let words = words(typed, &[]);
        let only_numbered = words.iter().all(|word| word.parse::<usize>().is_ok());
        let pieces = words.iter().flat_map(|word| word.split(parts)).flat_map(|piece| {
            let (one, other) = split_turn(piece);
            [one, other]
        });
        let mut named = pieces.filter(|piece| match piece.parse() {
            Ok(Point::Numbered(number)) => only_numbered && x.max(y) < 3 && number == 3 * y + x + 1,
            point => point.is_ok_and(|point| point == Point::At { x, y }),
        });
        named.next().map_or_else(|| self.at(x, y), str::to_owned)
    }

    /// Rewrites the words `x,y` and `x,y-x,y` of a text from the rules, which know only numbers.
    pub fn respell(self, text: &str) -> String {
        respell_with(text, |x, y| Some(self.at(x, y)))
    }
}

/// Rewrites the cells of a text, wherever `spell` has a word for them.
pub fn respell_with(text: &str, spell: impl Fn(usize, usize) -> Option<String>) -> String {
    let ends = [' ', '-', ':', ';', '\n'];
    let respell = |piece: &str| {
        let word = piece.trim_end_matches(ends).trim_end_matches(',');
        match word.parse() {
            Ok(Point::At { x, y }) if word == format!("{x},{y}") => {
                spell(x, y).unwrap_or_else(|| word.to_owned()) + &piece[word.len()..]
            }
            _ => piece.to_owned(),
        }
    };
    text.split_inclusive(ends).map(respell).collect()
}

impl FromStr for Notation {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "numbers" => Ok(Self::Numbers),
            "letters" => Ok(Self::Letters),
            _ => bail!("unknown notation {}: use numbers or letters", quoted(name)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cell_is_read_back_from_both_notations_in_either_case() {
        for (x, y) in (0..26).flat_map(|x| (0..26).map(move |y| (x, y))) {
            let letters = Notation::Letters.at(x, y);
            for word in [Notation::Numbers.at(x, y), letters.to_uppercase(), letters] {
                assert_eq!(parse_points(&word).unwrap(), [Point::At { x, y }]);
            }
        }
        assert_eq!(
            parse_points("a1 J10 i11k11").unwrap(),
            parse_points("0,0 9,9 8,10 10,10").unwrap()
        );
    }

    #[test]
    fn half_a_cell_is_refused() {
        for word in ["j", "j0", "j+1", "j-1", "10j", "jj10", "j10k", "j10,k11", "j1é", "9,9j10"] {
            assert!(parse_points(word).is_err(), "{word}");
        }
    }

    #[test]
    fn only_the_cells_of_a_text_are_respelled() {
        let text = r#"9,9 is taken: 0,0-0,4, 30,0 "1,1" fleet 5,4,3"#;
        assert_eq!(Notation::Numbers.respell(text), text);
        assert_eq!(
            Notation::Letters.respell(text),
            r#"j10 is taken: a1-a5, 30,0 "1,1" fleet 5,4,3"#
        );
    }
}
