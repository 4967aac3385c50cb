//! Under a game clock, spends time where the choice is close and stops where it is clear.

use crate::base::budget::Budget;
use crate::base::time::Instant;
use crate::inarow::rules::Turn;
use crate::inarow::search::{Choice, Explorer, Tree};

/// The search is looked at this many times on the way to its target.
const LOOKS: u32 = 8;

/// Searches for about as long as to `target`, and returns the playouts made.
pub fn think<E: Explorer>(
    tree: &Tree,
    explorers: &mut [E],
    budget: Budget,
    target: Instant,
) -> u64 {
    let (started, mut playouts) = (Instant::now(), 0);
    let usual = target.saturating_duration_since(started);
    let (clear, close) = (tree.tuning().clear_time_share, tree.tuning().close_time_share);
    loop {
        let slice = budget.less(playouts).within(usual / LOOKS);
        playouts += tree.search(explorers, &[], slice);
        let share = close + (clear - close) * clarity(tree, &mut explorers[0]);
        let is_decided = !slice.is_out_of_time();
        if is_decided || budget.is_spent(playouts) || started.elapsed() >= usual.mul_f32(share) {
            return playouts;
        }
    }
}

/// The share of the visits that went to the best stone and its best partner, in either order.
fn clarity(tree: &Tree, explorer: &mut impl Explorer) -> f32 {
    explorer.rewind();
    let (stones, mut turn) = (explorer.stones_left(), Turn::new());
    let mut levels = Vec::new();
    while turn.len() < stones {
        let choices = tree.choices(explorer.key());
        let Some(best) = choices.first() else { return 1.0 };
        turn.push(best.cell);
        explorer.play(best.cell);
        levels.push(choices);
    }
    let share = |choices: &Vec<Choice>| {
        let ours = choices.iter().filter(|it| turn.contains(&it.cell));
        let all: f32 = choices.iter().map(|it| it.visits as f32).sum();
        ours.map(|it| it.visits as f32).sum::<f32>() / all.max(1.0)
    };
    levels.iter().map(share).product()
}
