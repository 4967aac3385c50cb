//! Sixes that a side can complete in its next turn, and the stones that stop them.

use arrayvec::ArrayVec;

use super::position::Position;
use super::windows;
use crate::inarow::rules::line::{self, Line};
use crate::inarow::rules::{Cell, Color, Overline, Turn, Verdict};

/// The empty cells of a window. A single cell stands twice.
pub type Gap = [Cell; 2];

/// A five needs a harmless cell for its spare stone. This many outlast the defender's turn and
/// the two further stones that a relevance zone allows for.
const SURE_SPARES: usize = 5;

/// Windows that win next turn unless a stone lands in each.
#[derive(Clone, Debug, Default)]
pub struct Threats(ArrayVec<Gap, 24>);

impl Threats {
    /// The threats of `color`'s that are certain to win. On a nearly full board, or past the
    /// capacity, some may be missing; that only leaves the defender more moves to try.
    #[inline]
    pub fn sure(position: &Position, color: Color) -> Self {
        Self::collect(position, color, |gap| match (position.overline(), gap) {
            (Overline::Wins, _) => true,
            (_, [a, b]) if a != b => !position.is_losing_overline(color, &gap),
            (_, [cell, _]) => spares(position, color, cell).nth(SURE_SPARES - 1).is_some(),
        })
    }

    /// The threats of `color`'s that might win: all but those that make a losing overline.
    #[inline]
    pub fn possible(position: &Position, color: Color) -> Self {
        Self::collect(position, color, |gap| !position.is_losing_overline(color, &gap))
    }

    #[inline(always)]
    fn collect(position: &Position, color: Color, counts: impl Fn(Gap) -> bool) -> Self {
        let mut threats = Self::default();
        for line in position.lines_with(color, 4) {
            for gap in gaps_on(position, color, line) {
                if !threats.0.is_full() && counts(gap) {
                    threats.0.push(gap);
                }
            }
        }
        threats
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Every cell that stops at least one threat, some more than once.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.0.iter().flatten().copied()
    }

    /// The cells that each stop every threat. There must be a threat.
    #[inline]
    pub fn lone_blocks(&self) -> ArrayVec<Cell, 2> {
        distinct(self.0[0]).filter(|&cell| self.left_by(cell) == 0).collect()
    }

    /// Pairs of cells that stop every threat together. If there is no lone block, these are all the
    /// defences. There must be a threat.
    #[inline]
    pub fn block_pairs(&self) -> ArrayVec<[Cell; 2], 4> {
        let mut pairs = ArrayVec::new();
        for first in distinct(self.0[0]) {
            let left = self.left_by(first);
            let Some(&next) = self.0.get(left.trailing_zeros() as usize) else { continue };
            for second in distinct(next) {
                if left & self.left_by(second) == 0 && !pairs.contains(&[second, first]) {
                    pairs.push([first, second]);
                }
            }
        }
        pairs
    }

    /// The threats that a stone on `cell` does not stop, a bit each.
    #[inline(always)]
    fn left_by(&self, cell: Cell) -> u32 {
        self.0.iter().rfold(0, |left, &[a, b]| left << 1 | u32::from((a != cell) & (b != cell)))
    }
}

/// A turn of `stones` stones that wins at once for `color`. A stone that wins alone comes first.
pub fn winning_turn(position: &Position, color: Color, stones: usize) -> Option<Turn> {
    let wins = |turn: &[Cell]| position.board().judge(color, turn) == Some(Verdict::Win);
    let gaps = |stones_in_window| {
        position.lines_with(color, stones_in_window).flat_map(|line| gaps_on(position, color, line))
    };
    let with_one = gaps(5).filter(|[a, b]| a == b).find_map(|[cell, _]| match stones {
        1 => wins(&[cell]).then(|| Turn::from_iter([cell])),
        _ => spares(position, color, cell).next().map(|spare| Turn::from([cell, spare])),
    });
    if with_one.is_some() || stones == 1 {
        return with_one;
    }
    gaps(4).find(|gap| gap[0] != gap[1] && wins(gap)).map(Turn::from)
}

/// The cells that complete a winning turn after `winner`, which fills a live window.
fn spares(position: &Position, color: Color, winner: Cell) -> impl Iterator<Item = Cell> {
    let hopeless = position.is_losing_overline(color, &[winner]);
    position.empty().into_iter().take_while(move |_| !hopeless).filter(move |&spare| {
        let turn = [winner, spare];
        spare != winner
            && (!position.may_make_seven(color, turn)
                || position.board().judge(color, &turn) == Some(Verdict::Win))
    })
}

#[inline(always)]
fn gaps_on(position: &Position, color: Color, line: Line) -> impl Iterator<Item = Gap> {
    let windows = position.windows(color, line);
    let own = position.board().word(color, line);
    // Blocks that count as stones can fill a window without anybody having won.
    line::bits(windows.at_least(4) & !windows.at_least(6)).map(move |start| {
        let empty = windows::span(start) & !own;
        let later = empty & (empty - 1);
        [empty, if later == 0 { empty } else { later }]
            .map(|it| line.cell(it.trailing_zeros() as usize))
    })
}

fn distinct(gap: Gap) -> impl Iterator<Item = Cell> {
    gap.into_iter().take(if gap[0] == gap[1] { 1 } else { 2 })
}
