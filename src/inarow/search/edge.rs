//! A move in the tree, with what the search has learned of it.

use super::proof::Proof;
use crate::inarow::rules::Cell;

const VALUE_ONE: f32 = i16::MAX as f32;
const CELL_BITS: u32 = Cell::SLOTS.next_power_of_two().ilog2();
const DRAW_ONE: f32 = (u16::MAX >> CELL_BITS) as f32;
const RESPITE_ONE: f32 = 256.0;
const PRIOR_ONE: f32 = u16::MAX as f32;

/// A node's place in the store. The place may have been recycled, so check the key.
pub type NodeId = u32;
pub const NO_NODE: NodeId = NodeId::MAX;

/// A move, with results from the side that plays it. Visits live here, not in the child, because
/// a child can have several parents.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub child: NodeId,
    /// Counted on the way down. That is the virtual loss, which steers other threads elsewhere.
    pub visits: u32,
    /// The chance of a draw above the cell's index, which keeps an edge to 16 bytes.
    draw_and_cell: u16,
    fate: Fate,
    prior: u16,
    value: i16,
}

/// A move that is proved needs no respite, so the two share their bytes.
#[derive(Clone, Copy, Debug)]
enum Fate {
    Open { respite: i8 },
    Proved(Proof),
}

const _: () = assert!(size_of::<Edge>() == 16);

impl Edge {
    /// Until its first playout returns it looks lost, so that no second thread follows.
    pub fn new(cell: Cell, prior: f32) -> Self {
        let prior = ((prior * PRIOR_ONE) as u16).max(1);
        let (draw_and_cell, fate) = (cell.index() as u16, Fate::Open { respite: 0 });
        Self { child: NO_NODE, visits: 0, draw_and_cell, fate, prior, value: -i16::MAX }
    }

    pub fn cell(&self) -> Cell {
        Cell::from_index(usize::from(self.draw_and_cell) % (1 << CELL_BITS))
    }

    pub fn draw(&self) -> f32 {
        f32::from(self.draw_and_cell >> CELL_BITS) * (1.0 / DRAW_ONE)
    }

    pub fn proof(&self) -> Option<Proof> {
        if let Fate::Proved(proof) = self.fate { Some(proof) } else { None }
    }

    pub fn respite(&self) -> f32 {
        let respite = if let Fate::Open { respite } = self.fate { respite } else { 0 };
        f32::from(respite) * (1.0 / RESPITE_ONE)
    }

    /// What steers the search: its value with its respite, to a mover that takes a draw to be worth
    /// `draw_value` instead of zero.
    pub fn utility(&self, draw_value: f32) -> f32 {
        self.value() + self.respite() + draw_value * self.draw()
    }

    pub fn prior(&self) -> f32 {
        f32::from(self.prior) * (1.0 / PRIOR_ONE)
    }

    /// Whether the evaluator gave it next to no chance of being the best move.
    pub fn is_unrated(&self) -> bool {
        self.prior == 1
    }

    pub fn value(&self) -> f32 {
        f32::from(self.value) * (1.0 / VALUE_ONE)
    }

    pub fn set(&mut self, Standing { value, draw, respite, proof }: Standing) {
        if self.proof().is_none() {
            let open = Fate::Open { respite: (respite * RESPITE_ONE) as i8 };
            (self.value, self.fate) =
                ((value * VALUE_ONE) as i16, proof.map_or(open, Fate::Proved));
            self.draw_and_cell =
                ((draw * DRAW_ONE + 0.5) as u16) << CELL_BITS | self.cell().index() as u16;
        }
    }

    pub fn is_lost(&self) -> bool {
        matches!(self.fate, Fate::Proved(Proof::Loss(_)))
    }
}

/// How good a position is for one side.
#[derive(Clone, Copy, Debug, Default)]
pub struct Standing {
    pub value: f32,
    /// The chance of a draw.
    pub draw: f32,
    /// What a losing side gains by having free stones, which make its loss hard to prove.
    pub respite: f32,
    pub proof: Option<Proof>,
}

impl Standing {
    pub fn proven(proof: Proof) -> Self {
        let draw = f32::from(proof == Proof::Draw);
        Self { value: proof.value(), draw, respite: 0.0, proof: Some(proof) }
    }

    pub fn for_previous_mover(self) -> Self {
        let proof = self.proof.map(Proof::for_previous_mover);
        Self { value: -self.value, respite: -self.respite, proof, ..self }
    }

    /// See [`Edge::utility`].
    pub fn utility(self, draw_value: f32) -> f32 {
        self.value + self.respite + draw_value * self.draw
    }
}
