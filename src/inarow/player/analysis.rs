//! What a search found, as plain data.

use crate::inarow::rules::Turn;
use crate::inarow::search::Proof;

/// A chosen turn.
#[derive(Clone, Debug)]
pub struct Decision {
    pub turn: Turn,
    /// What the search saw, from players that search.
    pub analysis: Option<Analysis>,
}

/// A search's view of a position, from the mover's side.
#[derive(Clone, Debug, Default)]
pub struct Analysis {
    /// The best turns, the best first. In a [`Decision`] that is the chosen one.
    pub candidates: Vec<Candidate>,
    pub playouts: u64,
}

/// One turn that the mover could play.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// The turn itself, then the best play that follows. A forced win runs to its last stone.
    pub line: Vec<Turn>,
    /// The expected score from 0 to 1, a draw counting half.
    pub win_chance: f32,
    /// The chance of a draw, from evaluators that know of it.
    pub draw_chance: f32,
    pub visits: u32,
    pub forced: Option<Proof>,
}

impl Candidate {
    /// A turn that no search has visited: with its proved result, or else as an even game.
    pub fn unsearched(turn: Turn, forced: Option<Proof>) -> Self {
        Self {
            line: vec![turn],
            win_chance: (forced.map_or(0.0, Proof::value) + 1.0) / 2.0,
            draw_chance: f32::from(forced == Some(Proof::Draw)),
            visits: 0,
            forced,
        }
    }
}
