//! A complete search for one layout that fits a chart, which can also show that none does.

use rand::Rng;

use crate::base::budget::Budget;
use crate::base::random::Random;
use crate::battleship::rules::{Board, Cell, Chart, Fleet, Heading, MAX_SIDE, Ship};

/// The nodes of the first attempt. Each restart gets a quarter more, so some attempt finishes.
const FIRST_ATTEMPT: u64 = 200;

#[derive(Debug)]
pub enum Found {
    Layout(Fleet),
    Impossible,
    OutOfTime,
}

/// Looks for any layout that fits `chart`. It packs the ships tightly, so the layout is no fair
/// draw.
pub fn find_layout(chart: &Chart, budget: Budget, random: &mut Random) -> Found {
    let (variant, board) = (chart.variant(), chart.board());
    let mut left = [0; MAX_SIDE + 1];
    let mut options = Vec::new();
    for (length, ships) in variant.classes().into_iter().rev() {
        left[usize::from(length)] = ships;
        options.extend(board.ships(length).filter(|&ship| chart.admits(ship, variant.gap())));
    }
    let hits: Vec<Cell> = chart.hits().collect();
    let (gap, placed) = (variant.gap(), Vec::new());
    let mut search =
        Backtracker { board, gap, left, placed, nodes: 0, budget, by_cell: false, random };
    let mut nodes = FIRST_ATTEMPT;
    loop {
        search.nodes = nodes;
        match search.complete(options.clone(), &hits) {
            Some(true) => {
                let fleet = Fleet::new(variant, &search.placed);
                return Found::Layout(fleet.expect("the search places only legal ships"));
            }
            Some(false) => return Found::Impossible,
            None if budget.is_out_of_time() => return Found::OutOfTime,
            None => nodes += nodes / 4,
        }
        search.by_cell = !search.by_cell;
    }
}

struct Backtracker<'a> {
    board: Board,
    gap: u8,
    /// By length, the ships still to place.
    left: [u8; MAX_SIDE + 1],
    placed: Vec<Ship>,
    /// What is left of this attempt.
    nodes: u64,
    budget: Budget<'a>,
    /// Whether this attempt fills the first free cell next, rather than place the longest ship.
    by_cell: bool,
    random: &'a mut Random,
}

impl Backtracker<'_> {
    /// Whether the ships left can be placed among `options` so as to cover `hits`, or `None` if
    /// the attempt ran out. Each step tries one option, then goes on without it.
    fn complete(&mut self, mut options: Vec<Ship>, hits: &[Cell]) -> Option<bool> {
        if self.left.iter().all(|&ships| ships == 0) {
            return Some(hits.is_empty());
        }
        loop {
            self.nodes = self.nodes.checked_sub(1).filter(|_| !self.budget.is_out_of_time())?;
            let Some(choice) = self.choose(&options, hits) else { return Some(false) };
            let ship = options.remove(choice);
            let length = usize::from(ship.length());
            self.left[length] -= 1;
            self.placed.push(ship);
            let is_live = |other: &Ship| {
                self.left[usize::from(other.length())] > 0 && !other.collides(ship, self.gap)
            };
            let rest = options.iter().copied().filter(is_live).collect();
            let uncovered: Vec<Cell> =
                hits.iter().copied().filter(|&hit| !ship.covers(hit)).collect();
            let outcome = self.complete(rest, &uncovered);
            if outcome == Some(true) {
                return outcome;
            }
            self.left[length] += 1;
            self.placed.pop();
            outcome?;
        }
    }

    /// The option to try next, or `None` if the options are plainly too few.
    fn choose(&mut self, options: &[Ship], hits: &[Cell]) -> Option<usize> {
        let counts = OptionCounts::of(options, self.board, self.gap);
        if !counts.has_room_for(&self.left, hits.len(), self.gap) {
            return None;
        }
        let hardest_hit = hits.iter().copied().min_by_key(|&hit| counts.options_at(hit));
        let first_free = || self.board.cells().find(|&cell| counts.options_at(cell) > 0);
        let Some(cell) = hardest_hit.or_else(|| first_free().filter(|_| self.by_cell)) else {
            return Some(0);
        };
        // Long ships are the hard ones to fit in later, so they tend to go first.
        let through = options.iter().enumerate().filter(|(_, ship)| ship.covers(cell));
        let ranked = through
            .map(|(i, ship)| (self.random.random_range(0..16 * u32::from(ship.length())), i));
        ranked.max().map(|(_, i)| i)
    }
}

/// Counts over a list of options.
struct OptionCounts {
    board: Board,
    by_length: [usize; MAX_SIDE + 1],
    /// The options that cover each cell, on a board with a spare column and row.
    by_cell: Vec<u16>,
    /// The cells that some ship's footprint can take. A footprint is the ship with its gap to the
    /// right and below, so that footprints never overlap.
    usable: usize,
}

impl OptionCounts {
    fn of(options: &[Ship], board: Board, gap: u8) -> Self {
        let mut by_length = [0; MAX_SIDE + 1];
        let mut by_cell = vec![0; board.stride() * (board.height() + 1)];
        for ship in options {
            by_length[usize::from(ship.length())] += 1;
            ship.cells().for_each(|cell| by_cell[board.index(cell)] += 1);
        }
        let (right, below) = (board.step(Heading::Across), board.step(Heading::Down));
        let reaches: &[usize] = if gap == 0 { &[0] } else { &[0, right, below, right + below] };
        let is_usable = |&i: &usize| reaches.iter().any(|&back| i >= back && by_cell[i - back] > 0);
        let usable = (0..by_cell.len()).filter(is_usable).count();
        Self { board, by_length, by_cell, usable }
    }

    fn options_at(&self, cell: Cell) -> u16 {
        self.by_cell[self.board.index(cell)]
    }

    fn has_room_for(&self, left: &[u8], hits: usize, gap: u8) -> bool {
        let gap = usize::from(gap);
        let (mut cells, mut footprints) = (0, 0);
        for (length, &ships) in left.iter().enumerate() {
            let ships = usize::from(ships);
            if self.by_length[length] < ships {
                return false;
            }
            cells += ships * length;
            footprints += ships * (length + gap) * (1 + gap);
        }
        hits <= cells && footprints <= self.usable
    }
}
