//! Plays a list's stones, after checking its numbers and separators against the turns.

use anyhow::Result;

use super::line::{Gap, Stone};
use crate::inarow::rules::Game;
use crate::tools::records::replay;

pub fn play(game: &mut Game, stones: &[Stone]) -> Result<()> {
    let turns = TurnOrder { stones_per_turn: game.variant().stones_per_turn() };
    let stones = &match stones {
        // Programs that store two stones for every turn write the first turn's stone twice.
        [first, again, others @ ..]
            if first.point() == again.point()
                && others.first().is_some_and(|it| it.gap > again.gap) =>
        {
            [&[*first], others].concat()
        }
        _ => stones.to_vec(),
    };
    let is_lost = |&index: &usize| stones[index].gap == Gap::Hole && !turns.begin_at(index);
    if let Some(index) = (0..stones.len()).find(is_lost) {
        let turn = turns.of(index) + 1;
        return Err(stones[index - 1].at.error(format_args!("turn {turn} lacks a stone")));
    } else if stones.iter().any(|stone| stone.number.is_some()) {
        turns.check_numbers(stones)?;
    } else {
        turns.check_gaps(stones)?;
    }
    stones.iter().try_for_each(|stone| {
        let color = stone.color.unwrap_or(game.mover());
        stone.at.locate(replay::play(game, color, stone.cell))
    })
}

struct TurnOrder {
    stones_per_turn: usize,
}

impl TurnOrder {
    /// The turn, from 0, of the stone at this index.
    fn of(&self, index: usize) -> usize {
        index.div_ceil(self.stones_per_turn)
    }

    fn begin_at(&self, index: usize) -> bool {
        index == 0 || self.of(index) != self.of(index - 1)
    }

    /// Numbers may count turns, stones, or rounds of two turns as in chess, from 1 or from 0.
    fn check_numbers(&self, stones: &[Stone]) -> Result<()> {
        let first = usize::from(stones[0].number != Some(0));
        let first_wrong = |count: &dyn Fn(usize) -> usize| {
            let numbers = stones.iter().scan(first, |latest, stone| {
                *latest = stone.number.unwrap_or(*latest);
                Some(*latest)
            });
            numbers.enumerate().find(|&(index, number)| number != first + count(index))
        };
        let by_turn = first_wrong(&|index| self.of(index));
        let by_others = first_wrong(&|index| index).and(first_wrong(&|index| self.of(index) / 2));
        let Some((index, number)) = by_others.and(by_turn) else { return Ok(()) };
        let (turn, stone) = (first + self.of(index), stones[index]);
        Err(match stone.number {
            None => stone.at.error(format_args!("turn {number} has too many stones")),
            Some(_) if self.begin_at(index) => {
                stone.at.error(format_args!("turn {turn} comes next, not turn {number}"))
            }
            Some(_) => stones[index - 1].at.error(format_args!("turn {turn} lacks a stone")),
        })
    }

    /// Finds what separates the turns, and checks that each turn has its stones. That separator is
    /// the widest gap that leaves no group of more than two stones, or else the gap after the first
    /// stone. If it stands after every stone, it shows no turns and there is nothing to check.
    fn check_gaps(&self, stones: &[Stone]) -> Result<()> {
        let groups_by = |gap: Gap| stones.chunk_by(move |_, next| next.gap < gap);
        let holds_turns = |gap: &Gap| {
            groups_by(*gap).nth(1).is_some() && groups_by(*gap).all(|group| group.len() <= 2)
        };
        let after_first =
            stones.get(1).map_or(Gap::Line, |second| second.gap.clamp(Gap::Blank, Gap::Line));
        let separator = [Gap::Paragraph, Gap::Line, Gap::Semicolon]
            .into_iter()
            .find(holds_turns)
            .unwrap_or(after_first);
        let groups = || groups_by(separator);
        if groups().all(|group| group.len() == 1) {
            return Ok(());
        }
        let mut end = 0;
        for group in groups() {
            end += group.len();
            let may_stop_short = match separator {
                // Blanks separate stones as well as turns, so only a joined pair tells.
                Gap::Blank => group.len() != 2,
                _ => group.len() == 1 && end == stones.len(),
            };
            if !self.begin_at(end) && !may_stop_short {
                let turn = self.of(end - group.len()) + 1;
                let lacks = group.len() == 1 || !self.begin_at(end - group.len());
                let fault = if lacks { "lacks a stone" } else { "has too many stones" };
                return Err(group[0].at.error(format_args!("turn {turn} {fault}")));
            }
        }
        Ok(())
    }
}
