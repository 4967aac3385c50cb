//! What a shot did.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Miss,
    Hit,
    /// With the ship's length, where the judge tells it.
    Sunk(Option<u8>),
}

impl Answer {
    pub const fn is_sinking(self) -> bool {
        matches!(self, Self::Sunk(_))
    }

    /// Whether this is `truth`, perhaps with the length left out.
    pub fn agrees_with(self, truth: Self) -> bool {
        self == truth || self == Self::Sunk(None) && truth.is_sinking()
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Miss => f.write_str("miss"),
            Self::Hit => f.write_str("hit"),
            Self::Sunk(None) => f.write_str("sunk"),
            Self::Sunk(Some(length)) => write!(f, "sunk {length}"),
        }
    }
}
