//! Lists the turns that may make a double threat. The solver verifies each on the board.
//!
//! This is where the solver spends its time, most of it on mispredicted branches. So the loops are
//! flat, and a turn is written down first and then kept or dropped by a count.

use arrayvec::ArrayVec;

use super::attack::{Attack, Attacks};
use super::scatter::Scatter;
use super::tables::History;
use super::weights::{StoneTable, Weights};
use crate::connect6::position::Position;
use crate::connect6::threats::Threats;
use crate::connect6::windows;
use crate::inarow::rules::line::{self, Crossing, Line};
use crate::inarow::rules::{Cell, Color};

const MOST_FOUR_MAKERS: usize = 32;
/// Up to this many spare stones are chosen among the gaps of twos alone.
const FEW_SPARES: usize = 8;
const MOST_SPARES: usize = 64;

/// Lists one position's attacks.
pub struct Generator<'a> {
    pub position: &'a mut Position,
    pub attacker: Color,
    pub weights: &'a Weights,
    pub stones: &'a StoneTable,
    pub history: &'a History,
    /// By cell, what a stone gains in promise.
    pub hints: &'a [i16; Cell::SLOTS],
    /// The attack before this one. A stone on its lines gains in promise.
    pub previous: Option<[Cell; 2]>,
    /// A mere double threat is listed only if it has this much promise.
    pub least_promise: i32,
    /// How many cells to try for a stone that the double threat does not need.
    pub spare_cells: usize,
    pub attacks: &'a mut Attacks,
    /// Set if either limit left something out.
    pub left_some_out: bool,
}

/// A stone of an attack.
#[derive(Clone, Copy)]
struct AttackStone {
    cell: Cell,
    /// The blocks that it calls for on its own.
    threats: u8,
    promise: i32,
}

/// The stones that make a four on their own.
struct Makers {
    stones: ArrayVec<AttackStone, MOST_FOUR_MAKERS>,
    /// By line, a bit for each of them.
    offsets: [u32; line::SLOTS],
    /// [`AttackStone::threats`] by cell, and zero for any other cell.
    threats: [u8; Cell::SLOTS],
}

