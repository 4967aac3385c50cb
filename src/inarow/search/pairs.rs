//! Chooses a turn of two stones as a whole.
//!
//! Both orders of a turn lead to one node. That node knows more of the turn than either first
//! stone does, whose visits are split and whose value is mixed with that of worse second stones.

use super::choice::{Choice, HOPELESS_VALUE, TRUSTED_SHARE, cautious};
use super::explorer::Explorer;
use super::proof::Proof;
use super::tree::{NodeSummary, Tree};
use crate::base::random::scramble;

/// How many of the best choices are tried for each stone.
const FIRST_STONES: usize = 6;
const SECOND_STONES: usize = 4;

/// A turn, from its mover's side.
struct Pair {
    /// Its first stone's place among the root's choices.
    first: usize,
    /// Its second stone, with what is known of the whole turn.
    second: Choice,
    /// A small random gain in value.
    luck: f32,
}

/// The choices at the explorer's root. While nothing is proved there, the first is that of the best
/// whole turn, with its partner and its value. With a `seed`, turns of about equal worth take turns at
/// being the best.
pub fn root_choices(tree: &Tree, explorer: &mut impl Explorer, seed: Option<u64>) -> Vec<Choice> {
    explorer.rewind();
    let mut choices = tree.choices(explorer.key());
    if explorer.stones_left() < 2 || choices.first().is_none_or(|best| best.proof.is_some()) {
        return choices;
    }
    let draw_value = tree.draw_value(explorer.mover());
    let pairs = searched_pairs(tree, explorer, &choices, seed);
    if let Some(&Pair { first, second, .. }) = best_pair(&pairs, draw_value) {
        choices[..=first].rotate_right(1);
        choices[0].partner = Some(second.cell);
        (choices[0].value, choices[0].draw) = (second.value, second.draw);
        // One turn that draws does not make the position a draw.
        choices[0].proof = second.proof.filter(|proof| matches!(proof, Proof::Win(_)));
    }
    choices
}

fn searched_pairs(
    tree: &Tree,
    explorer: &mut impl Explorer,
    firsts: &[Choice],
    seed: Option<u64>,
) -> Vec<Pair> {
    let mut pairs = Vec::new();
    let open = firsts.iter().enumerate().filter(|(_, first)| first.proof.is_none());
    for (place, first) in open.take(FIRST_STONES) {
        explorer.go_to(&[first.cell]);
        let seconds = tree.choices(explorer.key()).into_iter().filter(|it| !is_lost(it));
        for second in seconds.take(SECOND_STONES) {
            explorer.go_to(&[first.cell, second.cell]);
            let second = updated(second, tree.summary(explorer.key()));
            if !is_lost(&second) {
                // By the key, so that the two orders of a turn get the same.
                let share = seed.map_or(0, |seed| scramble(seed ^ explorer.key()) as u16);
                let luck = tree.tuning().variety * f32::from(share) / f32::from(u16::MAX);
                pairs.push(Pair { first: place, second, luck });
            }
        }
    }
    pairs
}

/// Takes a turn's figures from the node that it leads to. That node also counts the visits that came
/// by the other order of the stones. If the transposition table has lost it, the edge's figures stay.
fn updated(second: Choice, reply: Option<NodeSummary>) -> Choice {
    let Some(reply) = reply.filter(|_| second.proof.is_none()) else { return second };
    let proof = reply.proof.map(Proof::for_previous_mover);
    Choice { value: -reply.value, draw: reply.draw, visits: reply.visits + 1, proof, ..second }
}

/// The quickest win, or else the best of the draws and the well searched turns, unless it is hopeless.
fn best_pair(pairs: &[Pair], draw_value: f32) -> Option<&Pair> {
    let open = pairs.iter().filter(|pair| pair.second.proof.is_none());
    let most_visits = open.map(|pair| pair.second.visits).max().unwrap_or(0) as f32;
    let is_trusted = |pair: &&Pair| {
        let Choice { visits, proof, .. } = pair.second;
        proof.is_some() || visits > 0 && visits as f32 >= TRUSTED_SHARE * most_visits
    };
    let merit = |&Pair { second, luck, .. }: &Pair| match second.proof {
        Some(Proof::Draw) => draw_value,
        Some(proof) => proof.merit() as f32,
        None => cautious(second.value + draw_value * second.draw + luck, second.visits as f32),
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
        Choice { cell: Cell::default(), partner: None, visits, value, draw: 0.0, proof: None }
    }

    fn proved(proof: Proof) -> Choice {
        Choice { proof: Some(proof), ..open(proof.value(), 1) }
    }

    fn best(seconds: &[Choice]) -> Option<usize> {
        let pairs =
            seconds.iter().enumerate().map(|(first, &second)| Pair { first, second, luck: 0.0 });
        best_pair(&pairs.collect::<Vec<_>>(), -0.2).map(|pair| pair.first)
    }

    #[test]
    fn a_proof_counts_however_few_its_visits() {
        let [slow, quick] = [Proof::Win(9), Proof::Win(4)].map(proved);
        assert_eq!(best(&[open(0.95, 9000), slow, quick]), Some(2));
        assert_eq!(best(&[open(-0.5, 9000), proved(Proof::Draw)]), Some(1));
        assert_eq!(best(&[proved(Proof::Draw), open(0.5, 9000)]), Some(1));
    }

    #[test]
    fn a_live_game_is_preferred_to_a_likely_draw_unless_it_is_clearly_worse() {
        let drawish = Choice { draw: 0.9, ..open(0.0, 900) };
        assert_eq!(best(&[drawish, open(-0.1, 900)]), Some(1));
        assert_eq!(best(&[drawish, open(-0.3, 900)]), Some(0));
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
        let refutation =
            NodeSummary { value: 1.0, draw: 0.0, proof: Some(Proof::Win(3)), visits: 70 };
        let edge = open(0.25, 30);
        assert_eq!(facts(updated(edge, Some(refutation))), (-1.0, 71, Some(Proof::Loss(3))));
        assert_eq!(facts(updated(edge, None)), (0.25, 30, None));
    }
}
