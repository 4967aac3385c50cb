//! Plays a finished proof against real defences.

mod likely;
mod unfold;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

pub use self::unfold::Branch;
use super::lemmas::{Claim, Fact, FactCache, Spot};
use crate::inarow::rules::{Cell, Game, Turn};
use crate::proof::{Lemma, Solution};

/// Follows one strategy of a proof that has been checked.
pub struct Follower {
    claim: Arc<Claim>,
    root: Arc<Lemma>,
    cache: FactCache,
    cases: HashMap<*const Lemma, Rc<[Arc<Fact>]>>,
}

impl Follower {
    /// Follows the winner's strategy.
    pub fn new(solution: &Solution) -> Self {
        Self::of(solution, 0)
    }

    /// Follows the strategy at this place in the solution.
    pub fn of(Solution { game, strategies }: &Solution, index: usize) -> Self {
        let strategy = &strategies[index];
        let claim = Arc::new(Claim::new(game, strategy.attacker, strategy.goal));
        let (cache, cases) = Default::default();
        Self { claim, root: Arc::clone(&strategy.root), cache, cases }
    }

    /// The attacker's turn in a `game` in which it has kept to the proof, whatever the defender did,
    /// and the most turns that it still needs, this one included.
    pub fn answer(&mut self, game: &Game) -> Option<(Turn, u8)> {
        let (claim, board) = (Arc::clone(&self.claim), game.board());
        if game.outcome().is_some()
            || game.mover() != claim.attacker
            || !board.follows(claim.game.board())
        {
            return None;
        }
        let now = Claim::new(game, claim.attacker, claim.goal);
        let spot = now.root();
        if let Some(turn) = now.view(&spot).winning_turn(claim.attacker) {
            return Some((turn, 1));
        }
        // Walks the lemmas whose attacks are all on the board. Of those that have just the
        // attacker's stones, and that hold against the defender's, the quickest is taken.
        let (mut open, mut seen) = (vec![(claim.root(), self.root()?)], HashSet::new());
        let mut best = None::<Arc<Fact>>;
        while let Some((before, fact)) = open.pop() {
            let attack = &fact.lemma.attack;
            if before.attackers == spot.attackers && !attack.is_empty() {
                let holds = before.left == spot.left && fact.holds_against(spot.defenders);
                if holds && best.as_ref().is_none_or(|best| fact.turns < best.turns) {
                    best = Some(fact);
                }
            } else if attack.iter().all(|&cell| spot.attackers.contains(cell))
                && seen.insert(Arc::as_ptr(&fact.lemma))
            {
                let next = self.after_defence(&before, attack, &[]);
                open.extend(self.cases(&next, &fact).iter().map(|case| (next, Arc::clone(case))));
            }
        }
        best.map(|fact| (fact.lemma.attack.clone(), fact.turns))
    }

    fn root(&mut self) -> Option<Arc<Fact>> {
        self.cache.fact(&self.claim, &self.claim.root(), &self.root)
    }

    fn after_defence(&self, spot: &Spot, attack: &[Cell], defence: &[Cell]) -> Spot {
        let claim = &self.claim;
        let spot =
            if attack.is_empty() { *spot } else { claim.after(spot, claim.attacker, attack) };
        claim.after(&spot, !claim.attacker, defence)
    }

    /// The facts of the cases of `fact`. `next` has the attacker's stones after its attack.
    fn cases(&mut self, next: &Spot, fact: &Fact) -> Rc<[Arc<Fact>]> {
        let lemmas = fact.lemma.cases.iter();
        let facts = || lemmas.filter_map(|case| self.cache.fact(&self.claim, next, case)).collect();
        if fact.is_forcing {
            return facts();
        }
        Rc::clone(self.cases.entry(Arc::as_ptr(&fact.lemma)).or_insert_with(facts))
    }
}
