//! The depth-first search behind the solver.

use arrayvec::ArrayVec;

use super::attack::{Attack, Attacks};
use super::generator::Generator;
use super::tables::{History, MOST_CREDIT, TranspositionTable};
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
const MOST_STRETCH: u64 = 6;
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

/// How a search ended without a win, which says much about whether there is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// No attack was left to try.
    Exhausted,
    /// Its effort ran out before it had beaten any answer.
    Stalled,
    /// It had beaten some answers by then.
    Promising,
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
    pub history: Box<History>,
    pub nodes: u64,
    /// By cell, what a first attack gains in promise.
    pub hints: [i16; Cell::SLOTS],
    /// How many more defending stones a zone allows for.
    pub further_stones: usize,
    /// If wanted, every attack that won, by the key of the stones before it.
    pub wins: Option<Vec<(u64, Turn)>>,
    weights: Weights,
    stones: Box<StoneTable>,
    /// First attacks that are not to be tried, in either order.
    pub barred: Vec<Turn>,
    attacks: Attacks,
}

impl Workspace {
    pub fn new(weights: Weights) -> Self {
        Self {
            failures: TranspositionTable::new(),
            history: bytemuck::zeroed_box(),
            nodes: 0,
            hints: [0; Cell::SLOTS],
            further_stones: 0,
            wins: None,
            barred: Vec::new(),
            weights,
            stones: Box::new(StoneTable::new(&weights)),
            attacks: Attacks::new(),
        }
    }
}

