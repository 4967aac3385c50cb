//! The checker. It trusts nothing in a proof, and works out each lemma's zone from the rules.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::turns::{Answered, Unanswered};
use super::{Goal, Lemma, Solution, Strategy};
use crate::inarow::notation::format_cells;
use crate::inarow::rules::line::{self, Line};
use crate::inarow::rules::{Board, Cell, CellSet, Color, Game, Outcome, Overline, Verdict};

/// A window is never trusted to bear more further stones than this.
const MOST_ROOM: u8 = 3;
/// Stands for a count in a window that a stone of the other side's has closed.
const DEAD: u8 = u8::MAX;

/// What a sound proof shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checked {
    pub outcome: Outcome,
    /// The most turns that a winner needs.
    pub turns: u8,
    pub lemmas: usize,
}

pub fn check(Solution { game, strategies }: &Solution) -> Result<Checked> {
    ensure!(game.outcome().is_none(), "the game is over");
    let claims: Vec<_> = strategies.iter().map(|it| (it.attacker, it.goal)).collect();
    let outcome = match claims[..] {
        [(winner, Goal::Win)] => Outcome::Won(winner),
        [(one, Goal::Hold), (other, Goal::Hold)] if one != other => Outcome::Draw,
        _ => bail!("a proof needs one side that wins, or both sides that hold"),
    };
    let mut checked = Checked { outcome, turns: 0, lemmas: 0 };
    for strategy in strategies {
        let mut checker = Checker::new(game, strategy);
        let zone = checker.root(&strategy.root);
        checked.turns = zone.with_context(|| checker.place())?.turns;
        checked.lemmas += checker.lemmas;
    }
    Ok(checked)
}

/// A relevance zone. Its lemma still holds with further stones of the defender's, if none is on
/// `cells` and no window gets more than its `room`.
#[derive(Clone)]
struct Zone {
    cells: CellSet,
    room: Vec<u8>,
    /// Whether the lemma fails without some stone of the defender's, which only overlines bring about.
    is_rigid: bool,
    turns: u8,
}

struct Checker<'a> {
    game: &'a Game,
    attacker: Color,
    goal: Goal,
    /// The cells that could become a winning row.
    windows: Vec<CellSet>,
    /// By window, the stones that it lacks on the bare board.
    lengths: Vec<u8>,
    blocks: CellSet,
    /// By cell, the windows that hold it.
    through: Vec<Vec<usize>>,
    /// The game's board with the attacks so far.
    board: Board,
    /// The lemmas that lead here, each as the stones that it adds and its attack.
    path: Vec<(CellSet, &'a [Cell])>,
    /// Lemmas that serve more than once, with the attacker's stones that they were checked with.
    shared: HashMap<*const Lemma, (CellSet, Rc<Zone>)>,
    lemmas: usize,
}

impl<'a> Checker<'a> {
    fn new(game: &'a Game, &Strategy { attacker, goal, .. }: &Strategy) -> Self {
        let (variant, board) = (game.variant(), game.board().clone());
        let blocks = board.blocks();
        let obstacles = if variant.rules().blocks_are_stones() { CellSet::EMPTY } else { blocks };
        let (run, open) = (variant.winning_run(), variant.cells() - obstacles);
        let (mut windows, mut through) = (Vec::new(), vec![Vec::new(); Cell::SLOTS]);
        for line in (0..line::COUNT).map(Line::from_index) {
            for start in line::bits(line::run_starts(line.offsets(), run)) {
                let window: CellSet = line.cells(((1 << run) - 1) << start).collect();
                if (window - open).is_empty() {
                    window.into_iter().for_each(|cell| through[cell.index()].push(windows.len()));
                    windows.push(window);
                }
            }
        }
        let lengths = windows.iter().map(|&window| (window - blocks).len() as u8).collect();
        let (path, shared, lemmas) = Default::default();
        Self {
            game,
            attacker,
            goal,
            windows,
            lengths,
            blocks,
            through,
            board,
            path,
            shared,
            lemmas,
        }
    }

