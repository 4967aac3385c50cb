//! Lists the turns that may make a double threat. The solver verifies each on the board.

use arrayvec::ArrayVec;

use super::attack::{Attack, bring_best_forward};
use super::weights::{StoneTable, Weights};
use crate::connect6::position::Position;
use crate::connect6::threats::Threats;
use crate::connect6::windows;
use crate::inarow::rules::line::{self, Crossing, Line};
use crate::inarow::rules::{Cell, CellSet, Color};

const MOST_FOUR_MAKERS: usize = 48;

/// Adds one position's attacks to a list.
pub struct Generator<'a> {
    pub position: &'a mut Position,
    pub attacker: Color,
    pub weights: &'a Weights,
    pub stones: &'a StoneTable,
    /// A mere double threat is listed only if it has a stone here. With no cells, only the attacks
    /// that win at once are.
    pub focus: CellSet,
    /// How many cells to try for a stone that the double threat does not need.
    pub spare_cells: usize,
    pub attacks: &'a mut Vec<Attack>,
    /// Set if there were more such cells.
    pub left_some_out: bool,
    /// Starts as `None`.
    pub builders: Option<CellSet>,
}

impl Generator<'_> {
    /// Lists the attacks of `stones` stones that also stop the defender's threats.
    pub fn generate(&mut self, stones: usize) {
        let counter_threats = Threats::possible(self.position, !self.attacker);
        match (stones, counter_threats.is_empty()) {
            (1, true) => self.finish(None, CellSet::EMPTY),
            (1, false) => {
                let standing = self.standing_threats();
                for cell in counter_threats.lone_blocks() {
                    self.offer([cell, cell], standing + self.added_threats(cell), 0);
                }
            }
            (_, true) => self.unhindered(),
            (_, false) => {
                for cell in counter_threats.lone_blocks() {
                    self.begin_with(cell, CellSet::EMPTY);
                }
                for pair in counter_threats.block_pairs() {
                    let apart = self.threats_from(pair[0]) + self.threats_from(pair[1]);
                    self.offer(pair, self.threats_of(pair, apart), self.promise(pair[0]));
                }
            }
        }
    }

    fn unhindered(&mut self) {
        let mut makers = ArrayVec::<FourMaker, MOST_FOUR_MAKERS>::new();
        let (mut maker_offsets, mut begun) = ([0; line::SLOTS], CellSet::EMPTY);
        for cell in
            self.position.cells_in_windows(self.attacker, 3).into_iter().take(MOST_FOUR_MAKERS)
        {
            let threats = self.threats_from(cell);
            if threats >= 2 {
                self.begin_with(cell, begun);
                begun.insert(cell);
            } else {
                let (promise, is_in_focus) = (self.promise(cell), self.focus.contains(cell));
                makers.push(FourMaker { cell, threats, promise, is_in_focus });
            }
            for Crossing { line, offset } in line::through(cell) {
                maker_offsets[line.index()] |= 1 << offset;
            }
        }
        if !self.focus.is_empty() {
            for line in self.position.lines_with(self.attacker, 2) {
                self.open_fours(line, maker_offsets[line.index()]);
            }
        }
        for (index, maker) in makers.iter().enumerate() {
            for other in &makers[index + 1..] {
                let cells = [maker.cell, other.cell];
                let threats = self.threats_of(cells, maker.threats + other.threats);
                if threats >= 3 || threats == 2 && (maker.is_in_focus | other.is_in_focus) {
                    self.push(cells, threats, maker.promise + other.promise);
                }
            }
            for crossing in line::through(maker.cell) {
                self.crossing_fours(maker, crossing, maker_offsets[crossing.line.index()]);
            }
        }
    }

    /// Pairs that turn a two on `line` into an open four, apart from the `excluded` offsets.
    fn open_fours(&mut self, line: Line, excluded: u32) {
        let twos = self.position.windows(self.attacker, line).at_least(2);
        if twos & (twos - 1) == 0 {
            return;
        }
        // Both stones lie in two windows at least, so in one that is not the first.
        let gaps = self.position.gaps(self.attacker, line, twos & (twos - 1)) & !excluded;
        let focus = self.in_focus(line, gaps);
        if focus == 0 {
            return;
        }
        let mut promises = [0; Cell::MAX_SIDE];
        for a in line::bits(gaps) {
            let shared = twos & windows::covering(a);
            // The first window alone cannot give two threats.
            let later = shared & (shared - 1);
            let partners = if focus >> a & 1 == 0 { focus } else { gaps };
            for b in line::bits(partners & windows::union(later) & !1 << a) {
                if self.blocks_needed(line, shared & windows::covering(b), 1 << a | 1 << b) == 2 {
                    for offset in [a, b] {
                        if promises[offset] == 0 {
                            promises[offset] = self.promise(line.cell(offset));
                        }
                    }
                    let promise = self.weights.open_four + promises[a] + promises[b];
                    self.push([line.cell(a), line.cell(b)], 2, promise);
                }
            }
        }
    }

    /// Those of a line's `offsets` that are in focus.
    fn in_focus(&self, line: Line, offsets: u32) -> u32 {
        let mut focus = 0;
        for offset in line::bits(offsets) {
            focus |= u32::from(self.focus.contains(line.cell(offset))) << offset;
        }
        focus
    }

    /// Pairs in which `maker` also helps to turn a two into a four.
    fn crossing_fours(&mut self, maker: &FourMaker, crossing: Crossing, excluded: u32) {
        let Crossing { line, offset } = crossing;
        let twos = self.position.windows(self.attacker, line).at_least(2)
            & windows::covering(offset.into());
        // With one window or none, the pair makes two threats at the most.
        if twos == 0 || twos & (twos - 1) == 0 && self.focus.is_empty() {
            return;
        }
        let elsewhere = maker.threats - self.threats_at(crossing);
        for other in line::bits(self.position.gaps(self.attacker, line, twos) & !excluded) {
            let cells = [maker.cell, line.cell(other)];
            self.offer(
                cells,
                elsewhere + self.threats_on(line, offset.into(), other),
                maker.promise + self.weights.crossing,
            );
        }
    }

    /// Lists the turns of `first` with a second stone that is not `excluded`.
    fn begin_with(&mut self, first: Cell, excluded: CellSet) {
        let promise = self.promise(first) + self.weights.spare_stone;
        let placed = self.position.place(self.attacker, first);
        self.finish(Some((first, promise)), excluded);
        self.position.lift(&placed);
    }

    /// Lists the last stones of a turn whose first stone, if any, is on the board.
    fn finish(&mut self, first: Option<(Cell, i32)>, excluded: CellSet) {
        let offer = |this: &mut Self, last: Cell, threats| {
            let (first, promise) = first.unwrap_or((last, 0));
            this.offer([first, last], threats, promise);
        };
        let standing = self.standing_threats();
        let four_makers = self.position.cells_in_windows(self.attacker, 3);
        for last in four_makers - excluded {
            offer(self, last, standing + self.added_threats(last));
        }
        if standing >= 3 || standing == 2 && !self.focus.is_empty() {
            let start = self.attacks.len();
            let partners = first.map_or(CellSet::EMPTY, |(first, _)| {
                follow_ups(self.position, self.attacker, [first])
            });
            for last in
                (self.builders(four_makers) | partners) & (self.position.empty() - four_makers)
            {
                offer(self, last, standing);
            }
            if self.attacks.len() - start > self.spare_cells {
                (start..start + self.spare_cells)
                    .for_each(|place| bring_best_forward(&mut self.attacks[place..]));
                self.attacks.truncate(start + self.spare_cells);
                self.left_some_out = true;
            }
        }
    }

    /// The best cells for a spare stone. They hardly depend on the turn's other stone, so they are
    /// chosen once.
    fn builders(&mut self, four_makers: CellSet) -> CellSet {
        if let Some(builders) = self.builders {
            return builders;
        }
        let near =
            self.position.board().stones(self.attacker).grown().grown() & self.position.empty();
        let cells = (near | self.position.cells_in_windows(self.attacker, 2)) - four_makers;
        let mut ranks = ArrayVec::<i32, { Cell::SLOTS }>::new();
        for cell in cells {
            ranks.push(!self.promise(cell) << 16 | cell.index() as i32);
        }
        if ranks.len() > self.spare_cells {
            ranks.select_nth_unstable(self.spare_cells);
            ranks.truncate(self.spare_cells);
            self.left_some_out = true;
        }
        *self.builders.insert(
            ranks.into_iter().map(|rank| Cell::from_index(usize::from(rank as u16))).collect(),
        )
    }

    #[inline]
    fn wants(&self, cells: [Cell; 2], threats: u32) -> bool {
        threats >= 3 || threats == 2 && cells.iter().any(|&cell| self.focus.contains(cell))
    }

    #[inline]
    fn offer(&mut self, cells: [Cell; 2], threats: u32, first_promise: i32) {
        if self.wants(cells, threats) {
            self.push(cells, threats, first_promise + self.promise(cells[1]));
        }
    }

    fn push(&mut self, cells: [Cell; 2], threats: u32, promise: i32) {
        self.attacks.push(Attack::new(cells, promise, threats >= 3));
    }

    fn promise(&self, cell: Cell) -> i32 {
        self.stones.promise(self.position, self.attacker, cell)
    }

    /// The blocks that two stones would call for, if on their own they call for `apart` in all.
    #[inline(always)]
    fn threats_of(&self, [first, second]: [Cell; 2], apart: u32) -> u32 {
        let Some([a, b]) = line::shared(first, second) else { return apart };
        apart - self.threats_at(a) - self.threats_at(b)
            + self.threats_on(a.line, a.offset.into(), b.offset.into())
    }

    /// The blocks that the fours already on the board need, line by line.
    fn standing_threats(&self) -> u32 {
        let on_line = |line| {
            self.blocks_needed(line, self.position.windows(self.attacker, line).at_least(4), 0)
        };
        self.position.lines_with(self.attacker, 4).map(on_line).sum()
    }

    /// The blocks that one stone on `cell` would call for, beyond the [`Self::standing_threats`].
    #[inline]
    fn added_threats(&self, cell: Cell) -> u32 {
        let on_line = |&Crossing { line, offset }: &Crossing| {
            let windows = self.position.windows(self.attacker, line);
            let standing = windows.at_least(4);
            let fours = windows.at_least(3) & windows::covering(offset.into());
            let after = self.blocks_needed(line, standing | fours, 1 << offset);
            after.saturating_sub(self.blocks_needed(line, standing, 0))
        };
        line::crossings(cell).iter().map(on_line).sum()
    }

    /// The blocks that a turn's first stone would call for. Any four that stands by then is dead,
    /// since it would make an overline, so it takes nothing off the count.
    #[inline]
    fn threats_from(&self, cell: Cell) -> u32 {
        line::crossings(cell).iter().map(|&crossing| self.threats_at(crossing)).sum()
    }

    #[inline(always)]
    fn threats_at(&self, Crossing { line, offset }: Crossing) -> u32 {
        let threes = self.position.windows(self.attacker, line).at_least(3);
        self.blocks_needed(line, threes & windows::covering(offset.into()), 1 << offset)
    }

    #[inline(always)]
    fn threats_on(&self, line: Line, a: usize, b: usize) -> u32 {
        let windows = self.position.windows(self.attacker, line);
        let (with_a, with_b) = (windows::covering(a), windows::covering(b));
        let fours = windows.at_least(3) & (with_a | with_b) | windows.at_least(2) & with_a & with_b;
        self.blocks_needed(line, fours, 1 << a | 1 << b)
    }

    /// None, one, or two for two and more.
    #[inline(always)]
    fn blocks_needed(&self, line: Line, fours: u32, added: u32) -> u32 {
        if fours == 0 {
            return 0;
        }
        let own = self.position.board().word(self.attacker, line) | added;
        if windows::share_a_gap(fours, own) { 1 } else { 2 }
    }
}

/// A cell on which one stone makes a four.
struct FourMaker {
    cell: Cell,
    threats: u32,
    promise: i32,
    is_in_focus: bool,
}

/// The empty cells of `color`'s twos and threes that run through `stones`.
pub fn follow_ups<const N: usize>(position: &Position, color: Color, stones: [Cell; N]) -> CellSet {
    let mut cells = CellSet::EMPTY;
    for stone in stones {
        for Crossing { line, offset } in line::through(stone) {
            let twos = position.windows(color, line).at_least(2) & windows::covering(offset.into());
            cells.extend(line.cells(position.gaps(color, line, twos)));
        }
    }
    cells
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
        let mut attacks = Vec::new();
        Generator {
            focus: position.empty(),
            position: &mut position,
            attacker: Color::Black,
            weights: &SHIPPED,
            stones: &StoneTable::new(&SHIPPED),
            spare_cells: 1,
            attacks: &mut attacks,
            left_some_out: false,
            builders: None,
        }
        .generate(2);
        assert!(attacks.iter().any(|it| it.cells() == [Cell::new(14, 0), Cell::new(7, 9)]));
    }
}