/// Searches under a growing allowance, for a mover that cannot win at once.
pub fn deepen(
    workspace: &mut Workspace,
    position: &mut Position,
    effort: Effort,
    turns: u8,
) -> Result<Win, Failure> {
    let (attacker, stones) = (position.mover(), position.stones_left());
    workspace.failures.fit_to(effort.nodes);
    let allowance = workspace.weights.first_allowance;
    let mut search = ThreatSearch {
        patience: effort.nodes,
        final_node: workspace.nodes.saturating_add(effort.nodes.saturating_mul(MOST_STRETCH)),
        last_node: workspace.nodes.saturating_add(effort.nodes),
        budget: effort.budget,
        workspace,
        position,
        attacker,
        cut_short: false,
        has_progressed: false,
    };
    let mut frame = Frame { allowance, turns, stones, previous: None, phantoms: false };
    loop {
        search.cut_short = false;
        if let Some(win) = search.attack(frame) {
            return Ok(win);
        }
        if search.is_spent() {
            return Err(if search.has_progressed { Failure::Promising } else { Failure::Stalled });
        }
        frame.allowance += allowance / 4 + frame.allowance / 3;
        if !search.cut_short || frame.allowance > MOST_ALLOWANCE {
            return Err(Failure::Exhausted);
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

struct ThreatSearch<'a> {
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
    has_progressed: bool,
}

impl ThreatSearch<'_> {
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
        let win = self.try_killer(frame).or_else(|| self.list_and_try(frame));
        if win.is_none() && !self.is_spent() {
            let allowance = if self.cut_short { frame.allowance } else { EXHAUSTIVE };
            self.workspace.failures.note_failure(key, allowance);
        }
        self.cut_short |= cut_before;
        win
    }

    /// Tries the attack that last won after the previous one, which spares listing the others.
    fn try_killer(&mut self, frame: Frame) -> Option<Win> {
        let (history, empty) = (&mut self.workspace.history, self.position.empty());
        let cells = history.killers(self.attacker, frame.previous?).attack;
        let is_playable = history.credit(self.attacker, cells) == MOST_CREDIT
            && cells[0] != cells[1]
            && cells.iter().all(|&cell| empty.contains(cell));
        if !is_playable {
            return None;
        }
        // It is cheap, so it uses up no patience.
        self.last_node = self.last_node.saturating_add(1).min(self.final_node);
        self.try_attack(Attack::new(cells, 0, false), frame)
    }

    fn list_and_try(&mut self, frame: Frame) -> Option<Win> {
        let start = self.workspace.attacks.len();
        self.list_attacks(frame);
        let win = self.try_attacks(frame, start);
        self.workspace.attacks.truncate(start);
        win
    }

    fn list_attacks(&mut self, frame: Frame) {
        static NO_HINTS: [i16; Cell::SLOTS] = [0; Cell::SLOTS];
        let Workspace { weights, stones, attacks, history, hints, .. } = &mut *self.workspace;
        let affordable = frame.allowance - weights.attack_cost;
        let mut generator = Generator {
            position: self.position,
            attacker: self.attacker,
            weights,
            stones,
            history,
            hints: if frame.previous.is_none() { hints } else { &NO_HINTS },
            previous: frame.previous,
            least_promise: if affordable < 0 || frame.turns == 2 {
                Attack::NO_PROMISE_SUFFICES
            } else {
                weights.sound_promise - affordable * 256 / weights.weakness_cost
            },
            spare_cells: 1 + (frame.allowance / weights.spare_allowance) as usize,
            attacks,
            left_some_out: false,
        };
        generator.generate(frame.stones);
        self.cut_short |= generator.left_some_out && frame.turns > 2;
    }

    fn try_attacks(&mut self, frame: Frame, start: usize) -> Option<Win> {
        for index in start.. {
            let attack = self.workspace.attacks.bring_best_to(index)?;
            let Workspace { weights, barred, .. } = &*self.workspace;
            let is_barred = |turn: &Turn| attack.cells().iter().all(|cell| turn.contains(cell));
            if frame.previous.is_none() && barred.iter().any(is_barred) {
                continue;
            }
            // In quarters of a doubling.
            let lateness = ((index - start + 1) as u64).pow(4).ilog2() as i32;
            let weakness = (weights.sound_promise - attack.promise()).max(0);
            let cost = weights.attack_cost
                + weights.lateness_cost * lateness / 4
                + weights.weakness_cost * weakness / 256;
            let allowance = frame.allowance - if attack.looks_decisive() { 0 } else { cost };
            self.cut_short |= allowance < 0;
            if allowance < 0 || self.is_spent() {
                break;
            }
            let win = self.try_attack(attack, Frame { allowance, ..frame });
            if win.is_some() {
                return win;
            }
        }
        None
    }

    /// The `frame` holds what is left of the allowance once the attack is paid for.
    fn try_attack(&mut self, attack: Attack, frame: Frame) -> Option<Win> {
        self.count_node();
        let (cells, turn) = (attack.cells(), attack.turn());
        if self.position.is_losing_overline(self.attacker, &turn) {
            return None;
        }
        let next = Frame { turns: frame.turns - 1, stones: 2, previous: Some(cells), ..frame };
        let won = self.with_stones(self.attacker, &turn, |this| this.defend(next));
        self.workspace.history.note(self.attacker, cells, won.is_some());
        let (turns, mut zone) = won?;
        if let Some(previous) = frame.previous {
            self.workspace.history.killers(self.attacker, previous).attack = cells;
        }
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
        if self.workspace.further_stones == 0 {
            return Some((turns, zone));
        }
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
        let attack = next.previous?;
        if answers.len() > 1 {
            let [a, b] = self.workspace.history.killers(self.attacker, attack).refutation;
            match answers.iter().position(|&answer| answer == [a, b] || answer == [b, a]) {
                Some(place) => answers.swap(0, place),
                None => self.put_toughest_first(answers),
            }
        }
        let (mut turns, mut zone) = (0, CellSet::EMPTY);
        for (index, answer) in answers.iter().enumerate() {
            let Some(win) = self.with_stones(!self.attacker, answer, |this| this.attack(next))
            else {
                if !self.is_spent() {
                    self.workspace.history.killers(self.attacker, attack).refutation = *answer;
                }
                return None;
            };
            self.last_node =
                self.workspace.nodes.saturating_add(self.patience).min(self.final_node);
            self.has_progressed = true;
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
