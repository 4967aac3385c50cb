//! The interface of every strategy for Connect6 and tic-tac-toe.

mod analysis;
pub mod decide;
mod pacing;
pub mod ranking;

use std::time::Duration;

pub use analysis::{Analysis, Candidate, Decision};

use crate::base::budget::Budget;
use crate::inarow::rules::Game;

/// Chooses turns. One player serves many games of its kind, and may keep work between calls.
pub trait Player: Send {
    /// The [`Game::stones_left`] stones to play in a game that is not over.
    fn choose(&mut self, game: &Game, budget: Budget) -> Decision;

    /// Thinks about a game in which the opponent is to move, so that the next choice starts ahead.
    fn ponder(&mut self, _game: &Game, _budget: Budget) {}

    /// The `top` best turns of a game that is not over, mirror images counted once. The effort is
    /// shared among them, and those that it does not reach come in the policy's order with no
    /// visits. Players that do not search give none.
    fn analyze(&mut self, game: &Game, budget: Budget, top: usize) -> Analysis {
        let mut analysis = self.choose(game, budget).analysis.unwrap_or_default();
        analysis.candidates.truncate(top);
        analysis
    }
}

/// Analyses until the budget is spent or the result is proved. With `every`, what has been found so
/// far goes to `report` at that interval.
pub fn keep_analyzing(
    player: &mut dyn Player,
    game: &Game,
    budget: Budget,
    top: usize,
    every: Option<Duration>,
    mut report: impl FnMut(&Analysis),
) -> Analysis {
    // Effort is shared among the turns slice by slice, so a search without end needs slices too.
    const SLICE: Duration = Duration::from_millis(500);
    let is_endless = budget.deadline.is_none() && budget.playouts.is_none();
    let Some(slice) = every.or(is_endless.then_some(SLICE)) else {
        return player.analyze(game, budget, top);
    };
    let mut playouts = 0;
    loop {
        let mut analysis = player.analyze(game, budget.less(playouts).within(slice), top);
        playouts += analysis.playouts;
        analysis.playouts = playouts;
        let is_proved = analysis.candidates.first().is_none_or(|best| best.forced.is_some());
        if is_proved || budget.is_spent(playouts) {
            return analysis;
        }
        if every.is_some() {
            report(&analysis);
        }
    }
}
