//! What one search sets out to prove, and the rules as they bear on that.

use std::array;
use std::sync::Arc;

use super::turns::{self, Pair, Turns};
use super::zone::Zone;
use crate::inarow::rules::line::{self, Line};
use crate::inarow::rules::{Board, Cell, CellSet, Color, Game, Overline, Turn, Verdict};
use crate::proof::{Goal, Lemma, Strategy};

/// That `attacker` reaches `goal` from `game`.
pub struct Claim {
    pub game: Game,
    pub attacker: Color,
    pub goal: Goal,
    blocks: CellSet,
    /// For each line, the starts of the windows that hold no obstacle.
    starts: [u32; line::COUNT],
}

/// A position in a proof. The defender may have fewer or more stones than in a game.
#[derive(Clone, Copy)]
pub struct Spot {
    pub attackers: CellSet,
    pub defenders: CellSet,
    /// How many empty cells a real game has at this point.
    pub left: usize,
    /// The stones of the turn to play.
    pub stones: usize,
}

impl Claim {
    pub fn new(game: &Game, attacker: Color, goal: Goal) -> Self {
        let (variant, blocks) = (game.variant(), game.board().blocks());
        let obstacles = if variant.rules().blocks_are_stones() { CellSet::EMPTY } else { blocks };
        let open = line::words_of(variant.cells() - obstacles);
        let starts = open.map(|cells| line::run_starts(cells, variant.winning_run()));
        Self { game: game.clone(), attacker, goal, blocks, starts }
    }

    pub fn strategy(&self, root: &Arc<Lemma>) -> Strategy {
        Strategy { attacker: self.attacker, goal: self.goal, root: Arc::clone(root) }
    }

    pub fn root(&self) -> Spot {
        let board = self.game.board();
        let (attackers, defenders) = (board.stones(self.attacker), board.stones(!self.attacker));
        Spot { attackers, defenders, left: board.empty().len(), stones: self.game.stones_left() }
    }

    pub fn is_root(&self, spot: &Spot) -> bool {
        spot.left == self.game.board().empty().len()
    }

    /// Where a turn of `color`'s leads. The defender's may have any number of `stones`.
    pub fn after(&self, spot: &Spot, color: Color, stones: &[Cell]) -> Spot {
        let left = spot.left - spot.stones;
        let mut next =
            Spot { left, stones: left.min(self.game.variant().stones_per_turn()), ..*spot };
        let own = if color == self.attacker { &mut next.attackers } else { &mut next.defenders };
        own.extend(stones.iter().copied());
        next
    }

    pub fn empty(&self, spot: &Spot) -> CellSet {
        self.game.board().empty() - spot.attackers - spot.defenders
    }

    pub fn view<'a>(&'a self, spot: &'a Spot) -> View<'a> {
        let mut board = self.game.board().clone();
        for (color, stones) in [(self.attacker, spot.attackers), (!self.attacker, spot.defenders)] {
            (stones & board.empty()).into_iter().for_each(|cell| board.place(color, cell));
        }
        View { claim: self, spot, board }
    }

    pub fn no_zone(&self) -> Zone {
        Zone::new(self.game.variant().winning_run())
    }

    pub fn overline(&self) -> Overline {
        self.game.variant().rules().overline()
    }
}

/// A spot on its board.
pub struct View<'a> {
    pub claim: &'a Claim,
    pub spot: &'a Spot,
    pub board: Board,
}

