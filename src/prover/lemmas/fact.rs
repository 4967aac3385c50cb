//! Lemmas with their zones, and how one is put together from its cases.

use std::collections::HashMap;
use std::sync::Arc;

use super::claim::{Claim, Spot, View};
use super::turns::{self, Pair, Turns};
use super::zone::Zone;
use crate::inarow::rules::{CellSet, Overline, Turn, Verdict};
use crate::proof::{Goal, Lemma};

/// A lemma that is proved, with its relevance zone.
#[derive(Clone)]
pub struct Fact {
    pub lemma: Arc<Lemma>,
    pub zone: Zone,
    /// The most turns that the attacker needs.
    pub turns: u8,
    /// Whether it wins by double threats alone.
    pub is_forcing: bool,
    /// The work that it took to find.
    pub work: u64,
}

/// The turns that a fact has just answered, as [`Turns::keep`] gives them.
pub struct Answered {
    zone: Zone,
    pub wide: CellSet,
    pub listed: Vec<Pair>,
}

impl Fact {
    /// Whether it holds against these stones of the defender's.
    pub fn holds_against(&self, defenders: CellSet) -> bool {
        let own = self.lemma.defenders;
        (!self.zone.is_rigid || (own - defenders).is_empty())
            && self.zone.after(defenders - own).is_some()
    }

    /// Strikes out those of the `turns` after which it holds, for a defender with these stones.
    pub fn answer(&self, defenders: CellSet, turns: &mut Turns) -> Option<Answered> {
        // `extra` stones are on the board and not in the lemma. `granted` ones are the reverse, so
        // a defence may play them for nothing.
        let (extra, granted) = (defenders - self.lemma.defenders, self.lemma.defenders - defenders);
        if !(extra & self.zone.cells).is_empty()
            || !turns.has_one_outside(self.zone.cells - granted)
        {
            return None;
        }
        let zone = self.zone.after(extra)?;
        let (wide, listed) = if !zone.is_rigid || granted.is_empty() {
            turns.keep(zone.cells - granted, |cell| match granted.contains(cell) {
                true => CellSet::EMPTY,
                false => zone.partners(cell) - granted,
            })
        } else {
            let goes = |pair: &mut Pair| {
                let turn = CellSet::from_iter(*pair);
                (granted - turn).is_empty() && ((turn - granted) & zone.cells).is_empty()
            };
            let mut rest = turns.clone();
            let listed: Vec<_> = rest.each().extract_if(.., goes).collect();
            if !listed.is_empty() {
                *turns = rest;
            }
            (CellSet::EMPTY, listed)
        };
        (!wide.is_empty() || !listed.is_empty()).then_some(Answered { zone, wide, listed })
    }
}

/// A lemma in the making: an attack, and the defences to it that have no answer yet.
pub struct Draft {
    /// The position after the attack.
    pub spot: Spot,
    attack: Turn,
    /// The defences that no case answers yet.
    pub open: Turns,
    /// All the defences that stop every threat.
    defences: Turns,
    sequel: Sequel,
    cases: Vec<Arc<Fact>>,
}

/// What follows an attack.
#[derive(Clone, Copy, PartialEq)]
enum Sequel {
    /// The attack ends the game.
    Over,
    /// The defence fills the board.
    LastTurn,
    /// All the defender's windows can be blocked.
    Blocked,
    /// The game goes on, under threats on these cells.
    Threats(CellSet),
}

impl Draft {
    /// The attack is empty where the defender moves first. There is no draft if it fails at once.
    pub fn new(claim: &Claim, before: &Spot, attack: &Turn) -> Option<Self> {
        let (attacker, holds) = (claim.attacker, claim.goal == Goal::Hold);
        let is_defender_first = claim.is_root(before) && claim.game.mover() != attacker;
        let stones = if is_defender_first { 0 } else { before.stones.max(1) };
        let is_free = attack.iter().all(|&cell| claim.empty(before).contains(cell));
        if attack.len() != stones || !is_free || before.left == 0 {
            return None;
        }
        let spot = if is_defender_first { *before } else { claim.after(before, attacker, attack) };
        let view = claim.view(&spot);
        let verdict = match claim.is_root(before) && !is_defender_first {
            true => claim.game.judge(attack),
            false => view.board.judge(attacker, attack),
        };
        let (open, sequel) = match verdict {
            Some(Verdict::Loss) => return None,
            Some(Verdict::Win) => (Turns::none(), Sequel::Over),
            None if spot.left == 0 => (Turns::none(), holds.then_some(Sequel::Over)?),
            None if view.board.empty().len() < spot.stones => return None,
            None if view.winning_turn(!attacker).is_some() => return None,
            None if holds && spot.left == spot.stones => (Turns::none(), Sequel::LastTurn),
            None if holds && view.is_harmless(!attacker) => (Turns::none(), Sequel::Blocked),
            None => {
                let (open, threats) = view.blocking_turns(!attacker);
                (open, Sequel::Threats(threats))
            }
        };
        let (attack, defences) = (attack.clone(), open.clone());
        Some(Self { spot, attack, open, defences, sequel, cases: Vec::new() })
    }

