//! What training asks of the player: searches of single stones, and a look into its tree.

use super::Connect6Player;
use crate::base::budget::Budget;
use crate::connect6::Evaluator;
use crate::connect6::position::Position;
use crate::inarow::player::decide;
use crate::inarow::rules::{Cell, Game};
use crate::inarow::search::{Choice, Explorer};

impl<E: Evaluator> Connect6Player<E> {
    /// Searches for one stone alone, until it has `visits` with those from earlier searches. Returns
    /// the choices, the best first.
    pub fn weigh_stones(&mut self, game: &Game, visits: u64) -> Vec<Choice> {
        let position = Position::new(game);
        self.start(game, &position);
        let known = self.tree.summary(position.key()).map_or(0, |it| it.visits);
        let budget = Budget::playouts(visits).less(known.into());
        self.tree.search(&mut self.explorers, &[], budget);
        self.choices_after(&[]).1
    }

    /// The key of the position that `stones` lead to from the last one searched, and its choices.
    pub fn choices_after(&mut self, stones: &[Cell]) -> (u64, Vec<Choice>) {
        let choices = decide::choices_after(&self.tree, &mut self.explorers[0], stones);
        (self.explorers[0].key(), choices)
    }
}