impl Generator<'_> {
    /// Lists the attacks of `stones` stones that also stop the defender's threats.
    pub fn generate(&mut self, stones: usize) {
        let counter_threats = Threats::possible(self.position, !self.attacker);
        match (stones, counter_threats.is_empty()) {
            (1, true) => self.finish(None),
            (1, false) => {
                let standing = self.standing_threats();
                for cell in counter_threats.lone_blocks() {
                    let threats = standing + self.added_threats(cell);
                    self.offer([cell, cell], threats, self.promise(cell));
                }
            }
            (_, true) => self.unhindered(),
            (_, false) => {
                for cell in counter_threats.lone_blocks() {
                    self.begin_with(cell);
                }
                for pair in counter_threats.block_pairs() {
                    let promise = self.promise(pair[0]) + self.promise(pair[1]);
                    self.offer(pair, threats_of(self.position, self.attacker, pair), promise);
                }
            }
        }
    }

    fn unhindered(&mut self) {
        let mut makers = Makers {
            stones: ArrayVec::new(),
            offsets: [0; line::SLOTS],
            threats: [0; Cell::SLOTS],
        };
        self.find_makers(&mut makers);
        let start = self.attacks.len();
        self.pairs_on_a_line(&makers);
        self.pairs_apart(&makers.stones);
        if self.has_decisive(start) {
            return;
        }
        if self.least_promise == Attack::NO_PROMISE_SUFFICES {
            self.left_some_out = true;
            return;
        }
        self.open_fours(&makers);
        makers.stones.retain(|maker| maker.threats >= 2);
        if !makers.stones.is_empty() {
            let spares = self.spares();
            makers.stones.iter().for_each(|&maker| self.with_spare_stone(maker, &spares));
        }
    }

    fn find_makers(&self, makers: &mut Makers) {
        for cell in self.gaps(3) {
            if makers.threats[cell.index()] > 0 || makers.stones.is_full() {
                continue;
            }
            let crossings = line::crossings(cell);
            let threats = crossings.iter().map(|&it| threats_at(self.position, self.attacker, it));
            let threats = threats.sum::<u32>() as u8;
            makers.threats[cell.index()] = threats;
            makers.stones.push(AttackStone { cell, threats, promise: self.promise(cell) });
            for Crossing { line, offset } in crossings {
                makers.offsets[line.index()] |= 1 << offset;
            }
        }
    }

    /// Pairs of four-makers that share no line, so that their threats add up.
    fn pairs_apart(&mut self, makers: &[AttackStone]) {
        for (index, a) in makers.iter().enumerate() {
            for b in &makers[..index] {
                let threats = u32::from(a.threats + b.threats);
                let threats = if line::common_lines(a.cell, b.cell) != 0 { 0 } else { threats };
                self.offer([a.cell, b.cell], threats, a.promise + b.promise);
            }
        }
    }

    /// Pairs of a four-maker with another on its lines, or with a stone that it needs for a second four.
    fn pairs_on_a_line(&mut self, makers: &Makers) {
        let (position, attacker) = (&*self.position, self.attacker);
        let mut partners = Scatter::new();
        for (index, maker) in makers.stones.iter().enumerate() {
            for (direction, &Crossing { line, offset }) in
                line::crossings(maker.cell).iter().enumerate()
            {
                let twos =
                    position.windows(attacker, line).at_least(2) & windows::covering(offset.into());
                let others = makers.offsets[line.index()];
                let offsets = position.gaps(attacker, line, twos) & !others | others & !1 << offset;
                partners.push(4 * index + direction, offsets.into());
            }
        }
        for (tag, other) in partners {
            let (position, maker) = (&*self.position, makers.stones[tag / 4]);
            let crossing @ Crossing { line, offset } = line::crossings(maker.cell)[tag % 4];
            let cells = [maker.cell, line.cell(other)];
            let on_line = threats_at(position, attacker, crossing)
                + threats_at(position, attacker, Crossing { line, offset: other as u8 });
            let elsewhere =
                u32::from(maker.threats + makers.threats[cells[1].index()]).saturating_sub(on_line);
            let threats = elsewhere + threats_on(position, attacker, line, [offset.into(), other]);
            if threats >= 2 {
                let promise = maker.promise + self.promise(cells[1]) + self.weights.crossing;
                self.offer(cells, threats, promise);
            }
        }
    }

    /// Pairs that turn a two into a double threat on its own line, and hold no four-maker.
    fn open_fours(&mut self, makers: &Makers) {
        let mut overlaps = Scatter::new();
        for line in self.position.lines_with(self.attacker, 2) {
            let twos = self.position.windows(self.attacker, line).at_least(2);
            let own = self.position.board().word(self.attacker, line);
            overlaps.push(line.index(), windows::overlaps_with_two_gaps(twos, own));
        }
        for (line, overlap) in overlaps {
            let line = Line::from_index(line);
            let gaps = windows::overlap(overlap) & !self.position.board().word(self.attacker, line);
            let cells = [gaps.trailing_zeros(), gaps.ilog2()].map(|it| line.cell(it as usize));
            let promise = self.promise(cells[0]) + self.promise(cells[1]) + self.weights.open_four;
            self.offer(
                cells,
                if gaps & makers.offsets[line.index()] == 0 { 2 } else { 0 },
                promise,
            );
        }
    }

    /// Lists the turns of `first` with any second stone.
    fn begin_with(&mut self, first: Cell) {
        let promise = self.promise(first);
        let placed = self.position.place(self.attacker, first);
        self.finish(Some(AttackStone { cell: first, threats: 0, promise }));
        self.position.lift(&placed);
    }

    /// Lists the last stones of a turn whose first stone, if any, is on the board.
    fn finish(&mut self, first: Option<AttackStone>) {
        let (start, standing) = (self.attacks.len(), self.standing_threats());
        let offer = |this: &mut Self, last: Cell, threats, promise: i32| match first {
            Some(first) => this.offer([first.cell, last], threats, first.promise + promise),
            None => this.offer([last, last], threats, promise),
        };
        for last in self.gaps(3) {
            let threats = standing + self.added_threats(last);
            if threats >= 2 {
                offer(self, last, threats, self.promise(last));
            }
        }
        if standing >= 2 && !self.has_decisive(start) {
            for spare in self.spares() {
                offer(self, spare.cell, standing, spare.promise + self.weights.spare_stone);
            }
        }
    }

    /// Lists `first`, which is a double threat alone, with the best of `spares` and of the stones
    /// that would make a three with it.
    fn with_spare_stone(&mut self, first: AttackStone, spares: &[AttackStone]) {
        let start = self.attacks.len();
        let promise = first.promise + self.weights.spare_stone;
        for spare in spares.iter().filter(|spare| spare.cell != first.cell) {
            self.offer([first.cell, spare.cell], first.threats.into(), promise + spare.promise);
        }
        let mut partners = Scatter::new();
        for &Crossing { line, offset } in line::crossings(first.cell) {
            let windows = self.position.windows(self.attacker, line);
            let ones = windows.at_least(1) & windows::covering(offset.into());
            let gaps = |starts| self.position.gaps(self.attacker, line, starts);
            partners.push(
                line.index(),
                (gaps(ones) & !gaps(windows.at_least(2)) & !(1 << offset)).into(),
            );
        }
        for (line, offset) in partners {
            let cell = Line::from_index(line).cell(offset);
            let promise = promise + self.promise(cell) + self.weights.partner;
            self.offer([first.cell, cell], first.threats.into(), promise);
        }
        self.left_some_out |= self.attacks.keep_best(start, self.spare_cells);
    }

    /// The best cells for a stone that makes no four.
    fn spares(&mut self) -> ArrayVec<AttackStone, MOST_SPARES> {
        let (position, attacker) = (&*self.position, self.attacker);
        let mut cells = position.cells_in_windows(attacker, 2);
        let looks_further = self.spare_cells > FEW_SPARES || cells.is_empty();
        if looks_further {
            cells |= position.board().stones(attacker).grown().grown() & position.empty();
        }
        let cells = cells - position.cells_in_windows(attacker, 3);
        let mut ranks = ArrayVec::<i32, { Cell::SLOTS }>::new();
        for cell in cells {
            ranks.push(!self.promise(cell) << 16 | cell.index() as i32);
        }
        let count = self.spare_cells.min(MOST_SPARES);
        self.left_some_out |= !looks_further || ranks.len() > count;
        if ranks.len() > count {
            ranks.select_nth_unstable(count);
            ranks.truncate(count);
        }
        if ranks.is_empty() {
            ranks.extend(
                self.position.empty().into_iter().take(2).map(|it| !0 << 16 | it.index() as i32),
            );
        }
        let stone = |rank: i32| AttackStone {
            cell: Cell::from_index(usize::from(rank as u16)),
            threats: 0,
            promise: !(rank >> 16),
        };
        ranks.into_iter().map(stone).collect()
    }

    /// The empty cells of the attacker's windows with `stones` or more, once for each line.
    #[inline(always)]
    fn gaps(&self, stones: usize) -> impl Iterator<Item = Cell> + use<> {
        let mut gaps = Scatter::new();
        for line in self.position.lines_with(self.attacker, stones) {
            let starts = self.position.windows(self.attacker, line).at_least(stones);
            gaps.push(line.index(), self.position.gaps(self.attacker, line, starts).into());
        }
        gaps.map(|(line, offset)| Line::from_index(line).cell(offset))
    }

    /// Whether an attack from `start` on wins at once, so that no other is wanted.
    fn has_decisive(&self, start: usize) -> bool {
        let best = self.attacks.best_from(start).filter(|best| best.looks_decisive());
        best.is_some_and(|best| !self.position.is_losing_overline(self.attacker, &best.cells()))
    }

    #[inline(always)]
    fn offer(&mut self, cells: [Cell; 2], threats: u32, promise: i32) {
        let promise =
            promise + self.weights.credit * i32::from(self.history.credit(self.attacker, cells));
        let is_wanted = (threats >= 3) | (threats == 2) & (promise >= self.least_promise);
        self.left_some_out |= (threats == 2) & !is_wanted;
        self.attacks.push_if(is_wanted, Attack::new(cells, promise, threats >= 3));
    }

    #[inline(always)]
    fn promise(&self, cell: Cell) -> i32 {
        self.stones.promise(self.position, self.attacker, cell, self.previous)
            + i32::from(self.hints[cell.index()])
    }

    /// The blocks that the fours already on the board need, line by line.
    fn standing_threats(&self) -> u32 {
        let (position, attacker) = (&*self.position, self.attacker);
        let on_line = |line| {
            blocks_needed(
                position.windows(attacker, line).at_least(4),
                position.board().word(attacker, line),
            )
        };
        position.lines_with(attacker, 4).map(on_line).sum()
    }

    /// The blocks that one stone on `cell` would call for, beyond the [`Self::standing_threats`].
    #[inline]
    fn added_threats(&self, cell: Cell) -> u32 {
        let on_line = |&Crossing { line, offset }: &Crossing| {
            let windows = self.position.windows(self.attacker, line);
            let (standing, own) =
                (windows.at_least(4), self.position.board().word(self.attacker, line));
            let fours = windows.at_least(3) & windows::covering(offset.into());
            blocks_needed(standing | fours, own | 1 << offset)
                .saturating_sub(blocks_needed(standing, own))
        };
        line::crossings(cell).iter().map(on_line).sum()
    }
}

