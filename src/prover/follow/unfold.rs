//! Unfolds a proof into lines of real turns, for people to read.

use std::collections::HashMap;
use std::sync::Arc;

use super::Follower;
use crate::inarow::rules::{Cell, CellSet, Turn};
use crate::proof::Lemma;
use crate::prover::lemmas::{self, Claim, Draft, Fact, Pair, Spot, Turns};

/// One turn of an unfolded proof, and what follows it.
#[derive(Default)]
pub struct Branch {
    pub turn: Turn,
    /// For an attack, the most turns that its side still needs, this one included.
    pub turns_left: u8,
    /// For a defence, how many are answered as this one is.
    pub alike: usize,
    /// The number of an attack's lemma. What follows it is given only where it first comes up.
    pub lemma: Option<usize>,
    pub is_repeat: bool,
    pub branches: Vec<Branch>,
}

impl Follower {
    /// The whole strategy, with one real defence for each case. If the defender moves first, the
    /// first branch has no turn.
    pub fn unfold(&mut self) -> Option<Branch> {
        let root = self.root()?;
        self.unfold_from(&self.claim.root(), &root, &mut HashMap::new())
    }

    fn unfold_from(
        &mut self,
        spot: &Spot,
        fact: &Fact,
        numbers: &mut HashMap<*const Lemma, usize>,
    ) -> Option<Branch> {
        let (claim, attack) = (Arc::clone(&self.claim), &fact.lemma.attack);
        let (next_number, lemma) = (numbers.len(), Arc::as_ptr(&fact.lemma));
        let number = *numbers.entry(lemma).or_insert(next_number);
        let is_repeat = number < next_number && !fact.lemma.cases.is_empty();
        let (turn, turns_left, lemma) = (attack.clone(), fact.turns, Some(number));
        let mut branch = Branch { turn, turns_left, lemma, is_repeat, ..Branch::default() };
        let mut draft = Draft::new(&claim, spot, attack)?;
        if branch.is_repeat || draft.is_final() {
            return Some(branch);
        }
        for case in self.cases(&self.after_defence(spot, attack, &[]), fact).iter() {
            let before = draft.open.clone();
            if !draft.add(case) {
                continue;
            }
            let Some(pair) = typical(&before, &draft, case, &claim) else { continue };
            let next = self.unfold_from(&self.after_defence(spot, attack, &pair), case, numbers)?;
            let (turn, alike) = (lemmas::turn(pair), before.len() - draft.open.len());
            branch.branches.push(Branch { turn, alike, branches: vec![next], ..Branch::default() });
        }
        // The longest defence is the main line.
        branch.branches.sort_by_key(|defence| u8::MAX - defence.branches[0].turns_left);
        if branch.branches.is_empty() {
            branch.branches.extend(self.last_stand(&draft.spot));
        }
        Some(branch)
    }

    /// A defence that stops what it can, and the turn that wins all the same.
    fn last_stand(&self, spot: &Spot) -> Option<Branch> {
        let (claim, view) = (&self.claim, self.claim.view(spot));
        let threats = view.blocking_turns(!claim.attacker).1;
        let turn: Turn =
            threats.into_iter().chain(view.board.empty() - threats).take(spot.stones).collect();
        let next = claim.after(spot, !claim.attacker, &turn);
        let six = claim.view(&next).winning_turn(claim.attacker)?;
        let branches = vec![Branch { turn: six, turns_left: 1, ..Branch::default() }];
        let goes_on = view.judge(!claim.attacker, &turn).is_none();
        goes_on.then_some(Branch { turn, branches, ..Branch::default() })
    }
}

/// One of the defences that `case` has just answered, to show for them all: the one that it was
/// proved against, or else one near the attacker's stones.
fn typical(before: &Turns, after: &Draft, case: &Fact, claim: &Claim) -> Option<Pair> {
    let granted = case.lemma.defenders - after.spot.defenders;
    let near = after.spot.attackers.grown().grown();
    let merit = |cell: Cell| 2 * u8::from(granted.contains(cell)) + u8::from(near.contains(cell));
    let mut firsts = Vec::from_iter(before.firsts());
    firsts.sort_by_key(|&cell| u8::MAX - merit(cell));
    let view = claim.view(&after.spot);
    firsts.into_iter().find_map(|first| {
        let seconds = match before.stones {
            1 => CellSet::from_iter([first]) - after.open.firsts(),
            _ => before.seconds(first) - after.open.seconds(first),
        };
        let pairs = seconds.into_iter().map(|second| [first, second]);
        let legal =
            pairs.filter(|&pair| view.judge(!claim.attacker, &lemmas::turn(pair)).is_none());
        legal.max_by_key(|pair| merit(pair[1]))
    })
}
