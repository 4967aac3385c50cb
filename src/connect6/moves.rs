//! The stones worth trying in a position: the urgent rules that come before any weighting.

use super::patterns::potential;
use super::position::Position;
use super::threats::Threats;
use crate::inarow::rules::line::{self, Line};
use crate::inarow::rules::{Cell, CellSet, Overline, Turn};

/// The mover's stones that do not lose at once, given that it cannot win at once. Against a threat
/// the block comes first: the other order of the same turn is left out.
pub fn holding_stones(position: &Position) -> CellSet {
    stones_that_hold(position, |pair| pair)
}

/// Those of the [`holding_stones`] that a search needs. A defence of two stones comes in one order
/// only, so that its visits are not split.
pub fn first_stones(position: &Position) -> CellSet {
    stones_that_hold(position, |[first, _]| [first])
}

/// Where it takes two stones to stop the threats, `of_a_pair` picks those to list.
fn stones_that_hold<const N: usize>(
    position: &Position,
    of_a_pair: impl Fn([Cell; 2]) -> [Cell; N],
) -> CellSet {
    let mover = position.mover();
    let is_legal = |stones: &[_]| !position.is_losing_overline(mover, stones);
    let threats = Threats::sure(position, !mover);
    if threats.is_empty() {
        return position.empty() - overline_cells(position);
    }
    let mut stones: CellSet =
        threats.lone_blocks().into_iter().filter(|&cell| is_legal(&[cell])).collect();
    if position.stones_left() == 2 {
        stones.extend(
            threats.block_pairs().into_iter().filter(|pair| is_legal(pair)).flat_map(of_a_pair),
        );
    }
    stones
}

/// The turn that holds, if there is exactly one.
pub fn only_turn(position: &Position) -> Option<Turn> {
    let stones = holding_stones(position);
    if stones.len() != position.stones_left() {
        return None;
    }
    let turn: Turn = stones.into_iter().collect();
    let threats = Threats::sure(position, !position.mover());
    let leaves_a_choice =
        turn.len() == 2 && (threats.is_empty() || !threats.lone_blocks().is_empty());
    (!leaves_a_choice).then_some(turn)
}

/// Completes a turn that begins with `begun` when nothing holds: it avoids an overline if it can,
/// and stops as many threats as it can, in case the opponent overlooks the rest.
pub fn last_resort(position: &Position, begun: &[Cell]) -> Turn {
    let mover = position.mover();
    let mut position = position.clone();
    let mut turn = Turn::new();
    for index in 0..position.stones_left() {
        let threats = Threats::possible(&position, !mover);
        let merit = |&cell: &Cell| {
            let stopped = threats.cells().filter(|&gap| gap == cell).count();
            let weight = potential(&position, mover, cell) + potential(&position, !mover, cell);
            (!position.is_losing_overline(mover, &[cell]), stopped, weight)
        };
        let best = || position.empty().into_iter().max_by_key(merit);
        let Some(cell) = begun.get(index).copied().or_else(best) else { break };
        turn.push(cell);
        position.play(cell);
    }
    turn
}

/// The cells on which one stone of the mover's makes a losing overline.
fn overline_cells(position: &Position) -> CellSet {
    let mut cells = CellSet::EMPTY;
    if position.overline() != Overline::Loses {
        return cells;
    }
    let (mover, empty) = (position.mover(), position.empty());
    for line in (0..line::COUNT).map(Line::from_index) {
        let own = position.board().word(mover, line);
        // Of seven in a row with one missing, three stand together.
        if own & own >> 1 & own >> 2 != 0 {
            let joins = (own << 1 | own >> 1) & !own & line.offsets();
            cells.extend(line.cells(joins).filter(|&cell| {
                empty.contains(cell) && position.is_losing_overline(mover, &[cell])
            }));
        }
    }
    cells
}