    fn root(&mut self, lemma: &'a Lemma) -> Result<Zone> {
        let (game, left) = (self.game, self.board.empty().len());
        let defenders = self.board.stones(!self.attacker);
        ensure!(lemma.defenders == defenders, "the first lemma is not about the position");
        if game.mover() == self.attacker {
            return self.attack(lemma, defenders, left, game.stones_left(), game.pending());
        }
        ensure!(lemma.attack.is_empty(), "{} is not to move", self.attacker);
        // The turn's first stone may have completed a row, which leaves no gap for `defend` to find.
        for cell in self.board.empty().into_iter().filter(|_| !game.pending().is_empty()) {
            ensure!(game.judge(&[cell]) != Some(Verdict::Win), "the defence {cell} wins");
        }
        self.defend(lemma, left, game.stones_left(), game.pending())
    }

    /// The attacker is to play `stones` stones, in a game that has `left` empty cells.
    fn attack(
        &mut self,
        lemma: &'a Lemma,
        before: CellSet,
        left: usize,
        stones: usize,
        pending: &[Cell],
    ) -> Result<Zone> {
        self.lemmas += 1;
        self.path.push((lemma.defenders - before, &lemma.attack));
        let old = lemma.defenders - self.board.empty();
        ensure!(old == self.board.stones(!self.attacker), "the defender's stones do not fit");
        let attack: CellSet = lemma.attack.iter().copied().collect();
        let is_legal = (attack & (self.board.empty() - lemma.defenders)).len() == stones;
        ensure!(
            is_legal && stones > 0 && lemma.attack.len() == stones,
            "the attack must take {stones} of the empty cells"
        );
        let mut zone = match self.board.judge(self.attacker, &[pending, &lemma.attack].concat()) {
            Some(Verdict::Loss) => bail!("the attack makes an overline, which loses"),
            Some(Verdict::Win) => ends(lemma, self.no_zone())?,
            None => {
                let left = left - stones;
                lemma.attack.iter().for_each(|&cell| self.board.place(self.attacker, cell));
                let zone = self.defend(lemma, left, self.turn_size(left), &[])?;
                lemma.attack.iter().for_each(|&cell| self.board.lift(self.attacker, cell));
                zone
            }
        };
        (zone.cells, zone.turns) = (zone.cells | attack, zone.turns + 1);
        self.path.pop();
        Ok(zone)
    }

    /// The defender is to play `stones` stones, in a game that has `left` empty cells.
    fn defend(
        &mut self,
        lemma: &'a Lemma,
        left: usize,
        stones: usize,
        pending: &[Cell],
    ) -> Result<Zone> {
        let (mut zone, empty) = (self.no_zone(), self.board.empty() - lemma.defenders);
        if left == 0 {
            ensure!(self.goal == Goal::Hold, "the board is full");
            return ends(lemma, zone);
        }
        ensure!(empty.len() >= stones, "the lemma leaves no room for a defence");
        let attacker_lacks = self.lacks(self.board.stones(self.attacker), lemma.defenders);
        let defender_lacks = self.lacks(lemma.defenders, self.board.stones(self.attacker));

        // The defender must not be able to win now.
        let room = |lacks: u8| lacks.saturating_sub(stones as u8 + 1).min(MOST_ROOM);
        zone.room =
            defender_lacks.iter().map(|&it| if it == DEAD { DEAD } else { room(it) }).collect();
        for index in at_most(&defender_lacks, stones as u8) {
            self.cannot_win_by(self.windows[index] & empty, lemma, stones, pending)?;
            zone.is_rigid = true;
        }
        if self.goal == Goal::Hold && left == stones {
            return ends(lemma, zone);
        }
        if self.goal == Goal::Hold && self.can_all_be_blocked(&defender_lacks) {
            zone.room.iter_mut().filter(|room| **room != DEAD).for_each(|room| *room = 0);
            return ends(lemma, zone);
        }

        // Each of its turns must leave a threat, or be answered by a case, or lose by itself.
        let (mut turns, left) = (Unanswered::all(empty, stones), left - stones);
        zone.turns = 1;
        for index in at_most(&attacker_lacks, 2) {
            let gap = self.windows[index] & empty;
            if self.is_threat(gap, left) {
                turns.keep(gap, |_| CellSet::EMPTY);
                zone.cells |= gap;
            }
        }
        for case in &lemma.cases {
            let case_zone = self.case(case, lemma.defenders, left)?;
            self.answer(&mut turns, stones, lemma, case, &case_zone, &mut zone);
        }
        for &turn in turns.each().iter() {
            let loses = self.verdict(lemma, turn, pending) == Some(Verdict::Loss);
            ensure!(loses, "the defence {} has no answer", format_cells(turn));
            zone.is_rigid = true;
        }
        Ok(zone)
    }

