//! Ranks a node's moves for playing, as opposed to exploring.

use super::edge::{Edge, NO_NODE};
use super::node::Node;
use super::proof::Proof;
use crate::inarow::rules::Cell;

/// A move is trusted with this share of the most visited one's visits.
pub const TRUSTED_SHARE: f32 = 0.2;
/// A value that rests on few visits is marked down, by this divided by their square root.
const CAUTION: f32 = 1.25;
/// Below this value a move that is still open is most likely about to be refuted.
pub const HOPELESS_VALUE: f32 = -0.8;

/// A stone that the mover could play, as the search sees it.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub cell: Cell,
    /// The second stone, if this begins a turn that was proved or chosen whole.
    pub partner: Option<Cell>,
    pub visits: u32,
    pub value: f32,
    /// The chance of a draw.
    pub draw: f32,
    pub proof: Option<Proof>,
}

/// Worst first.
#[derive(PartialEq, PartialOrd)]
enum Tier {
    /// Open only because the search has hardly looked, while it worked hard to refute another.
    Hopeless,
    Lost,
    Untried,
    Untrusted,
    /// Well searched, or proved to draw.
    Trusted,
    Won,
}

/// What a value that rests on so many visits is sure to be worth.
pub fn cautious(value: f32, visits: f32) -> f32 {
    value - CAUTION / visits.sqrt()
}

/// The node's moves, the one to play first.
pub fn ranked(node: &Node, draw_value: f32) -> Vec<Choice> {
    let most_visits = |counts: fn(&Edge) -> bool| {
        node.edges.iter().filter(|edge| counts(edge)).map(|edge| edge.visits).max().unwrap_or(0)
            as f32
    };
    let (most_open, most_lost) =
        (most_visits(|edge| edge.proof().is_none()), most_visits(Edge::is_lost));
    let rank = |(edge, number): (&Edge, usize)| {
        let is_untried = edge.child == NO_NODE && edge.proof().is_none();
        let (value, draw) = if is_untried {
            (node.standing.value, node.standing.draw)
        } else {
            (edge.value(), edge.draw())
        };
        let visits = edge.visits as f32;
        let looks_lost = value < HOPELESS_VALUE || edge.is_unrated();
        let (tier, merit) = match edge.proof() {
            Some(proof @ Proof::Win(_)) => (Tier::Won, proof.merit() as f32),
            Some(proof @ Proof::Loss(_)) => (Tier::Lost, proof.merit() as f32),
            Some(Proof::Draw) => (Tier::Trusted, draw_value),
            None if looks_lost && visits + 1.0 < TRUSTED_SHARE * most_lost => {
                (Tier::Hopeless, visits)
            }
            None if is_untried => (Tier::Untried, edge.prior()),
            None if visits < TRUSTED_SHARE * most_open => (Tier::Untrusted, visits),
            None => (Tier::Trusted, cautious(edge.utility(draw_value), visits)),
        };
        let partner = node.partner.filter(|_| number == node.edges.len());
        let choice = Choice {
            cell: edge.cell(),
            partner,
            visits: edge.visits,
            value,
            draw,
            proof: edge.proof(),
        };
        ((tier, merit, edge.visits), choice)
    };
    let mut choices: Vec<_> = node.edges.iter().zip(1..).map(rank).collect();
    choices.sort_by(|(a, _), (b, _)| b.partial_cmp(a).unwrap_or(std::cmp::Ordering::Equal));
    choices.into_iter().map(|(_, choice)| choice).collect()
}
