//! The baselines that reason about no layouts.

use rand::Rng;

use super::Player;
use crate::base::budget::Budget;
use crate::base::random::Random;
use crate::battleship::rules::{Answer, Cell, Chart};

/// Fires at open cells, all equally likely.
pub struct RandomShooter;

impl Player for RandomShooter {
    fn aim(&mut self, chart: &Chart, _: Budget, random: &mut Random) -> Cell {
        top_cell(chart, random, |_| 0)
    }
}

/// Hunts on one colour of the chequerboard, and fires around its hits until they are accounted for.
pub struct Hunter;

impl Player for Hunter {
    fn aim(&mut self, chart: &Chart, _: Budget, random: &mut Random) -> Cell {
        let leads = leads(chart);
        let neighbours = |cell| chart.board().neighbours(cell);
        let is_target = |cell| neighbours(cell).any(|next| leads.contains(&next));
        let extends_a_line = |cell: Cell| {
            neighbours(cell).filter(|next| leads.contains(next)).any(|next| {
                let in_line = |far: &Cell| far.x == cell.x || far.y == cell.y;
                neighbours(next).filter(in_line).any(|far| leads.contains(&far))
            })
        };
        let is_even = |cell: Cell| (cell.x + cell.y).is_multiple_of(2);
        top_cell(chart, random, |cell| (extends_a_line(cell), is_target(cell), is_even(cell)))
    }
}

/// The hits since the last time that the sunk ships' lengths added up to all the hits. A sinking
/// without its length is taken to settle nothing.
fn leads(chart: &Chart) -> Vec<Cell> {
    let (mut leads, mut sunk_cells) = (Vec::new(), 0);
    for &(cell, answer) in chart.shots().iter().filter(|shot| shot.1 != Answer::Miss) {
        leads.push(cell);
        if let Answer::Sunk(Some(length)) = answer {
            sunk_cells += usize::from(length);
        }
        if sunk_cells == leads.len() {
            (leads, sunk_cells) = (Vec::new(), 0);
        }
    }
    leads
}

/// The open cell with the highest score. Ties are broken at random.
pub fn top_cell<S: PartialOrd>(
    chart: &Chart,
    random: &mut Random,
    score: impl Fn(Cell) -> S,
) -> Cell {
    let ranked = chart.open_cells().map(|cell| ((score(cell), random.random::<u32>()), cell));
    let top = ranked.reduce(|top, next| if next.0 > top.0 { next } else { top });
    top.expect("a shot is asked for only while a cell is open").1
}
