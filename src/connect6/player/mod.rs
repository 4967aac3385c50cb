//! The Connect6 player: the urgent rules, then the solver, then the tree search.

mod line;
mod resistance;
#[cfg(feature = "train")]
mod study;
mod wins;

use rand::Rng;
use rand::seq::IteratorRandom;

use crate::base::budget::Budget;
use crate::base::random::{self, Random};
use crate::connect6::explorer::Connect6;
use crate::connect6::moves::only_turn;
use crate::connect6::position::Position;
use crate::connect6::{Evaluator, Tuning};
use crate::inarow::player::{Analysis, Decision, Player, decide, ranking};
use crate::inarow::rules::{Game, RuleSet, Turn, Variant};
use crate::inarow::search::Tree;
use crate::inarow::symmetry::Symmetry;

/// About how many solver nodes cost as much as a playout.
pub const NODES_PER_PLAYOUT: f32 = 16.0;

/// Searches with evaluator `E`, one copy a thread.
pub struct Connect6Player<E> {
    tree: Tree,
    explorers: Vec<Connect6<E>>,
    tuning: Tuning,
    /// Chooses among turns of equal worth. Without it the same one is always played.
    random: Option<Random>,
}

impl<E: Evaluator> Connect6Player<E> {
    pub fn new(evaluator: &E, threads: usize, memory_mb: usize, tuning: Tuning) -> Self {
        let game = Game::new(Variant::full_connect6(RuleSet::default()));
        let position = Position::new(&game);
        let explorer = |_| Connect6::new(&position, evaluator.clone(), tuning.solver);
        Self {
            explorers: (0..threads.max(1)).map(explorer).collect(),
            tree: Tree::new(memory_mb, tuning.tree),
            tuning,
            random: None,
        }
    }

    /// Lets its games differ, so that an opponent who has won once cannot win again by rote.
    pub fn varied(self, seed: u64) -> Self {
        Self { random: Some(random::seeded(seed, 0)), ..self }
    }

    #[cfg(any(test, feature = "train"))]
    pub fn solver_nodes(&mut self) -> u64 {
        self.explorers.iter_mut().map(|explorer| explorer.solver().nodes()).sum()
    }

    fn start(&mut self, game: &Game, position: &Position) {
        if !self.tree.turn_to(game.board()) {
            self.explorers.iter_mut().for_each(|explorer| explorer.solver().forget());
        }
        self.explorers.iter_mut().for_each(|explorer| explorer.start(position));
    }

    fn search(
        &mut self,
        game: &Game,
        position: &Position,
        budget: Budget,
        seed: Option<u64>,
    ) -> Decision {
        let is_forced = only_turn(position).is_some();
        let effort = if is_forced { glance(budget) } else { budget };
        let mut decision = decide::decide(&self.tree, &mut self.explorers, game, effort, seed);
        if decision.turn.len() < game.stones_left() {
            return resistance::last_stand(position, decision);
        }
        if !is_forced {
            resistance::prolong(
                &self.tree,
                &mut self.explorers[0],
                position,
                budget,
                &mut decision,
            );
        }
        decision
    }

    fn decide(
        &mut self,
        game: &Game,
        position: &mut Position,
        budget: Budget,
        seed: Option<u64>,
    ) -> Decision {
        self.start(game, position);
        let mut decision = self
            .forced_win(game, position, budget)
            .unwrap_or_else(|| self.search(game, position, budget, seed));
        if let Some(best) = decision.analysis.as_mut().and_then(|it| it.candidates.first_mut()) {
            self.finish_line(game, best, budget);
        }
        decision
    }

    /// On an empty board no cell is better, so there is nothing to think about.
    fn open_in_the_centre(&mut self, game: &Game, budget: Budget) -> Decision {
        let turn = Turn::from_iter([game.variant().centre()]);
        self.start(game, &Position::new(game));
        let (candidate, playouts) =
            ranking::weigh(&self.tree, &mut self.explorers, game, &turn, glance(budget));
        Decision { turn, analysis: Some(Analysis { candidates: vec![candidate], playouts }) }
    }
}

impl<E: Evaluator> Player for Connect6Player<E> {
    fn choose(&mut self, game: &Game, budget: Budget) -> Decision {
        if game.board().empty() == game.variant().cells() && game.stones_left() == 1 {
            return self.open_in_the_centre(game, budget);
        }
        self.tree.play_for(Some(game.mover()));
        let seed = self.random.as_mut().map(Rng::random);
        let mut position = Position::new(game);
        let mut decision = self.decide(game, &mut position, budget, seed);
        // The tree could not follow a proof into its mirror image.
        let is_open = self.tree.proof(position.key()).is_none();
        if let Some(random) = self.random.as_mut().filter(|_| is_open) {
            mirror(game, &mut decision, random);
        }
        decision
    }

    fn ponder(&mut self, game: &Game, budget: Budget) {
        let position = Position::new(game);
        self.start(game, &position);
        let turn = decide::decide(&self.tree, &mut self.explorers, game, budget, None).turn;
        // Where the opponent's turn is forced, that search ends early. Then our answer comes next.
        let is_open = self.tree.proof(position.key()).is_none() && !budget.is_out_of_time();
        if is_open && turn.len() == game.stones_left() && turn.len() < game.board().empty().len() {
            self.tree.search(&mut self.explorers, &turn, budget);
        }
    }

    fn analyze(&mut self, game: &Game, budget: Budget, top: usize) -> Analysis {
        self.tree.play_for(None);
        self.tree.step_back_to(game.board());
        let (mut position, for_the_best) =
            (Position::new(game), ranking::for_the_best(budget, top));
        let mut chosen =
            self.decide(game, &mut position, for_the_best, None).analysis.unwrap_or_default();
        self.add_other_wins(game, &mut chosen.candidates, top, budget.share(2));
        if only_turn(&position).is_some() {
            chosen = ranking::deepen(&self.tree, &mut self.explorers, game, for_the_best, chosen);
        }
        let mut analysis =
            ranking::rank(&self.tree, &mut self.explorers, game, budget, top, chosen);
        for candidate in &mut analysis.candidates {
            self.finish_line(game, candidate, budget);
        }
        analysis
    }
}

/// Just enough to give a value to a turn that needs no thought.
fn glance(budget: Budget) -> Budget {
    const PLAYOUTS: u64 = 16;
    Budget {
        playouts: Some(budget.playouts.map_or(PLAYOUTS, |it| it.min(PLAYOUTS))),
        target: None,
        ..budget
    }
}

/// Where the position is its own mirror image, turns the decision into any of its images.
fn mirror(game: &Game, decision: &mut Decision, random: &mut Random) {
    let Some(symmetry) = Symmetry::of(game.board()).choose(random) else { return };
    let lines = decision.analysis.iter_mut().flat_map(|it| &mut it.candidates);
    for turn in lines.flat_map(|it| &mut it.line).chain([&mut decision.turn]) {
        turn.iter_mut().for_each(|cell| *cell = symmetry.apply(game.variant(), *cell));
    }
}
