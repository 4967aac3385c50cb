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
        self.start(game, &Position::new(game));
        self.weigh_after(&[], visits)
    }

    /// The same for the position that `stones` lead to from the last game that was weighed.
    pub fn weigh_after(&mut self, stones: &[Cell], visits: u64) -> Vec<Choice> {
        self.explorers[0].go_to(stones);
        let known = self.tree.summary(self.explorers[0].key()).map_or(0, |it| it.visits);
        self.tree.search(&mut self.explorers, stones, Budget::playouts(visits).less(known.into()));
        self.choices_after(stones)
    }

    /// That position's choices, without a further search.
    pub fn choices_after(&mut self, stones: &[Cell]) -> Vec<Choice> {
        decide::choices_after(&self.tree, &mut self.explorers[0], stones)
    }
}
