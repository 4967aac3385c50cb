//! Chooses a turn of two stones as a whole.
//!
//! Both orders of a turn lead to one node. That node knows more of the turn than either first
//! stone does, whose visits are split and whose value is mixed with that of worse second stones.

use super::choice::{Choice, HOPELESS_VALUE, TRUSTED_SHARE, cautious};
use super::explorer::Explorer;
use super::proof::Proof;
use super::tree::{Summary, Tree};

/// How many of the best choices are tried for each stone.
const FIRST_STONES: usize = 6;
const SECOND_STONES: usize = 4;

/// A turn, from its mover's side.
struct Pair {
    /// Its first stone's place among the root's choices.
    first: usize,
    /// Its second stone, with what is known of the whole turn.
    second: Choice,
}

/// The choices at the explorer's root. While nothing is proved there, the first is that of the best
/// whole turn, with its partner and its value.
pub fn root_choices(tree: &Tree, explorer: &mut impl Explorer) -> Vec<Choice> {
    explorer.rewind();
    let mut choices = tree.choices(explorer.key());
    if explorer.stones_left() < 2 || choices.first().is_none_or(|best| best.proof.is_some()) {
        return choices;
    }
    if let Some(&Pair { first, second }) = best_pair(&searched_pairs(tree, explorer, &choices)) {
        choices[..=first].rotate_right(1);
        choices[0].partner = Some(second.cell);
        choices[0].value = second.value;
        // One turn that draws does not make the position a draw.
        choices[0].proof = second.proof.filter(|proof| matches!(proof, Proof::Win(_)));
    }
    choices
}

fn searched_pairs(tree: &Tree, explorer: &mut impl Explorer, firsts: &[Choice]) -> Vec<Pair> {
    let mut pairs = Vec::new();
    let open = firsts.iter().enumerate().filter(|(_, first)| first.proof.is_none());
    for (place, first) in open.take(FIRST_STONES) {
        explorer.go_to(&[first.cell]);
        let seconds = tree.choices(explorer.key()).into_iter().filter(|it| !is_lost(it));
        for second in seconds.take(SECOND_STONES) {
            explorer.go_to(&[first.cell, second.cell]);
            let second = updated(second, tree.summary(explorer.key()));
            if !is_lost(&second) {
                pairs.push(Pair { first: place, second });
            }
        }
    }
    pairs
}

/// An edge lags behind the node that it leads to, which the other order visits too. It must do where
/// the store's index has lost that node.
fn updated(second: Choice, reply: Option<Summary>) -> Choice {
    let Some(reply) = reply.filter(|_| second.proof.is_none()) else { return second };
    let proof = reply.proof.map(Proof::for_previous_mover);
    Choice { value: -reply.value, visits: reply.visits + 1, proof, ..second }
}

/// The quickest win, or else the best of the draws and the well searched turns, unless it is hopeless.
fn best_pair(pairs: &[Pair]) -> Option<&Pair> {
    let open = pairs.iter().filter(|pair| pair.second.proof.is_none());
    let most_visits = open.map(|pair| pair.second.visits).max().unwrap_or(0) as f32;
    let is_trusted = |pair: &&Pair| {
        let Choice { visits, proof, .. } = pair.second;
        proof.is_some() || visits > 0 && visits as f32 >= TRUSTED_SHARE * most_visits
    };
    let merit = |pair: &Pair| match pair.second.proof {
        Some(proof) => proof.merit() as f32,
        None => cautious(pair.second.value, pair.second.visits as f32),
    };
    // Of the two orders of the best turn, this takes the one with the better first stone.
    let best = pairs.iter().filter(is_trusted).min_by(|a, b| merit(b).total_cmp(&merit(a)));
    best.filter(|best| best.second.value > HOPELESS_VALUE)
}

fn is_lost(choice: &Choice) -> bool {
    matches!(choice.proof, Some(Proof::Loss(_)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::inarow::rules::Cell;

    fn open(value: f32, visits: u32) -> Choice {
        Choice { cell: Cell::default(), partner: None, visits, value, proof: None }
    }

    fn proved(proof: Proof) -> Choice {
        Choice { proof: Some(proof), ..open(proof.value(), 1) }
    }

    fn best(seconds: &[Choice]) -> Option<usize> {
        let pairs = seconds.iter().enumerate().map(|(first, &second)| Pair { first, second });
        best_pair(&pairs.collect::<Vec<_>>()).map(|pair| pair.first)
    }

    #[test]
    fn a_proof_counts_however_few_its_visits() {
        let [slow, quick] = [Proof::Win(9), Proof::Win(4)].map(proved);
        assert_eq!(best(&[open(0.95, 9000), slow, quick]), Some(2));
        assert_eq!(best(&[open(-0.5, 9000), proved(Proof::Draw)]), Some(1));
        assert_eq!(best(&[proved(Proof::Draw), open(0.5, 9000)]), Some(1));
    }

    #[test]
    fn an_open_turn_must_be_well_searched_and_not_hopeless() {
        assert_eq!(best(&[open(0.1, 1000), open(0.9, 20), open(0.3, 400)]), Some(2));
        assert_eq!(best(&[open(0.5, 0)]), None);
        assert_eq!(best(&[open(-0.9, 1000)]), None);
    }

    #[test]
    fn the_shared_node_outranks_an_edge_which_stands_in_if_it_is_missing() {
        let facts = |choice: Choice| (choice.value, choice.visits, choice.proof);
        let refutation = Summary { value: 1.0, proof: Some(Proof::Win(3)), visits: 70 };
        let edge = open(0.25, 30);
        assert_eq!(facts(updated(edge, Some(refutation))), (-1.0, 71, Some(Proof::Loss(3))));
        assert_eq!(facts(updated(edge, None)), (0.25, 30, None));
    }
}
