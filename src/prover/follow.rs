//! Plays a finished proof against real defences, and unfolds it into lines of real turns.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use super::lemmas::{self, Claim, Draft, Fact, Pair, Recall, Spot, Turns};
use super::search::{Guide, Listing, Ranking};
use crate::connect6::net::Network;
use crate::inarow::rules::{Cell, CellSet, Game, Turn};
use crate::proof::{Lemma, Solution};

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

/// Follows one strategy of a proof that has been checked.
pub struct Follower {
    claim: Arc<Claim>,
    root: Arc<Lemma>,
    recall: Recall,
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
        Self {
            claim,
            root: Arc::clone(&strategy.root),
            recall: Recall::default(),
            cases: HashMap::new(),
        }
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
        let mut branch =
            Branch { turn: attack.clone(), turns_left: fact.turns, ..Branch::default() };
        (branch.lemma, branch.is_repeat) =
            (Some(number), number < next_number && !fact.lemma.cases.is_empty());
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
        let six = claim
            .view(&next)
            .winning_turn(claim.attacker)
            .filter(|_| view.judge(!claim.attacker, &turn).is_none())?;
        Some(Branch {
            turn,
            branches: vec![Branch { turn: six, turns_left: 1, ..Branch::default() }],
            ..Branch::default()
        })
    }

    /// The attacker's turns that double threats alone do not find, each with the turns that lead
    /// to it and its length. It gives the `most` that the likeliest defences call for.
    pub fn hard_turns(&mut self, network: &Network, most: usize) -> Vec<(Vec<Turn>, u8)> {
        /// What a turn adds to the surprise of all that follows it.
        const DEPTH: f32 = 1.0;
        struct Fork {
            line: Vec<Turn>,
            spot: Spot,
            surprise: f32,
            open: Turns,
            listing: Listing,
            cases: Rc<[Arc<Fact>]>,
        }
        let claim = Arc::clone(&self.claim);
        let (mut guide, mut forks, mut found) =
            (Guide::new(&claim, network), Vec::<Fork>::new(), Vec::new());
        let mut order = std::collections::BinaryHeap::new();
        let rank = |fork: &Fork| {
            fork.listing.surprise().map(|it| std::cmp::Reverse((1e3 * (it + fork.surprise)) as u32))
        };
        let mut next = self.root().map(|root| (Vec::new(), claim.root(), 0.0, root));
        while found.len() < most {
            if let Some((mut line, spot, surprise, fact)) = next.take() {
                let attack = &fact.lemma.attack;
                if !attack.is_empty() {
                    line.push(attack.clone());
                    found.push((line.clone(), fact.turns));
                }
                let Some(mut draft) = Draft::new(&claim, &spot, attack) else { continue };
                let cases = self.cases(&self.after_defence(&spot, attack, &[]), &fact);
                for case in cases.iter().filter(|case| case.is_forcing) {
                    draft.add(case);
                }
                guide.opinion(&draft.spot, !claim.attacker, None);
                let listing = Listing::new(Ranking::new(draft.open.firsts(), &guide.rated));
                let fork =
                    Fork { line, spot: draft.spot, surprise, open: draft.open, listing, cases };
                order.extend(rank(&fork).map(|rank| (rank, forks.len())));
                forks.push(fork);
            }
            let Some((_, index)) = order.pop() else { break };
            let fork = &mut forks[index];
            let listed = fork.listing.next(&fork.open, |first, cells| {
                guide.opinion(&fork.spot, !claim.attacker, Some(first));
                Ranking::new(cells, &guide.rated)
            });
            order.extend(rank(fork).map(|rank| (rank, index)));
            next = listed.and_then(|(defence, surprise)| {
                let spot = claim.after(&fork.spot, !claim.attacker, &defence);
                let holding = fork.cases.iter().filter(|case| case.holds_against(spot.defenders));
                let case = Arc::clone(holding.min_by_key(|case| case.turns)?);
                Some((
                    [&fork.line[..], &[defence]].concat(),
                    spot,
                    fork.surprise + surprise + DEPTH,
                    case,
                ))
            });
        }
        found
    }

    fn root(&mut self) -> Option<Arc<Fact>> {
        self.recall.fact(&self.claim, &self.claim.root(), &self.root)
    }

    fn after_defence(&self, spot: &Spot, attack: &[Cell], defence: &[Cell]) -> Spot {
        let claim = &self.claim;
        let spot =
            if attack.is_empty() { *spot } else { claim.after(spot, claim.attacker, attack) };
        claim.after(&spot, !claim.attacker, defence)
    }

    /// The cases of `fact`, whose attacker's stones are those of `next`.
    fn cases(&mut self, next: &Spot, fact: &Fact) -> Rc<[Arc<Fact>]> {
        let lemmas = fact.lemma.cases.iter();
        let facts =
            || lemmas.filter_map(|case| self.recall.fact(&self.claim, next, case)).collect();
        if fact.is_forcing {
            return facts();
        }
        Rc::clone(self.cases.entry(Arc::as_ptr(&fact.lemma)).or_insert_with(facts))
    }
}

/// Of the turns that `case` has just answered, the one that it was proved for, or else one near the play.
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
