//! What the tree search asks of a game.

use super::proof::Proof;
use crate::base::budget::Budget;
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

    /// Tells apart the positions of one set of rules and blocks.
    fn key(&self) -> u64;

    fn mover(&self) -> Color;

    fn stones_left(&self) -> usize;

    /// Whether the mover has begun a turn of several stones.
    fn is_mid_turn(&self) -> bool {
        false
    }

    /// The result, if it is plain before any evaluation. A drawn end must be.
    fn ending(&mut self) -> Option<Proved>;

    /// The result, if the game's own solver proves it with the effort that the `prospect` earns.
    /// This is asked right after the first evaluation, and again as the visits grow.
    /// The `policy` holds the likeliest moves.
    fn prove(&mut self, prospect: Prospect, policy: &[Rated], budget: Budget) -> ProofAttempt;

    /// The stones to search. Each one left out must be no better than one of these, or lose at
    /// once. With none, the opponent wins in its next turn.
    fn moves(&mut self) -> CellSet;

    /// Adds a logit for each promising one of `moves`, and judges the position. The other moves
    /// get the least prior.
    fn evaluate(&mut self, moves: CellSet, rated: &mut Vec<Rated>) -> Evaluation;

    /// Asked as more and more stones here are proved to lose: are most others sure to lose too?
    fn defences(&mut self, _lost: u32, _budget: Budget) -> Option<Defences> {
        None
    }
}

/// An evaluator's opinion of a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Evaluation {
    /// From -1 to 1, for the case that the mover has no short win.
    pub value: f32,
    /// The chance that a short run of the solver finds the mover a win.
    pub tactics: f32,
    /// How far off the expected score is likely to be.
    pub error: f32,
    /// The chance of a draw.
    pub draw: f32,
}

impl Evaluation {
    /// The error in an ordinary position.
    pub const USUAL_ERROR: f32 = 0.075;

    /// From an evaluator that knows nothing but the value.
    pub fn of(value: f32) -> Self {
        Self { value, tactics: 0.0, error: Self::USUAL_ERROR, draw: 0.0 }
    }
}

/// What the tree knows of a position that it would like to have proved.
#[derive(Clone, Copy, Debug)]
pub struct Prospect {
    /// Zero at a new leaf.
    pub visits: u32,
    pub value: f32,
    pub tactics: f32,
}

/// A move and the logarithm of its unnormalised prior.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rated {
    pub cell: Cell,
    pub logit: f32,
}

/// What came of asking a game's solver.
pub enum ProofAttempt {
    Proved(Proved),
    /// The chance that the mover has a win all the same.
    Open {
        tactics: f32,
    },
}

/// A result, with the rest of the mover's turn if it is a win.
pub struct Proved {
    pub proof: Proof,
    pub turn: Turn,
}

/// Unless a stone still to be played in this turn is among `cells`, the opponent wins in `turns`.
pub struct Defences {
    pub cells: CellSet,
    pub turns: u8,
}
