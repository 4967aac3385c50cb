//! The depth-first search behind the solver.

use arrayvec::ArrayVec;

use super::attack::{Attack, bring_best_forward};
use super::generator::{Generator, follow_ups};
use super::tables::{History, TranspositionTable};
use super::weights::{StoneTable, Weights};
use crate::base::budget::Budget;
use crate::base::random::scramble;
use crate::connect6::patterns::potential;
use crate::connect6::position::{Placed, Position};
use crate::connect6::threats::Threats;
use crate::inarow::rules::{Cell, CellSet, Color, Turn};

/// Marks a failure that no allowance would mend.
const EXHAUSTIVE: i32 = i16::MAX as i32;
/// More than any line costs.
const MOST_ALLOWANCE: i32 = EXHAUSTIVE / 2;
/// A search that keeps beating answers may run to this many times its nodes.
const MOST_STRETCH: u64 = 5;
const NODES_BETWEEN_CLOCK_READS: u64 = 128;
/// With more turns than this left, their number hardly matters, and failures are shared.
const AMPLE_TURNS: u8 = 20;

/// A proven win.
#[derive(Clone, Debug)]
pub struct Win {
    /// The stones to play now.
    pub turn: Turn,
    /// The most turns that it takes, this one and the six included.
    pub turns: u8,
    /// The search's `further_stones` of the defender leave the proof standing outside these cells.
    pub zone: CellSet,
}

/// When to give up.
#[derive(Clone, Copy)]
pub struct Effort<'a> {
    /// The attacks to try without progress. Each answer that is beaten starts the count again, since
    /// a search that has come so close mostly goes on to win.
    pub nodes: u64,
    /// Its deadline and its stop count, and its playouts do not.
    pub budget: Budget<'a>,
}

impl Effort<'_> {
    pub const fn nodes(nodes: u64) -> Self {
        Self { nodes, budget: Budget::UNLIMITED }
    }
}

/// What lasts from one search to the next.
pub struct Workspace {
    pub failures: TranspositionTable,
    pub history: History,
    pub nodes: u64,
    /// By cell, what a first attack gains in promise.
    pub hints: [i32; Cell::SLOTS],
    /// How many more defending stones a zone allows for.
    pub further_stones: usize,
    /// If wanted, every attack that won, by the key of the stones before it.
    pub wins: Option<Vec<(u64, Turn)>>,
    weights: Weights,
    stones: Box<StoneTable>,
    /// First attacks that are not to be tried, in either order.
    pub barred: Vec<Turn>,
    /// A stack of the attacks open at each depth.
    attacks: Vec<Attack>,
}

impl Workspace {
    pub fn new(weights: Weights) -> Self {
        Self {
            failures: TranspositionTable::new(),
            history: History::new(),
            nodes: 0,
            hints: [0; Cell::SLOTS],
            further_stones: 1,
            wins: None,
            barred: Vec::new(),
            weights,
            stones: Box::new(StoneTable::new(&weights)),
            attacks: Vec::new(),
        }
    }
}

/// Searches under a growing allowance, for a mover that cannot win at once.
pub fn deepen(
    workspace: &mut Workspace,
    position: &mut Position,
    effort: Effort,
    turns: u8,
) -> Option<Win> {
    let (attacker, stones) = (position.mover(), position.stones_left());
    let allowance = workspace.weights.first_allowance;
    let mut search = Search {
        patience: effort.nodes,
        final_node: workspace.nodes.saturating_add(effort.nodes.saturating_mul(MOST_STRETCH)),
        last_node: workspace.nodes.saturating_add(effort.nodes),
        budget: effort.budget,
        workspace,
        position,
        attacker,
        cut_short: false,
    };
    let mut frame = Frame { allowance, turns, stones, previous: None, phantoms: false };
    loop {
        search.cut_short = false;
        let win = search.attack(frame);
        if win.is_some() || !search.cut_short || search.is_spent() {
            return win;
        }
        frame.allowance += allowance / 4 + frame.allowance / 3;
        if frame.allowance > MOST_ALLOWANCE {
            return None;
        }
    }
}

/// What changes from one depth to the next.
#[derive(Clone, Copy)]
struct Frame {
    allowance: i32,
    /// The turns in which to win.
    turns: u8,
    stones: usize,
    previous: Option<[Cell; 2]>,
    /// Whether the defender has been granted all of its answers at once.
    phantoms: bool,
}

struct Search<'a> {
    workspace: &'a mut Workspace,
    position: &'a mut Position,
    attacker: Color,
    /// The node at which to give up. Progress moves it `patience` ahead, but not past `final_node`.
    last_node: u64,
    patience: u64,
    final_node: u64,
    budget: Budget<'a>,
    /// Whether a larger allowance would have tried more.
    cut_short: bool,
}