/// The blocks that a whole turn would call for. Any four that stands before it is dead, since it would
/// make an overline, so it takes nothing off the count.
#[inline]
fn threats_of(position: &Position, color: Color, [a, b]: [Cell; 2]) -> u32 {
    let in_direction = |(&a, &b): (&Crossing, &Crossing)| {
        if a.line == b.line {
            threats_on(position, color, a.line, [a.offset.into(), b.offset.into()])
        } else {
            threats_at(position, color, a) + threats_at(position, color, b)
        }
    };
    line::crossings(a).iter().zip(line::crossings(b)).map(in_direction).sum()
}

#[inline(always)]
fn threats_at(position: &Position, color: Color, Crossing { line, offset }: Crossing) -> u32 {
    let fours = position.windows(color, line).at_least(3) & windows::covering(offset.into());
    blocks_needed(fours, position.board().word(color, line) | 1 << offset)
}

#[inline(always)]
fn threats_on(position: &Position, color: Color, line: Line, [a, b]: [usize; 2]) -> u32 {
    let windows = position.windows(color, line);
    let (with_a, with_b) = (windows::covering(a), windows::covering(b));
    let fours = windows.at_least(3) & (with_a | with_b) | windows.at_least(2) & with_a & with_b;
    blocks_needed(fours, position.board().word(color, line) | 1 << a | 1 << b)
}

