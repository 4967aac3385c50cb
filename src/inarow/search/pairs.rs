//! Chooses a turn of two stones as a whole.
//!
//! Both orders of a turn lead to one node. That node knows more of the turn than either first
//! stone does, whose visits are split and whose value is mixed with that of worse second stones.

use super::choice::{Choice, HOPELESS_VALUE, TRUSTED_SHARE, cautious};
use super::explorer::Explorer;
use super::proof::Proof;
use super::tree::Tree;
use crate::inarow::rules::Cell;

/// How many of the best choices are tried for each stone.
const FIRST_STONES: usize = 6;
const SECOND_STONES: usize = 4;

/// A turn, from its mover's side.
struct Pair {
    /// Its first stone's place among the root's choices.
    first: usize,
    second: Cell,
    value: f32,
    visits: f32,
}

/// The choices at the explorer's root. While nothing is proved, the first is that of the best whole
/// turn, with its partner.
pub fn root_choices(tree: &Tree, explorer: &mut impl Explorer) -> Vec<Choice> {
    explorer.rewind();
    let mut choices = tree.choices(explorer.key());
    if explorer.stones_left() < 2 || !choices.first().is_some_and(is_open) {
        return choices;
    }
    let pairs = searched_pairs(tree, explorer, &choices);
    let most_visits = pairs.iter().map(|pair| pair.visits).fold(0.0, f32::max);
    let merit = |pair: &Pair| cautious(pair.value, pair.visits);
    let trusted = pairs.iter().filter(|pair| pair.visits >= TRUSTED_SHARE * most_visits);
    // Of the two orders of the best turn, this takes the one with the better first stone.
    let best = trusted.min_by(|a, b| merit(b).total_cmp(&merit(a)));
    if let Some(best) = best.filter(|best| best.value > HOPELESS_VALUE) {
        choices[..=best.first].rotate_right(1);
        choices[0].partner = Some(best.second);
    }
    choices
}

fn searched_pairs(tree: &Tree, explorer: &mut impl Explorer, firsts: &[Choice]) -> Vec<Pair> {
    let mut pairs = Vec::new();
    let open = firsts.iter().enumerate().filter(|(_, first)| is_open(first));
    for (place, first) in open.take(FIRST_STONES) {
        explorer.go_to(&[first.cell]);
        for second in tree.choices(explorer.key()).into_iter().filter(is_open).take(SECOND_STONES) {
            explorer.go_to(&[first.cell, second.cell]);
            let reply = tree.summary(explorer.key());
            if let Some(reply) = reply.filter(|it| !matches!(it.proof, Some(Proof::Win(_)))) {
                let (value, visits) = (-reply.value, reply.visits as f32 + 1.0);
                pairs.push(Pair { first: place, second: second.cell, value, visits });
            }
        }
    }
    pairs
}

fn is_open(choice: &Choice) -> bool {
    choice.proof.is_none()
}