impl View<'_> {
    /// What the rest of the mover's turn would do.
    pub fn judge(&self, mover: Color, turn: &[Cell]) -> Option<Verdict> {
        match self.claim.is_root(self.spot) {
            true => self.claim.game.judge(turn),
            false => self.board.judge(mover, turn),
        }
    }

    pub fn winning_turn(&self, mover: Color) -> Option<Turn> {
        let (stones, empty) = (self.spot.stones, self.board.empty());
        let wins =
            |turn: &Turn| turn.len() == stones && self.judge(mover, turn) == Some(Verdict::Win);
        let with = |first: Option<Cell>| {
            empty.into_iter().map(|last| turns::turn([first.unwrap_or(last), last])).find(wins)
        };
        if stones == 1 && self.claim.is_root(self.spot) {
            return with(None);
        }
        self.gaps(mover, stones).into_iter().find_map(|gap| match turns::turn(gap) {
            turn if turn.len() < stones => with(Some(turn[0])),
            turn => Some(turn).filter(wins),
        })
    }

    /// The mover's turns that stop all of the other side's threats, and the cells of those threats.
    pub fn blocking_turns(&self, mover: Color) -> (Turns, CellSet) {
        let (left, variant) = (self.spot.left - self.spot.stones, self.board.variant());
        let stones = left.min(variant.stones_per_turn());
        let (mut turns, mut cells) =
            (Turns::all(self.board.empty(), self.spot.stones), CellSet::EMPTY);
        for gap in self.gaps(!mover, stones) {
            let (turn, gap) = (turns::turn(gap), CellSet::from_iter(gap));
            let has_spare = || {
                let own = self.board.stones(!mover) | self.claim.blocks | gap;
                self.claim.overline() == Overline::Wins || left > own.grown().len()
            };
            if self.board.judge(!mover, &turn) == Some(Verdict::Win)
                && (turn.len() == stones || has_spare())
            {
                turns.must_block(gap);
                cells |= gap;
            }
        }
        (turns, cells)
    }

    /// The zone that keeps the defender, who is to move, from having a winning turn. With
    /// `is_frozen`, none of the defender's windows has room for a further stone.
    pub fn defender_zone(&self, is_frozen: bool) -> Zone {
        let (mut zone, stones) = (self.claim.no_zone(), self.spot.stones);
        for (line, live) in self.live(!self.claim.attacker) {
            let lacking = self.lacking(!self.claim.attacker, line, live);
            zone.is_rigid |= lacking[stones] != 0;
            let rooms = [lacking[stones + 1], lacking[stones + 2], lacking[stones + 3], live];
            zone.limit(line, if is_frozen { [live; 4] } else { rooms });
        }
        zone
    }

    /// The sum in the bound of Erdős, Selfridge and Beck, for `color` to move.
    pub fn potential(&self, color: Color) -> f64 {
        let stones = self.board.variant().stones_per_turn() as f64;
        let mut counts = [0; 7];
        self.windows(color, |_, gaps| counts[gaps.count_ones() as usize] += 1);
        let weight = |missing: usize| (stones + 1.0).powf(1.0 - missing as f64 / stones);
        counts.iter().enumerate().map(|(missing, &count)| f64::from(count) * weight(missing)).sum()
    }

    /// Whether `color`, though it is to move, can be kept from ever winning.
    pub fn is_harmless(&self, color: Color) -> bool {
        self.claim.overline() != Overline::Loses && self.potential(color) < 0.999
    }

    /// Visits the line and the empty offsets of each window that `color` could fill.
    pub fn windows(&self, color: Color, mut visit: impl FnMut(Line, u32)) {
        for (line, live) in self.live(color) {
            line::bits(live).for_each(|start| visit(line, self.gap(color, line, start)));
        }
    }

    /// The empty cells of each window that `color` could fill with `stones` stones.
    fn gaps(&self, color: Color, stones: usize) -> Vec<Pair> {
        let mut gaps = Vec::new();
        let needed = self.board.variant().winning_run() - stones;
        for (index, &word) in self.board.words(color)[..line::COUNT].iter().enumerate() {
            if word == 0 || (1..needed).fold(word, |word, _| word & word.wrapping_sub(1)) == 0 {
                continue;
            }
            let line = Line::from_index(index);
            let lacking = self.lacking(color, line, self.live_on(color, line));
            for start in line::bits(lacking[stones] & !lacking[0]) {
                let gap = self.gap(color, line, start);
                gaps.push([gap.trailing_zeros(), gap.ilog2()].map(|it| line.cell(it as usize)));
            }
        }
        gaps
    }

    fn gap(&self, color: Color, line: Line, start: usize) -> u32 {
        ((1 << self.board.variant().winning_run()) - 1) << start & !self.board.word(color, line)
    }

    fn live(&self, color: Color) -> impl Iterator<Item = (Line, u32)> {
        let lines = (0..line::COUNT).map(Line::from_index);
        lines.map(move |line| (line, self.live_on(color, line))).filter(|&(_, live)| live != 0)
    }

    /// The starts of the windows that hold no obstacle and no stone of the other side's.
    #[inline]
    fn live_on(&self, color: Color, line: Line) -> u32 {
        let other = self.board.word(!color, line) & !self.board.word(color, line);
        let (run, starts) = (self.board.variant().winning_run(), self.claim.starts[line.index()]);
        if other == 0 { starts } else { starts & line::run_starts(!other, run) }
    }

    /// At index n, the starts of the `live` windows that lack at most n stones.
    #[inline]
    fn lacking(&self, color: Color, line: Line, live: u32) -> [u32; 6] {
        let (word, run) = (self.board.word(color, line), self.board.variant().winning_run());
        if word == 0 {
            return array::from_fn(|most| if most >= run { live } else { 0 });
        }
        (0..run).fold([live; 6], |lacking, shift| {
            let fewer = |most: usize| most.checked_sub(1).map_or(0, |less| lacking[less]);
            array::from_fn(|most| lacking[most] & word >> shift | fewer(most))
        })
    }
}
