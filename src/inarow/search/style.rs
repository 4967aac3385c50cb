//! What steers a search besides the position: its constants, and whose side it is on.

use super::tuning::TreeTuning;
use crate::inarow::rules::Color;

#[derive(Clone, Copy)]
pub struct Style {
    pub tuning: TreeTuning,
    /// The side that we play, and that wants to keep the game alive. An analysis has none.
    pub side: Option<Color>,
}

impl Style {
    /// What a draw is worth to `mover` when it chooses. The tree's values leave this out, so they stay
    /// true expected scores, and a tree can be kept when the side changes.
    pub fn draw_value(&self, mover: Color) -> f32 {
        match self.side {
            Some(side) if side == mover => -self.tuning.contempt,
            Some(_) => self.tuning.contempt,
            None => 0.0,
        }
    }

    /// An analysis wants proofs. Play only wants the win, and is stronger without a respite.
    pub fn respite_share(&self) -> f32 {
        if self.side.is_none() { self.tuning.respite_share } else { 0.0 }
    }
}
