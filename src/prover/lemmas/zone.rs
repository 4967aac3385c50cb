//! Relevance zones. A lemma still holds if the defender has further stones, as long as none is on
//! the zone's cells and no window gets more than it has room for. The zone then *bears* them.

use crate::inarow::rules::line::{self, Crossing, Line};
use crate::inarow::rules::{Cell, CellSet};

/// The bits of one lane, one for each window's start.
const LANE: u32 = 20;
const EVERY_LANE: u64 = 1 | 1 << LANE | 1 << (2 * LANE);
const ALL_LANES: u64 = (1 << (3 * LANE)) - 1;

/// It must be exactly the zone that the checker works out: what a case answers depends on it.
#[derive(Clone)]
pub struct Zone {
    /// No further stone may lie here.
    pub cells: CellSet,
    /// For each line, three lanes: the windows with room for at most three, two and one more.
    lines: [u64; line::COUNT],
    run: u8,
    /// Whether the lemma needs all of the defender's stones, for the sake of an overline.
    pub is_rigid: bool,
}

/// For each line, the windows to which some turn adds at least one stone, and two.
pub struct Load([[u32; 2]; line::COUNT]);

impl Zone {
    /// The empty zone, which bears any stones.
    pub fn new(run: usize) -> Self {
        Self { cells: CellSet::EMPTY, lines: [0; line::COUNT], run: run as u8, is_rigid: false }
    }

    /// Takes in the windows of `line` with room for at most none, one, two and three stones.
    pub fn limit(&mut self, line: Line, [none, one, two, three]: [u32; 4]) {
        self.lines[line.index()] |=
            u64::from(three) | u64::from(two) << LANE | u64::from(one) << (2 * LANE);
        if none != 0 {
            self.cells |= self.cells_of(line, none);
        }
    }

    /// What is left of the zone with these further stones, if it bears them.
    pub fn after(&self, stones: CellSet) -> Option<Self> {
        let mut zone = (stones & self.cells).is_empty().then(|| self.clone())?;
        for cell in stones {
            if zone.cells.contains(cell) {
                return None;
            }
            for Crossing { line, offset } in line::through(cell) {
                zone.add_stone(line, self.covering(offset));
            }
        }
        Some(zone)
    }

    /// The cells at which a second stone, after one at `cell`, would overfill a window.
    pub fn partners(&self, cell: Cell) -> CellSet {
        let mut cells = CellSet::EMPTY;
        for Crossing { line, offset } in line::through(cell) {
            let tight = (self.lines[line.index()] >> (2 * LANE)) as u32 & self.covering(offset);
            if tight != 0 {
                cells |= self.cells_of(line, tight);
            }
        }
        cells.remove(cell);
        cells
    }

    /// Takes in the zone of a case, which must also bear the turns that it answers.
    pub fn absorb(&mut self, mut case: Self, load: Option<&Load>) {
        for (index, starts) in load.iter().flat_map(|load| load.0.iter().enumerate()) {
            starts.iter().for_each(|&starts| case.add_stone(Line::from_index(index), starts));
        }
        self.lines.iter_mut().zip(case.lines).for_each(|(own, other)| *own |= other);
        self.cells |= case.cells;
        self.is_rigid |= case.is_rigid;
    }

    /// The load of any turn of `stones` stones with one among `wide`, and of the `listed` ones,
    /// apart from the stones that are `granted`.
    pub fn load(
        &self,
        stones: usize,
        wide: CellSet,
        listed: &[[Cell; 2]],
        granted: CellSet,
    ) -> Load {
        let anywhere = if stones == 2 && !wide.is_empty() { (1 << LANE) - 1 } else { 0 };
        let mut load = Load([[anywhere, 0]; line::COUNT]);
        let singles: CellSet = listed.iter().flatten().copied().collect();
        for (cells, level) in [(wide, stones - 1), (singles, 0)] {
            for Crossing { line, offset } in (cells - granted).into_iter().flat_map(line::through) {
                load.0[line.index()][level] |= self.covering(offset);
            }
        }
        for &[a, b] in listed.iter().filter(|[a, b]| a != b) {
            for (one, other) in line::through(a).into_iter().zip(line::through(b)) {
                if one.line == other.line && !granted.contains(a) && !granted.contains(b) {
                    load.0[one.line.index()][1] |=
                        self.covering(one.offset) & self.covering(other.offset);
                }
            }
        }
        load
    }

    #[inline]
    fn add_stone(&mut self, line: Line, starts: u32) {
        let lanes = self.lines[line.index()];
        let hit = lanes & (u64::from(starts) * EVERY_LANE);
        self.lines[line.index()] = lanes | hit << LANE & ALL_LANES;
        if hit >> (2 * LANE) != 0 {
            self.cells |= self.cells_of(line, (hit >> (2 * LANE)) as u32);
        }
    }

    /// The starts of the windows that hold `offset`.
    #[inline]
    fn covering(&self, offset: u8) -> u32 {
        ((1 << self.run) - 1) << offset >> (self.run - 1)
    }

    fn cells_of(&self, line: Line, starts: u32) -> CellSet {
        line.cells((0..self.run).fold(0, |all, shift| all | starts << shift)).collect()
    }
}
