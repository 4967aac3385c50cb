//! Monte Carlo tree search with proven results, for any game behind [`Explorer`].
//!
//! One stone is one ply, so a side may move twice running. Nodes are found by the position's key,
//! which merges the two orders of a turn and keeps the tree from one turn to the next. All threads
//! share the tree and lock one node at a time.

mod choice;
mod keys;
mod listing;
mod node;
mod playout;
mod proof;
mod store;
mod tree;
mod tuning;

pub use choice::Choice;
pub use keys::stone_key;
pub use proof::Proof;
pub use tree::Tree;
pub use tuning::Tuning;

use crate::inarow::rules::{Cell, CellSet, Color, Turn};

/// One thread's walk through a game. All results are from the mover's side.
pub trait Explorer: Send {
    /// Returns to the position being searched.
    fn rewind(&mut self);

    fn play(&mut self, cell: Cell);

    /// Stands at the position that `stones` lead to from the one being searched.
    fn go_to(&mut self, stones: &[Cell]) {
        self.rewind();
        stones.iter().for_each(|&cell| self.play(cell));
    }

    /// Tells apart the positions that one [`Tree`] holds while each board follows from the last.
    fn key(&self) -> u64;

    fn mover(&self) -> Color;

    /// The result, if it can be proved without the tree; a drawn end must be. This is asked at
    /// the first visit, and again as `visits` grows and earns more effort.
    fn prove(&mut self, visits: u32) -> Option<Proved>;

    /// The stones to search. Each one left out must be no better than one of these, or lose at
    /// once. With none, the opponent wins in its next turn.
    fn moves(&mut self) -> CellSet;

    /// Adds a logit for each promising one of `moves` and returns the value, from -1 to 1. The
    /// other moves get the least prior.
    fn evaluate(&mut self, moves: CellSet, rated: &mut Vec<Rated>) -> f32;

    /// Asked once a stone here has been proved to lose: are most others sure to lose too?
    fn defences(&mut self) -> Option<Defences> {
        None
    }
}

/// A move and the logarithm of its unnormalised prior.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rated {
    pub cell: Cell,
    pub logit: f32,
}

/// A result, with the rest of the mover's turn if it is a win.
pub struct Proved {
    pub proof: Proof,
    pub turn: Turn,
}

/// Every stone outside `cells` loses, to a win of at most `turns` turns.
pub struct Defences {
    pub cells: CellSet,
    pub turns: u8,
}
