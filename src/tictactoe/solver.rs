//! Results that need no tree: wins by an unbroken series of threats, and dead draws.

use std::cmp::Reverse;

use super::position::Position;
use super::threats::Threats;
use crate::inarow::rules::{Cell, Color};

/// The first stone of a forced win for the mover, and its length in turns. It gives up after about
/// `nodes` positions, but never misses a win at once or by a fork.
pub fn win_by_threats(position: &mut Position, mut nodes: u32) -> Option<(Cell, u8)> {
    let mut best = attack(position, u8::MAX, &mut nodes)?;
    while let Some(shorter) = attack(position, best.1 - 1, &mut nodes) {
        best = shorter;
    }
    Some(best)
}

fn attack(position: &mut Position, most_turns: u8, nodes: &mut u32) -> Option<(Cell, u8)> {
    let ours = Threats::of(position, position.mover());
    if let Some(win) = ours.wins.into_iter().next() {
        return (most_turns >= 1).then_some((win, 1));
    }
    if most_turns < 2 || ours.attacks().is_empty() {
        return None;
    }
    let urgent = Threats::of(position, !position.mover()).wins;
    let is_safe = |cell: Cell| urgent.into_iter().all(|threat| threat == cell);
    if let Some((fork, _)) = ours.forks().find(|&(fork, _)| is_safe(fork)) {
        return Some((fork, 2));
    }
    for &(cell, block) in ours.attacks().iter().filter(|&&(cell, _)| is_safe(cell)) {
        *nodes = nodes.checked_sub(1)?;
        position.play(cell);
        position.play(block);
        let rest = attack(position, most_turns - 1, nodes);
        position.undo(block);
        position.undo(cell);
        if let Some((_, turns)) = rest {
            return Some((cell, turns + 1));
        }
    }
    None
}

/// A stone that keeps the draw, if neither side can force a run any more.
///
/// This is the Erdős–Selfridge bound. Let each window of a side weigh 2 to the minus its missing
/// stones. If the weights sum to less than 1 with the other side to move, that side blocks every
/// window by always taking the heaviest cell. One stone at most doubles the sum.
pub fn dead_draw(position: &Position) -> Option<Cell> {
    const ONE: u32 = 1 << 6;
    let weights =
        |color: Color| position.windows(color, usize::MAX).map(|it| (it, ONE >> it.missing));
    let stays_below = |color, limit| {
        weights(color).try_fold(0, |sum, (_, weight)| Some(sum + weight).filter(|&sum| sum < limit))
    };
    stays_below(position.mover(), ONE / 2).and_then(|_| stays_below(!position.mover(), ONE))?;
    let mut loads = [0; Cell::SLOTS];
    for (window, weight) in weights(!position.mover()) {
        window.gaps().for_each(|cell| loads[cell.index()] += weight);
    }
    position.empty().into_iter().min_by_key(|cell| Reverse(loads[cell.index()]))
}
