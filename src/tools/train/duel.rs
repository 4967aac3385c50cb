//! A match between two evaluators at a fixed effort, inside this process.

use anyhow::Result;

use super::parallel::Threads;
use super::selfplay::{MEMORY_MB, MOST_STONES};
use super::starts::random_start;
use crate::base::budget::Budget;
use crate::base::random;
use crate::connect6::Evaluator;
use crate::connect6::player::Connect6Player;
use crate::inarow::player::Player;
use crate::inarow::rules::{Color, Game, Outcome};
use crate::inarow::search::Tuning;
use crate::tools::stats::Pairs;

/// The terms of a match.
#[derive(Clone, Copy)]
pub struct Duel {
    pub pairs: usize,
    pub playouts: u64,
    pub seed: u64,
    pub threads: Threads,
}

impl Duel {
    /// The results of `a` against `b`.
    pub fn play(self, a: &(impl Evaluator + Sync), b: &(impl Evaluator + Sync)) -> Result<Pairs> {
        let results = self.threads.map(self.pairs, |pair| {
            let start = random_start(&mut random::seeded(self.seed, pair as u64))?;
            Color::ALL.into_iter().map(|color| self.half_points(a, b, color, start.clone())).sum()
        })?;
        let mut pairs = Pairs::default();
        results.into_iter().for_each(|half_points| pairs.add(half_points));
        Ok(pairs)
    }

    fn half_points(
        self,
        a: &impl Evaluator,
        b: &impl Evaluator,
        a_plays: Color,
        mut game: Game,
    ) -> Result<usize> {
        let mut a = Connect6Player::new(a, 1, MEMORY_MB, Tuning::default());
        let mut b = Connect6Player::new(b, 1, MEMORY_MB, Tuning::default());
        while game.outcome().is_none() && game.stones().count() < MOST_STONES {
            let player: &mut dyn Player = if game.mover() == a_plays { &mut a } else { &mut b };
            game.play_turn(&player.choose(&game, Budget::playouts(self.playouts)).turn)?;
        }
        Ok(match game.outcome() {
            Some(Outcome::Won(winner)) => 2 * usize::from(winner == a_plays),
            _ => 1,
        })
    }
}
