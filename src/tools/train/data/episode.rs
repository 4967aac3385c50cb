//! A training game: a tree of positions, some of them labelled.

use anyhow::{Result, ensure};
use arrayvec::ArrayVec;

use crate::connect6::position::Position;
use crate::inarow::rules::{Cell, CellSet, Variant};

pub const MOST_LISTED: usize = 8;

/// The cells that matter most, with weights in proportion to their probabilities.
pub type Policy = ArrayVec<(Cell, u8), MOST_LISTED>;

/// What to learn about a position. Any part may be unknown.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    /// For the side to move, from -1 to 1.
    pub value: Option<f32>,
    pub policy: Policy,
    /// The weight of all the cells that the policy leaves out, together.
    pub unlisted: u8,
    /// Whether the solver finds the side to move a short win.
    pub is_solved: Option<bool>,
    /// Whether the game went on to be drawn.
    pub is_drawn: Option<bool>,
    /// Whether the last stones only looked good, as at a new leaf of a search. A search avoids the
    /// stones that it can refute, so after its choices the mover has less than the board suggests.
    pub is_leaf: bool,
}

/// The position that a stone leads to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    /// An earlier node. The first node, which is the board before any stone, names itself.
    pub parent: u32,
    pub stone: Cell,
    pub label: Label,
}

/// A game with its side lines.
#[derive(Clone, Debug, PartialEq)]
pub struct Episode {
    pub variant: Variant,
    pub blocks: Vec<Cell>,
    pub nodes: Vec<Node>,
}

impl Label {
    pub fn is_empty(&self) -> bool {
        self.value.is_none() && self.policy.is_empty() && self.is_solved.is_none()
    }
}

impl Episode {
    pub fn new(variant: Variant, blocks: Vec<Cell>) -> Self {
        Self { variant, blocks, nodes: vec![Node::default()] }
    }

    /// Adds a node with no label, and returns its number.
    pub fn add(&mut self, parent: usize, stone: Cell) -> usize {
        self.nodes.push(Node { parent: parent as u32, stone, label: Label::default() });
        self.nodes.len() - 1
    }

    /// The stones that lead to a node, in order of play.
    pub fn stones(&self, mut node: usize) -> Vec<Cell> {
        let mut stones = Vec::with_capacity(128);
        while node > 0 {
            stones.push(self.nodes[node].stone);
            node = self.nodes[node].parent as usize;
        }
        stones.reverse();
        stones
    }

    #[inline(always)]
    pub fn position(&self, node: usize) -> Position {
        let mut position = Position::opening(self.variant, self.blocks.iter().copied());
        self.stones(node).into_iter().for_each(|stone| position.play(stone));
        position
    }

    /// The numbers of the nodes that have a label.
    pub fn labelled(&self) -> impl Iterator<Item = usize> {
        (0..self.nodes.len()).filter(|&node| !self.nodes[node].label.is_empty())
    }

    /// Itself, if it has a stone and every stone is on an empty cell.
    pub fn checked(mut self) -> Result<Self> {
        ensure!(self.nodes.len() > 1, "it has no stone");
        let mut taken = vec![self.blocks.iter().copied().collect::<CellSet>()];
        for (number, &Node { parent, stone, .. }) in self.nodes.iter().enumerate().skip(1) {
            ensure!((parent as usize) < number, "stone {number} follows one that comes later");
            let mut cells = taken[parent as usize];
            ensure!(!cells.contains(stone), "{stone} is taken");
            cells.insert(stone);
            taken.push(cells);
        }
        self.nodes.shrink_to_fit();
        Ok(self)
    }
}