    /// Takes a case, if it answers an open defence.
    pub fn add(&mut self, case: &Arc<Fact>) -> bool {
        let is_new = case.answer(self.spot.defenders, &mut self.open).is_some();
        self.cases.extend(is_new.then(|| Arc::clone(case)));
        is_new
    }

    /// Strikes out a defence, if it loses by its own overline.
    pub fn excuse(&mut self, claim: &Claim, pair: Pair) -> bool {
        let turn = turns::turn(pair);
        let loses = claim.overline() == Overline::Loses
            && claim.view(&self.spot).judge(!claim.attacker, &turn) == Some(Verdict::Loss);
        if loses {
            self.open.each().retain(|&open| turns::turn(open) != turn);
        }
        loses
    }

    /// Whether no attack follows this one.
    pub fn is_final(&self) -> bool {
        !matches!(self.sequel, Sequel::Threats(_))
    }

    /// Its bytes on the heap.
    pub fn bytes(&self) -> usize {
        let pairs = self.open.listed.capacity() + self.defences.listed.capacity();
        pairs * size_of::<Pair>() + self.cases.capacity() * size_of::<Arc<Fact>>()
    }

    /// The fact, or `None` if a defence has no answer. Needless cases are dropped, to shrink its zone.
    pub fn finish(&self, claim: &Claim, work: u64) -> Option<Fact> {
        let view = claim.view(&self.spot);
        let mut cases: Vec<_> = self.cases.iter().collect();
        if cases.len() > 1 {
            let prune = |cases: &mut Vec<&Arc<Fact>>| {
                let mut open = self.defences.clone();
                cases.retain(|case| case.answer(self.spot.defenders, &mut open).is_some());
            };
            cases.sort_by_cached_key(|case| case.zone.cells.len());
            prune(&mut cases);
            // Going back drops the small cases that the large ones have made needless.
            for _ in 0..2 {
                cases.reverse();
                prune(&mut cases);
            }
        }
        self.conclude(&view, cases, work)
    }

    /// Takes the cases in their order, as the checker does.
    fn conclude(&self, view: &View, cases: Vec<&Arc<Fact>>, work: u64) -> Option<Fact> {
        let (claim, defenders) = (view.claim, self.spot.defenders);
        let mut zone = match self.sequel {
            Sequel::Over => claim.no_zone(),
            sequel => view.defender_zone(sequel == Sequel::Blocked),
        };
        let (mut turns, mut is_forcing) = (0, true);
        if let Sequel::Threats(threats) = self.sequel {
            let mut open = self.defences.clone();
            (zone.cells, turns) = (zone.cells | threats, 1);
            is_forcing = open.is_forced() && cases.iter().all(|case| case.is_forcing);
            for case in &cases {
                let Answered { zone: rest, wide, listed } = case.answer(defenders, &mut open)?;
                let granted = case.lemma.defenders - defenders;
                let is_free = |cell| !granted.contains(cell);
                let adds = !wide.is_empty() || listed.iter().flatten().copied().any(is_free);
                let load = adds.then(|| zone.load(open.stones, wide, &listed, granted));
                zone.absorb(rest, load.as_ref());
                turns = turns.max(case.turns);
            }
            for &pair in open.each().iter() {
                view.judge(!claim.attacker, &turns::turn(pair))
                    .filter(|&it| it == Verdict::Loss)?;
                zone.is_rigid = true;
            }
        }
        zone.cells.extend(self.attack.iter().copied());
        let cases = cases.into_iter().map(|case| Arc::clone(&case.lemma)).collect();
        let lemma = Arc::new(Lemma { defenders, attack: self.attack.clone(), cases });
        let turns = turns + u8::from(!self.attack.is_empty());
        Some(Fact { lemma, zone, turns, is_forcing, work })
    }
}

/// Works out the facts of lemmas that were proved earlier.
#[derive(Default)]
pub struct FactCache(HashMap<(*const Lemma, CellSet), Arc<Fact>>);

impl FactCache {
    /// The fact of a lemma for the attacker's stones of `spot`, if it holds.
    pub fn fact(&mut self, claim: &Claim, spot: &Spot, lemma: &Arc<Lemma>) -> Option<Arc<Fact>> {
        let key = (Arc::as_ptr(lemma), spot.attackers);
        if let Some(fact) = self.0.get(&key) {
            return Some(Arc::clone(fact));
        }
        let draft =
            Draft::new(claim, &Spot { defenders: lemma.defenders, ..*spot }, &lemma.attack)?;
        let (next, mut open) = (claim.after(&draft.spot, !claim.attacker, &[]), draft.open.clone());
        let cases = lemma.cases.iter().map(|case| self.fact(claim, &next, case));
        let mut cases = cases.collect::<Option<Vec<_>>>()?;
        cases.retain(|case| case.answer(lemma.defenders, &mut open).is_some());
        let fact = draft.conclude(&claim.view(&draft.spot), cases.iter().collect(), 0)?;
        let is_shared = Arc::strong_count(lemma) > 1;
        let fact = Arc::new(Fact { lemma: Arc::clone(lemma), ..fact });
        // The others are not kept: they are quick to work out again, and make up most of a proof.
        if is_shared || lemma.cases.len() > 4 {
            self.0.insert(key, Arc::clone(&fact));
        }
        Some(fact)
    }
}