/// For the windows at `fours` on a line with the stones `own`: none, one, or two for two and more.
#[inline(always)]
fn blocks_needed(fours: u32, own: u32) -> u32 {
    u32::from(fours != 0) + u32::from(!windows::share_a_gap(fours, own))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::connect6::solver::weights::SHIPPED;
    use crate::connect6::threats::winning_turn;
    use crate::inarow::rules::{RuleSet, Variant};

    #[test]
    fn a_dead_four_does_not_hide_a_double_threat_on_its_line() {
        // Row 9 has a four that needs 1,9, where Black would make seven in the column. 7,9 makes a
        // second four in that row, and 14,0 makes one in row 0.
        let row = [0, 3, 4, 5].map(|x| Cell::new(x, 9));
        let column = [6, 7, 8, 10, 11, 12].map(|y| Cell::new(1, y));
        let three = [15, 16, 17].map(|x| Cell::new(x, 0));
        let blocks = [(8, 9), (1, 5), (1, 13), (12, 0)].map(|(x, y)| Cell::new(x, y));
        let mut position =
            Position::opening(Variant::full_connect6(RuleSet::Contest2017Strict), blocks);
        for cell in row.into_iter().chain(column).chain(three) {
            let _ = position.place(Color::Black, cell);
        }
        assert!(position.lines_with(Color::Black, 4).next().is_some());
        assert_eq!(winning_turn(&position, Color::Black, 2), None);
        let mut attacks = Attacks::new();
        Generator {
            position: &mut position,
            attacker: Color::Black,
            weights: &SHIPPED,
            stones: &StoneTable::new(&SHIPPED),
            history: &bytemuck::zeroed_box(),
            hints: &[0; Cell::SLOTS],
            previous: None,
            least_promise: i32::MIN,
            spare_cells: 1,
            attacks: &mut attacks,
            left_some_out: false,
        }
        .generate(2);
        let mut listed = (0..).map_while(|place| attacks.bring_best_to(place));
        let wanted = [Cell::new(14, 0), Cell::new(7, 9)];
        assert!(listed.any(|attack| wanted.iter().all(|cell| attack.cells().contains(cell))));
    }
}
