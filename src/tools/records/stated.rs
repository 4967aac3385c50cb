//! Results as records word them: `1-0`, `B+R`, `white wins`, `先手胜`.

use std::fmt;

use super::scanner::{keyword, plain};
use crate::inarow::rules::{Color, Outcome};

const SIDES: [(Color, &[&str]); 2] = [
    (Color::Black, &["BLACK", "B", "先手", "黑方", "黑棋", "黑", "흑"]),
    (Color::White, &["WHITE", "W", "后手", "後手", "白方", "白棋", "白", "백"]),
];
const WINS: [&str; 9] = ["", "WIN", "WINS", "WON", "胜", "勝", "获胜", "胜利", "승"];
const LOSES: [&str; 8] = ["RESIGN", "RESIGNS", "RESIGNED", "LOSES", "LOST", "负", "負", "认输"];
const DRAWN: [&str; 8] = ["DRAW", "DRAWN", "TIE", "1/2-1/2", "½-½", "0.5-0.5", "平局", "和棋"];
const OPEN: [&str; 10] =
    ["", "*", "?", "VOID", "NONE", "NULL", "UNKNOWN", "UNFINISHED", "流局", "未决"];
const LONGEST_BYTES: usize = 40;

/// A result that the record states and the board does not show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stated {
    Resignation { loser: Color },
    Forfeit { loser: Color, kind: String, cause: String },
    Draw,
}

impl Stated {
    pub fn outcome(&self) -> Outcome {
        match *self {
            Self::Resignation { loser } | Self::Forfeit { loser, .. } => Outcome::Won(!loser),
            Self::Draw => Outcome::Draw,
        }
    }

    /// `None` for words that are no result, and `Some(None)` for a game that is said to have none.
    pub(super) fn parse(text: &str, mover: Color) -> Option<Option<Self>> {
        let is_kept = |sign: &char| !sign.is_whitespace() && !"\"'_()[]!".contains(*sign);
        let words: String = text.chars().take(LONGEST_BYTES).map(plain).filter(is_kept).collect();
        let resigns = |loser| Self::Resignation { loser };
        Some(Some(match words.trim_end_matches(['.', ',', ';']) {
            words if OPEN.contains(&words) => return Some(None),
            words if DRAWN.contains(&words) => Self::Draw,
            "1-0" | "1:0" => resigns(Color::White),
            "0-1" | "0:1" => resigns(Color::Black),
            "RESIGN" | "RESIGNS" | "RESIGNED" => resigns(mover),
            words if let Some(result) = words.strip_prefix("RESIGN") => {
                Self::parse(result, mover)??
            }
            words => side_words().find_map(|(side, word)| {
                let forfeit = |kind: &str| {
                    let cause = format!("the record says {words}");
                    Self::Forfeit { loser: !side, kind: kind.to_owned(), cause }
                };
                match words.strip_prefix(word)? {
                    "+T" | "+TIME" => Some(forfeit("late")),
                    "+F" | "+FORFEIT" => Some(forfeit("fault")),
                    rest if rest.starts_with('+') || WINS.contains(&rest) => Some(resigns(!side)),
                    rest => LOSES.contains(&rest).then(|| resigns(side)),
                }
            })?,
        }))
    }
}

impl fmt::Display for Stated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Resignation { loser } => write!(f, "{loser} resigned"),
            Self::Forfeit { loser, kind, cause } => {
                write!(f, "{loser} forfeited ({kind}: {cause})")
            }
            Self::Draw => write!(f, "The record states a draw"),
        }
    }
}

/// Whether `text` at the end of a list is a result. A colour alone is not: it could name the mover.
pub fn is_result(text: &str) -> bool {
    text.len() <= LONGEST_BYTES
        && Stated::parse(text, Color::Black).is_some()
        && (side(text).is_none() || text.ends_with('+'))
}

/// The side that a word such as `black` or `W` names.
pub fn side(word: &str) -> Option<Color> {
    let word = keyword(word);
    side_words().find(|&(_, known)| known == word).map(|(side, _)| side)
}

fn side_words() -> impl Iterator<Item = (Color, &'static str)> {
    SIDES.into_iter().flat_map(|(side, words)| words.iter().map(move |&word| (side, word)))
}
