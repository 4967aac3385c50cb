//! Proven results.

/// A result under best play, for the side to move. A number counts the winner's turns from here,
/// the winning one included; it is an upper bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    /// The side to move wins.
    Win(u8),
    /// The other side wins.
    Loss(u8),
    /// Neither side can force a win.
    Draw,
}

impl Proof {
    /// The same result for the side whose turn has just ended.
    pub(crate) fn for_previous_mover(self) -> Self {
        match self {
            Self::Win(turns) => Self::Loss(turns),
            Self::Loss(turns) => Self::Win(turns.saturating_add(1)),
            Self::Draw => Self::Draw,
        }
    }

    pub(crate) fn value(self) -> f32 {
        match self {
            Self::Win(_) => 1.0,
            Self::Loss(_) => -1.0,
            Self::Draw => 0.0,
        }
    }

    /// Higher is better: a quick win, and a slow loss.
    pub(crate) fn merit(self) -> i32 {
        match self {
            Self::Win(turns) => 256 - i32::from(turns),
            Self::Loss(turns) => i32::from(turns) - 256,
            Self::Draw => 0,
        }
    }
}
