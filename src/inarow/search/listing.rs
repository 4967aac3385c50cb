//! Turns an evaluator's logits into a node's edges.

use super::edge::Edge;
use super::explorer::{Evaluation, Explorer, Rated};
use super::node::Node;
use crate::base::math;
use crate::inarow::rules::{Cell, CellSet};

/// The last position's priors, in buffers that are used again.
#[derive(Default)]
pub struct Priors {
    pub rated: Vec<Rated>,
    priors: Vec<CellPrior>,
}

/// A probability above a cell, inverted so that the likeliest sorts first. Positive floats sort as
/// their bits do, and the cell breaks ties the same way everywhere.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct CellPrior(u64);

impl CellPrior {
    fn new(cell: Cell, probability: f32) -> Self {
        Self(u64::from(!probability.to_bits()) << 16 | cell.index() as u64)
    }

    fn cell(self) -> Cell {
        Cell::from_index(usize::from(self.0 as u16))
    }

    fn probability(self) -> f32 {
        f32::from_bits(!(self.0 >> 16) as u32)
    }
}

impl Priors {
    /// Evaluates the explorer's position, and keeps the priors of `moves`.
    pub fn ask(
        &mut self,
        explorer: &mut impl Explorer,
        moves: CellSet,
        temperature: f32,
    ) -> Evaluation {
        self.rated.clear();
        let evaluation = explorer.evaluate(moves, &mut self.rated);
        let top =
            self.rated.iter().fold(f32::MIN, |top, it| if it.logit > top { it.logit } else { top });
        let (sharpness, mut odds) = (1.0 / temperature, [0.0; Cell::SLOTS]);
        for (odds, it) in odds.iter_mut().zip(&self.rated) {
            *odds = math::exp((it.logit - top) * sharpness);
        }
        let scale = 1.0 / odds[..self.rated.len()].iter().sum::<f32>();
        self.priors.clear();
        self.priors.extend(
            self.rated.iter().zip(&odds).map(|(it, odds)| CellPrior::new(it.cell, odds * scale)),
        );
        evaluation
    }

    /// Takes the logits back from a node's edges.
    pub fn recall(&mut self, node: &Node, temperature: f32) {
        let rated =
            |edge: &Edge| Rated { cell: edge.cell(), logit: temperature * math::ln(edge.prior()) };
        self.rated.clear();
        self.rated.extend(node.edges.iter().map(rated));
    }

    /// Gives edges to the `count` likeliest of `moves` that have none.
    pub fn list(&mut self, node: &mut Node, moves: CellSet, count: usize) {
        let priors = &mut self.priors;
        let mut unlisted = moves - node.edges.iter().map(|edge| edge.cell()).collect();
        let count = count.min(unlisted.len());
        if !node.edges.is_empty() {
            priors.retain(|prior| unlisted.contains(prior.cell()));
        }
        if priors.len() > count + 1 {
            priors.select_nth_unstable(count);
            priors.truncate(count + 1);
        }
        priors.sort_unstable();
        node.edges.reserve_exact(count);
        for prior in priors.iter().take(count) {
            node.edges.push(Edge::new(prior.cell(), prior.probability()));
            unlisted.remove(prior.cell());
        }
        let unrated = count.saturating_sub(priors.len());
        node.edges.extend(unlisted.into_iter().take(unrated).map(|cell| Edge::new(cell, 0.0)));
        node.next_prior = priors.get(count).map_or(0.0, |prior| prior.probability());
        node.unlisted = (unlisted.len() - unrated) as u16;
    }
}