    fn case(&mut self, case: &'a Arc<Lemma>, before: CellSet, left: usize) -> Result<Rc<Zone>> {
        let attackers = self.board.stones(self.attacker);
        if let Some((first, zone)) = self.shared.get(&Arc::as_ptr(case)) {
            ensure!(*first == attackers, "a case was proved with other stones of the attacker's");
            return Ok(Rc::clone(zone));
        }
        let zone = Rc::new(self.attack(case, before, left, self.turn_size(left), &[])?);
        if Arc::strong_count(case) > 1 {
            self.shared.insert(Arc::as_ptr(case), (attackers, Rc::clone(&zone)));
        }
        Ok(zone)
    }

    /// Strikes out the turns after which `case` holds, and widens `zone` so that it still does.
    fn answer(
        &self,
        turns: &mut Unanswered,
        stones: usize,
        lemma: &Lemma,
        case: &Lemma,
        case_zone: &Zone,
        zone: &mut Zone,
    ) {
        let (extra, granted) = (lemma.defenders - case.defenders, case.defenders - lemma.defenders);
        let Some(room) = self.room_after(case_zone, extra) else { return };
        let cells =
            at_most(&room, 0).fold(case_zone.cells, |cells, index| cells | self.windows[index]);
        let answered = if case_zone.is_rigid && !granted.is_empty() {
            let is_answered = |turn: &mut CellSet| {
                (granted - *turn).is_empty() && ((*turn - granted) & cells).is_empty()
            };
            let listed = turns.each().extract_if(.., is_answered).collect();
            Answered { wide: CellSet::EMPTY, listed }
        } else {
            turns.keep(cells - granted, |cell| {
                let tight = self.through[cell.index()].iter().filter(|&&index| room[index] == 1);
                let tight = tight.filter(|_| !granted.contains(cell));
                let mut partners = tight.fold(CellSet::EMPTY, |all, &it| all | self.windows[it]);
                partners.remove(cell);
                partners - granted
            })
        };
        if answered.wide.is_empty() && answered.listed.is_empty() {
            return;
        }

        // The most stones that one of those turns adds to each window.
        let mut load =
            vec![if answered.wide.is_empty() { 0 } else { stones as u8 - 1 }; room.len()];
        for cell in answered.wide - granted {
            self.through[cell.index()].iter().for_each(|&index| load[index] = stones as u8);
        }
        for added in answered.listed.into_iter().map(|turn| turn - granted) {
            for &index in added.into_iter().flat_map(|cell| &self.through[cell.index()]) {
                let inside = added.into_iter().filter(|&cell| self.windows[index].contains(cell));
                load[index] = load[index].max(inside.count() as u8);
            }
        }
        for ((own, room), load) in zone.room.iter_mut().zip(room).zip(load) {
            *own = if *own == DEAD { DEAD } else { room.saturating_sub(load).min(*own) };
        }
        zone.cells |= case_zone.cells;
        zone.is_rigid |= case_zone.is_rigid;
        zone.turns = zone.turns.max(case_zone.turns);
    }

    /// The room that is left in each window, if the zone bears these further stones.
    fn room_after(&self, zone: &Zone, stones: CellSet) -> Option<Vec<u8>> {
        let mut room = (stones & zone.cells).is_empty().then(|| zone.room.clone())?;
        for &index in stones.into_iter().flat_map(|cell| &self.through[cell.index()]) {
            room[index] = room[index].checked_sub(1)?;
        }
        Some(room)
    }

