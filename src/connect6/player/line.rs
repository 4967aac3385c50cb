//! Follows a forced win to its end, for people to read.

use crate::connect6::moves::last_resort;
use crate::connect6::position::Position;
use crate::connect6::solver::{Effort, Solver};
use crate::connect6::threats::Threats;
use crate::inarow::rules::{Color, Game, Turn};

/// Extends `line`, played from `game`, until `winner` has won within `turns` turns. It stops early
/// if the effort does not suffice.
pub fn play_out(
    solver: &mut Solver,
    game: &Game,
    line: &mut Vec<Turn>,
    winner: Color,
    mut turns: u8,
    effort: Effort,
) {
    let mut game = game.clone();
    for index in 0.. {
        if index == line.len() {
            if game.outcome().is_some() || effort.budget.is_out_of_time() {
                return;
            }
            let mut position = Position::new(&game);
            if game.mover() != winner {
                line.push(longest_defence(solver, &position, turns, effort));
            } else if let Some(win) = solver.solve_within(&mut position, effort, turns) {
                line.push(win.turn);
            } else {
                return;
            }
        }
        turns = turns.saturating_sub((game.mover() == winner).into());
        if game.play_turn(&line[index]).is_err() {
            return;
        }
    }
}

fn longest_defence(solver: &mut Solver, position: &Position, turns: u8, effort: Effort) -> Turn {
    let threats = Threats::sure(position, !position.mover());
    if threats.is_empty() || position.stones_left() < 2 {
        return last_resort(position, &[]);
    }
    let legal = threats
        .block_pairs()
        .into_iter()
        .filter(|pair| !position.is_losing_overline(position.mover(), pair));
    let longest = legal.max_by_key(|pair| {
        let mut after = position.clone();
        pair.iter().for_each(|&cell| after.play(cell));
        solver.solve_within(&mut after, effort, turns).map(|win| win.turns)
    });
    longest.map_or_else(|| last_resort(position, &[]), Turn::from)
}