impl Search<'_> {
    fn is_spent(&self) -> bool {
        self.workspace.nodes >= self.last_node
    }

    fn count_node(&mut self) {
        self.workspace.nodes += 1;
        if self.workspace.nodes.is_multiple_of(NODES_BETWEEN_CLOCK_READS)
            && self.budget.is_out_of_time()
        {
            (self.last_node, self.final_node) = (0, 0);
        }
    }

    /// The attacker is to move, and cannot win at once.
    fn attack(&mut self, frame: Frame) -> Option<Win> {
        if frame.turns < 2 {
            return None;
        }
        let situation = [
            frame.turns.min(AMPLE_TURNS),
            frame.stones as u8,
            frame.phantoms.into(),
            self.attacker as u8,
        ];
        if frame.previous.is_none() && !self.workspace.barred.is_empty() {
            // A failure here says nothing of the position.
            return self.list_and_try(frame);
        }
        let key = self.position.stones_key() ^ scramble(u32::from_le_bytes(situation).into());
        if let Some(allowance) = self.workspace.failures.failed_under(key)
            && allowance >= frame.allowance
        {
            self.cut_short |= allowance != EXHAUSTIVE;
            return None;
        }
        let cut_before = std::mem::take(&mut self.cut_short);
        let win = self.list_and_try(frame);
        if win.is_none() && !self.is_spent() {
            let allowance = if self.cut_short { frame.allowance } else { EXHAUSTIVE };
            self.workspace.failures.note_failure(key, allowance);
        }
        self.cut_short |= cut_before;
        win
    }

    fn list_and_try(&mut self, frame: Frame) -> Option<Win> {
        let start = self.workspace.attacks.len();
        let related = self.list_attacks(frame);
        if frame.previous.is_none() {
            let Workspace { attacks, barred, .. } = &mut *self.workspace;
            attacks.retain(|it| {
                !barred.iter().any(|turn| it.cells().iter().all(|cell| turn.contains(cell)))
            });
        }
        let win = self.try_attacks(frame, start, &related);
        self.workspace.attacks.truncate(start);
        win
    }

    /// Pushes the attacks, and returns the cells that build on the previous attack.
    fn list_attacks(&mut self, frame: Frame) -> CellSet {
        let Workspace { weights, stones, attacks, history, hints, .. } = &mut *self.workspace;
        let start = attacks.len();
        let related = match frame.previous {
            _ if frame.allowance < weights.attack_cost || frame.turns == 2 => CellSet::EMPTY,
            Some(cells) => follow_ups(self.position, self.attacker, cells),
            None => self.position.empty(),
        };
        let may_stray = frame.allowance >= weights.attack_cost + weights.stray_cost;
        let mut generator = Generator {
            focus: if may_stray && frame.turns > 2 { self.position.empty() } else { related },
            position: self.position,
            attacker: self.attacker,
            weights,
            stones,
            spare_cells: 1 + (frame.allowance / weights.spare_allowance) as usize,
            attacks,
            left_some_out: false,
            builders: None,
        };
        generator.generate(frame.stones);
        self.cut_short |= generator.left_some_out || !may_stray;
        for attack in &mut attacks[start..] {
            let cells = attack.cells();
            let mut bonus = weights.credit * i32::from(history.credit(self.attacker, cells))
                + [0, weights.follow_ups[0], weights.follow_ups[1]][stones_in(&related, cells)];
            if frame.previous.is_none() {
                bonus += hints[cells[0].index()] + hints[cells[1].index()];
            }
            *attack = attack.raised(bonus);
        }
        related
    }

    fn try_attacks(&mut self, frame: Frame, start: usize, related: &CellSet) -> Option<Win> {
        for index in start..self.workspace.attacks.len() {
            if self.is_spent() {
                break;
            }
            bring_best_forward(&mut self.workspace.attacks[index..]);
            let (attack, weights) = (self.workspace.attacks[index], &self.workspace.weights);
            let cells = attack.cells();
            let cost = if attack.looks_decisive() {
                0
            } else if self.workspace.history.credit(self.attacker, cells) > 0 {
                weights.credited_cost.min(frame.allowance)
            } else {
                // In quarters of a doubling.
                let lateness = ((index - start + 1) as u64).pow(4).ilog2() as i32;
                let weakness = (weights.sound_promise - attack.promise()).max(0);
                let cost = weights.attack_cost
                    + weights.lateness_cost * lateness / 4
                    + weights.weakness_cost * weakness / 256;
                if cost > frame.allowance {
                    self.cut_short = true;
                    break;
                }
                cost + if stones_in(related, cells) == 0 { weights.stray_cost } else { 0 }
            };
            let allowance = frame.allowance - cost;
            if allowance < 0 {
                self.cut_short = true;
                continue;
            }
            let (turns, previous) = (frame.turns - 1, Some(cells));
            let win =
                self.try_attack(attack, Frame { allowance, turns, stones: 2, previous, ..frame });
            self.workspace.history.note(self.attacker, cells, win.is_some());
            if win.is_some() {
                return win;
            }
        }
        None
    }

    fn try_attack(&mut self, attack: Attack, next: Frame) -> Option<Win> {
        self.count_node();
        let turn = attack.turn();
        if self.position.is_losing_overline(self.attacker, &turn) {
            return None;
        }
        let (turns, mut zone) = self.with_stones(self.attacker, &turn, |this| this.defend(next))?;
        zone.extend(turn.iter().copied());
        if let Some(wins) = &mut self.workspace.wins {
            wins.push((self.position.stones_key(), turn.clone()));
        }
        Some(Win { turn, turns: turns + 1, zone })
    }

    /// The defender is to move. If it is lost: the attacker's turns from here, and the zone.
    fn defend(&mut self, next: Frame) -> Option<(u8, CellSet)> {
        let defender = !self.attacker;
        let wins_first = if next.phantoms {
            self.position.lines_with(defender, 4).next().is_some()
        } else {
            !Threats::possible(self.position, defender).is_empty()
        };
        let threats = Threats::sure(self.position, self.attacker);
        if wins_first || threats.is_empty() || !threats.lone_blocks().is_empty() {
            return None;
        }
        let mut answers = threats.block_pairs();
        if !next.phantoms {
            answers.retain(|pair| !self.position.is_losing_overline(defender, pair));
        }
        let (turns, mut zone) = self.refute(&mut answers, next)?;
        zone.extend(threats.cells());
        // The further stones must not give the defender a four, and so the first six.
        let short_of_four = 4 - self.workspace.further_stones;
        Some((turns, zone | self.position.cells_in_windows(defender, short_of_four)))
    }

    fn refute(&mut self, answers: &mut [[Cell; 2]], next: Frame) -> Option<(u8, CellSet)> {
        if answers.is_empty() {
            return Some((1, CellSet::EMPTY));
        }
        if next.phantoms {
            return self.attack_all_answers(answers, next).map(|win| (win.turns, win.zone));
        }
        if answers.len() > 1 {
            self.put_toughest_first(answers);
        }
        let (mut turns, mut zone) = (0, CellSet::EMPTY);
        for (index, answer) in answers.iter().enumerate() {
            let bonus = if index == 0 { 0 } else { self.workspace.weights.beaten_answer_bonus };
            let frame = Frame { allowance: (next.allowance + bonus).min(MOST_ALLOWANCE), ..next };
            let win = self.with_stones(!self.attacker, answer, |this| this.attack(frame))?;
            self.last_node =
                self.workspace.nodes.saturating_add(self.patience).min(self.final_node);
            turns = turns.max(win.turns);
            zone |= win.zone;
            // A long win that also beats every answer at once needs one line, not a tree.
            if index == 0
                && answers.len() > 1
                && win.turns > 2
                && let Some(win) = self.attack_all_answers(answers, next)
            {
                return Some((win.turns, win.zone));
            }
        }
        Some((turns, zone))
    }

    fn put_toughest_first(&self, answers: &mut [[Cell; 2]]) {
        let weight = |cell| -> u32 {
            Color::ALL.into_iter().map(|color| potential(self.position, color, cell)).sum()
        };
        let toughest =
            (0..answers.len()).max_by_key(|&i| weight(answers[i][0]) + weight(answers[i][1]));
        answers.swap(0, toughest.unwrap_or(0));
    }

    fn attack_all_answers(&mut self, answers: &[[Cell; 2]], next: Frame) -> Option<Win> {
        let mut placed = ArrayVec::<Placed, 8>::new();
        for &cell in answers.iter().flatten() {
            if self.position.empty().contains(cell) {
                placed.push(self.position.place_phantom(!self.attacker, cell));
            }
        }
        let win = self.attack(Frame { phantoms: true, ..next });
        placed.iter().rev().for_each(|stone| self.position.lift(stone));
        win
    }

    #[inline(always)]
    fn with_stones<T>(
        &mut self,
        color: Color,
        turn: &[Cell],
        then: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let first = self.position.place(color, turn[0]);
        let second = turn.get(1).map(|&cell| self.position.place(color, cell));
        let result = then(self);
        if let Some(second) = &second {
            self.position.lift(second);
        }
        self.position.lift(&first);
        result
    }
}

#[inline(always)]
fn stones_in(cells: &CellSet, [a, b]: [Cell; 2]) -> usize {
    usize::from(cells.contains(a)) + usize::from(cells.contains(b))
}
