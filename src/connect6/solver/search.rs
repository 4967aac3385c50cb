//! The depth-first search behind the solver.

use arrayvec::ArrayVec;

use super::attack::{Attack, bring_best_forward};
use super::generator::{Generator, follow_ups};
use super::memory::Memory;
use crate::base::budget::Budget;
use crate::base::random::scramble;
use crate::connect6::patterns::potential;
use crate::connect6::position::{Placed, Position};
use crate::connect6::threats::Threats;
use crate::inarow::rules::{Cell, CellSet, Color, Turn};

const FIRST_ALLOWANCE: u8 = 4;
/// Marks a failure that no allowance would mend.
const EXHAUSTIVE: u8 = u8::MAX;
const UNRELATED_COST: u8 = 2;
const RELATED_BONUS: u32 = 60;
const CREDIT_BONUS: u32 = 100;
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
    pub memory: Memory,
    pub nodes: u64,
    /// By cell, what a first attack gains in promise.
    pub hints: [u8; Cell::SLOTS],
    /// How many more defending stones a zone allows for.
    pub further_stones: usize,
    /// If wanted, every attack that won, by the key of the stones before it.
    pub wins: Option<Vec<(u64, Turn)>>,
    /// A stack of the attacks open at each depth.
    attacks: Vec<Attack>,
}

impl Workspace {
    pub fn new() -> Self {
        Self {
            memory: Memory::new(),
            nodes: 0,
            hints: [0; Cell::SLOTS],
            further_stones: 1,
            wins: None,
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
    let mut search = Search {
        last_node: workspace.nodes.saturating_add(effort.nodes),
        budget: effort.budget,
        workspace,
        position,
        attacker,
        cut_short: false,
    };
    let mut frame =
        Frame { allowance: FIRST_ALLOWANCE, turns, stones, previous: None, phantoms: false };
    loop {
        search.cut_short = false;
        let win = search.attack(frame);
        if win.is_some() || !search.cut_short || search.is_spent() {
            return win;
        }
        frame.allowance = frame.allowance.checked_add(1 + frame.allowance / 3)?;
    }
}

/// What changes from one depth to the next.
#[derive(Clone, Copy)]
struct Frame {
    allowance: u8,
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
    last_node: u64,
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
            self.last_node = 0;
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
        let key = self.position.stones_key() ^ scramble(u32::from_le_bytes(situation).into());
        if let Some(allowance) = self.workspace.memory.failed_under(key)
            && allowance >= frame.allowance
        {
            self.cut_short |= allowance != EXHAUSTIVE;
            return None;
        }
        let cut_before = std::mem::take(&mut self.cut_short);
        let start = self.workspace.attacks.len();
        let related = self.list_attacks(frame);
        let win = self.try_attacks(frame, start, &related);
        self.workspace.attacks.truncate(start);
        if win.is_none() && !self.is_spent() {
            let allowance = if self.cut_short { frame.allowance } else { EXHAUSTIVE };
            self.workspace.memory.note_failure(key, allowance);
        }
        self.cut_short |= cut_before;
        win
    }

    /// Pushes the attacks, and returns the cells that build on the previous attack.
    fn list_attacks(&mut self, frame: Frame) -> CellSet {
        let start = self.workspace.attacks.len();
        let related = match frame.previous {
            _ if frame.allowance == 0 || frame.turns == 2 => CellSet::EMPTY,
            Some(cells) => follow_ups(self.position, self.attacker, cells),
            None => self.position.empty(),
        };
        let may_stray = frame.allowance > UNRELATED_COST;
        let mut generator = Generator {
            focus: if may_stray && frame.turns > 2 { self.position.empty() } else { related },
            position: self.position,
            attacker: self.attacker,
            free_stones: 1 + usize::from(frame.allowance),
            attacks: &mut self.workspace.attacks,
            left_some_out: false,
            builders: None,
        };
        generator.generate(frame.stones);
        self.cut_short |= generator.left_some_out || !may_stray;
        let attacks = &mut self.workspace.attacks[start..];
        for attack in attacks.iter_mut() {
            let cells = attack.cells();
            let credit = self.workspace.memory.credit(self.attacker, cells);
            let mut bonus = CREDIT_BONUS * u32::from(credit)
                + RELATED_BONUS * u32::from(builds_on(&related, cells));
            if frame.previous.is_none() {
                let hints = cells.map(|cell| u32::from(self.workspace.hints[cell.index()]));
                bonus += hints[0] + hints[1];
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
            let attack = self.workspace.attacks[index];
            let (cells, lateness) = (attack.cells(), (index - start + 1).ilog2() as u8);
            let cost = if attack.looks_decisive()
                || self.workspace.memory.credit(self.attacker, cells) > 0
            {
                0
            } else if lateness >= frame.allowance {
                self.cut_short = true;
                break;
            } else {
                1 + lateness + if builds_on(related, cells) { 0 } else { UNRELATED_COST }
            };
            let Some(allowance) = frame.allowance.checked_sub(cost) else {
                self.cut_short = true;
                continue;
            };
            let (turns, previous) = (frame.turns - 1, Some(cells));
            let win =
                self.try_attack(attack, Frame { allowance, turns, stones: 2, previous, ..frame });
            self.workspace.memory.note_attack(self.attacker, cells, win.is_some());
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
            let win = self.with_stones(!self.attacker, answer, |this| this.attack(next))?;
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
fn builds_on(related: &CellSet, [a, b]: [Cell; 2]) -> bool {
    related.contains(a) | related.contains(b)
}