    /// Whether the attacker wins by filling `gap`, once the game has `left` empty cells.
    fn is_threat(&self, gap: CellSet, left: usize) -> bool {
        let (cells, stones) = (Vec::from_iter(gap), self.turn_size(left));
        // A spare stone spoils nothing if it touches none of the attacker's.
        let has_spare = || {
            let own = self.board.stones(self.attacker) | self.blocks | gap;
            self.game.variant().rules().overline() == Overline::Wins || left > own.grown().len()
        };
        self.board.judge(self.attacker, &cells) == Some(Verdict::Win)
            && (cells.len() == stones || cells.len() < stones && has_spare())
    }

    fn cannot_win_by(
        &self,
        gap: CellSet,
        lemma: &Lemma,
        stones: usize,
        pending: &[Cell],
    ) -> Result<()> {
        let spares = (self.board.empty() - lemma.defenders).into_iter();
        let turns = spares.map(|spare| gap | CellSet::from_iter([spare]));
        for turn in turns.filter(|turn| turn.len() == stones && !gap.is_empty()) {
            let wins = self.verdict(lemma, turn, pending) == Some(Verdict::Win);
            ensure!(!wins, "the defence {} wins", format_cells(turn));
        }
        Ok(())
    }

    fn verdict(&self, lemma: &Lemma, turn: CellSet, pending: &[Cell]) -> Option<Verdict> {
        let mut board = self.board.clone();
        for cell in lemma.defenders & board.empty() {
            board.place(!self.attacker, cell);
        }
        board.judge(!self.attacker, &[pending, &Vec::from_iter(turn)].concat())
    }

    /// The bound of Erdős and Selfridge, as Beck widened it to several stones a turn: below it the
    /// attacker can block all the windows, which lack these many stones.
    fn can_all_be_blocked(&self, lacks: &[u8]) -> bool {
        let variant = self.game.variant();
        let stones = variant.stones_per_turn() as f64;
        let weight = |&lacks: &u8| (stones + 1.0).powf(1.0 - f64::from(lacks) / stones);
        let sum: f64 = lacks.iter().filter(|&&lacks| lacks != DEAD).map(weight).sum();
        // Where an overline loses, the blocking stone could make one, so the bound does not hold.
        variant.rules().overline() != Overline::Loses && sum < 0.999
    }

    /// How many stones each window lacks for the side that has `own`.
    fn lacks(&self, own: CellSet, other: CellSet) -> Vec<u8> {
        let mut lacks = self.lengths.clone();
        for cell in own {
            self.through[cell.index()].iter().for_each(|&index| lacks[index] -= 1);
        }
        for cell in other {
            self.through[cell.index()].iter().for_each(|&index| lacks[index] = DEAD);
        }
        lacks
    }

    fn turn_size(&self, left: usize) -> usize {
        left.min(self.game.variant().stones_per_turn())
    }

    fn no_zone(&self) -> Zone {
        let room = vec![DEAD; self.windows.len()];
        Zone { cells: CellSet::EMPTY, room, is_rigid: false, turns: 0 }
    }

    /// Where the check stands, as the line that leads there.
    fn place(&self) -> String {
        let turns = self
            .path
            .iter()
            .flat_map(|&(added, attack)| [format_cells(added), format_cells(attack)]);
        let line = turns.filter(|turn| !turn.is_empty()).collect::<Vec<_>>().join(" / ");
        let place = if line.is_empty() { "at the start".into() } else { format!("after {line}") };
        format!("{}'s strategy fails {place}", self.attacker)
    }
}

/// The zone of a lemma after which nothing is left to prove.
fn ends(lemma: &Lemma, zone: Zone) -> Result<Zone> {
    ensure!(lemma.cases.is_empty(), "cases follow a lemma that needs none");
    Ok(zone)
}

/// The indices of the values up to `most`. They are rare, so chunks without any are skipped whole.
fn at_most(values: &[u8], most: u8) -> impl Iterator<Item = usize> {
    let has_one =
        move |(_, chunk): &(usize, &[u8])| chunk.iter().fold(DEAD, |a, &b| a.min(b)) <= most;
    let chunks = (0..).step_by(32).zip(values.chunks(32)).filter(has_one);
    chunks
        .flat_map(|(start, chunk)| (start..).zip(chunk))
        .filter(move |it| *it.1 <= most)
        .map(|it| it.0)
}
