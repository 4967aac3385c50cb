//! The parts of a proof that a book should hold.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;
use std::sync::Arc;

use super::Follower;
use crate::connect6::net::Network;
use crate::inarow::rules::Turn;
use crate::prover::lemmas::{Claim, Draft, Fact, Spot, Turns};
use crate::prover::search::{Guide, Listing};

/// Each defence makes its line this much less likely, on top of the defence's own surprise.
const SURPRISE_PER_TURN: f32 = 1.0;

/// A real position, with the turns that lead to it.
struct Place {
    line: Vec<Turn>,
    spot: Spot,
    surprise: f32,
}

/// A place after an attack, with the defences that double threats alone do not beat.
struct Fork {
    place: Place,
    open: Turns,
    listing: Listing,
    cases: Rc<[Arc<Fact>]>,
}

impl Follower {
    /// Up to `most` attacks that the threat solver cannot find, against the likeliest defences first.
    /// Each is the last turn of a line from the start, and comes with the turns that its win takes.
    pub fn hard_turns(&mut self, network: &Network, most: usize) -> Vec<(Vec<Turn>, u8)> {
        let (claim, mut guide) = (Arc::clone(&self.claim), Guide::new(&self.claim, network));
        let (mut found, mut forks, mut order) = (Vec::new(), Vec::new(), BinaryHeap::new());
        let start = Place { line: Vec::new(), spot: claim.root(), surprise: 0.0 };
        let mut next = self.root().map(|root| (start, root));
        while found.len() < most {
            if let Some((place, fact)) = next.take()
                && let Some(fork) = self.fork(place, &fact, &mut guide)
            {
                if !fact.lemma.attack.is_empty() {
                    found.push((fork.place.line.clone(), fact.turns));
                }
                order.extend(fork.rank().map(|rank| (rank, forks.len())));
                forks.push(fork);
            }
            let Some((_, index)) = order.pop() else { break };
            next = forks[index].defend(&claim, &mut guide);
            order.extend(forks[index].rank().map(|rank| (rank, index)));
        }
        found
    }

    fn fork(&mut self, mut place: Place, fact: &Fact, guide: &mut Guide) -> Option<Fork> {
        let attack = &fact.lemma.attack;
        let mut draft = Draft::new(&self.claim, &place.spot, attack)?;
        let cases = self.cases(&self.after_defence(&place.spot, attack, &[]), fact);
        for case in cases.iter().filter(|case| case.is_forcing) {
            draft.add(case);
        }
        guide.rated.clear();
        if !draft.open.is_empty() {
            guide.opinion(&draft.spot, !self.claim.attacker, None);
        }
        let listing = Listing::new(draft.open.firsts(), &guide.rated);
        place.line.extend((!attack.is_empty()).then(|| attack.clone()));
        Some(Fork { place: Place { spot: draft.spot, ..place }, open: draft.open, listing, cases })
    }
}

impl Fork {
    /// The greater, the likelier the next defence.
    fn rank(&self) -> Option<Reverse<u32>> {
        Some(Reverse((1e3 * (self.place.surprise + self.listing.surprise()?)) as u32))
    }

    /// Where the next defence leads, and the quickest case that answers it.
    fn defend(&mut self, claim: &Claim, guide: &mut Guide) -> Option<(Place, Arc<Fact>)> {
        let Place { line, spot, surprise } = &self.place;
        let rank = |first, cells| guide.rank_seconds(spot, !claim.attacker, first, cells);
        let (defence, own) = self.listing.next(&self.open, rank)?;
        let spot = claim.after(spot, !claim.attacker, &defence);
        let holding = self.cases.iter().filter(|case| case.holds_against(spot.defenders));
        let case = Arc::clone(holding.min_by_key(|case| case.turns)?);
        let (line, surprise) =
            ([&line[..], &[defence]].concat(), surprise + own + SURPRISE_PER_TURN);
        Some((Place { line, spot, surprise }, case))
    }
}
