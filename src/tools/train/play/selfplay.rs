//! Games of the engine against itself, labelled by its own search.
//!
//! A search asks the network about its new leaves, and those are not like the positions of a game:
//! nothing has checked their last stones. So most labels are of leaves, drawn from the game's own
//! trees and then searched in their turn. What a search finds must have no say in which positions
//! are labelled, or the network learns that refutations are rare.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::Result;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::starts::{even_start, longest_game};
use crate::base::random::{self, Random};
use crate::base::simd::Path;
use crate::connect6::moves::holding_stones;
use crate::connect6::net::{Network, Weights};
use crate::connect6::player::Connect6Player;
use crate::connect6::position::Position;
use crate::connect6::solver::Solver;
use crate::connect6::threats::winning_turn;
use crate::connect6::tuning::SolverTuning;
use crate::connect6::{Evaluator, Tuning};
use crate::inarow::rules::{Cell, CellSet, Color, Game, Outcome};
use crate::inarow::search::{Choice, Evaluation, Proof, TreeTuning};
use crate::tools::train::data::episode::{Episode, Label};
use crate::tools::train::data::labels::{SOLVER_EFFORT, improved_policy, solver_label};
use crate::tools::train::threads;

pub const USUAL_PLAYOUTS: u64 = 96;
/// Enough for the small searches of training.
pub const MEMORY_MB: usize = 32;
/// The leaves that are drawn from each of a game's searches.
const LEAVES: usize = 16;
/// A leaf gets this many times fewer visits than a stone of the game. Many rough labels teach more
/// than a few good ones.
const LEAF_THRIFT: u64 = 4;
/// A leaf is labelled for certain if the network expects to be this far off, and else less often.
const TELLING_ERROR: f32 = 0.14;
/// The share of the positions that are sure to be drawn which get a small search, and no labels.
const DULL_SHARE: f32 = 0.95;
/// How much of a value label comes from the rest of the game, not from this stone's search.
const LOOK_AHEAD: f32 = 0.9;

/// A game depends on the seed and its number alone, not on the threads.
pub fn play(
    weights: &Arc<Weights>,
    playouts: u64,
    seed: u64,
    games: usize,
) -> Result<Vec<Episode>> {
    let network = Network::new(Arc::clone(weights), Path::fastest());
    threads::map(games, |number| {
        play_one(network.clone(), playouts, random::seeded(seed, number as u64))
    })
}

fn play_one(mut network: Network, playouts: u64, mut random: Random) -> Result<Episode> {
    let game = even_start(&mut network, &mut random)?;
    let mut episode = Episode::new(game.variant(), game.board().blocks().into_iter().collect());
    let node = game.stones().fold(0, |node, (_, cell)| episode.add(node, cell));
    let player = Connect6Player::new(&network, 1, MEMORY_MB, labelling_tuning());
    let (solver, seen) = (Solver::new(), HashSet::new());
    let mut study = SelfPlay { episode, player, solver, network, playouts, random, seen };
    study.play_game(game, node)?;
    study.episode.checked()
}

/// A small search comes closest to a deep one's value if it is narrow and leans on the solver.
fn labelling_tuning() -> Tuning {
    let Tuning { tree, solver } = Tuning::default();
    Tuning {
        tree: TreeTuning {
            exploration: 0.35,
            backup_sharpness: 6.0,
            solver_delay: 6.0,
            respite_share: 0.0,
            // In labels, these corrections would add up over the generations.
            value_shrinkage: 0.0,
            mover_handicap: 0.0,
            ..tree
        },
        solver: SolverTuning {
            least_tactics: 0.08,
            retry_solver_nodes: 800.0,
            solver_nodes_per_visit: 16.0,
            ..solver
        },
    }
}

/// One episode in the making.
struct SelfPlay {
    episode: Episode,
    player: Connect6Player<Network>,
    solver: Solver,
    network: Network,
    playouts: u64,
    random: Random,
    /// The keys of the leaves that have been drawn.
    seen: HashSet<u64>,
}

impl SelfPlay {
    /// Plays and labels the best stones from `node` on.
    fn play_game(&mut self, mut game: Game, mut node: usize) -> Result<()> {
        let (mut labelled, mut leaves) = (Vec::new(), Vec::new());
        // For Black, at the last position that was judged.
        let mut ahead = 0.0;
        for _ in 0..longest_game(game.variant()) {
            let side = for_black(game.mover());
            if let Some(outcome) = game.outcome() {
                ahead = if let Outcome::Won(winner) = outcome { for_black(winner) } else { 0.0 };
                break;
            }
            let mut position = Position::new(&game);
            if self.solver.solve(&mut position, SOLVER_EFFORT).is_some() {
                ahead = side;
                break;
            }
            // Drawn games are long and teach little, so their positions are mostly passed over lightly.
            let draw = self.network.evaluate(&position, CellSet::EMPTY, &mut Vec::new()).draw;
            let is_dull = self.random.random::<f32>() < DULL_SHARE * draw * draw;
            let playouts = if is_dull { self.playouts.div_ceil(4) } else { self.playouts };
            let choices = self.player.weigh_stones(&game, playouts);
            ahead = side * choices.first().map_or(-1.0, |best| best.value);
            if !is_dull && let Some(label) = self.search_label(&position, &choices) {
                self.episode.nodes[node].label = label;
                labelled.push((node, side));
            }
            let Some(best) = choices.first().filter(|best| best.proof.is_none()) else { break };
            if choices.len() > 1 && !is_dull {
                // All are drawn first, since searching one adds to the tree.
                for stones in [(); LEAVES].map(|()| self.random_leaf()) {
                    leaves.extend(self.leaf_label(&position, &stones).map(|it| (node, stones, it)));
                }
            }
            game.play_stone(best.cell)?;
            node = self.episode.add(node, best.cell);
        }
        self.look_ahead(&labelled, ahead);
        // These come last, so that a fit finds the game's own stones side by side in memory.
        for (root, stones, label) in leaves {
            let node = stones.into_iter().fold(root, |node, cell| self.episode.add(node, cell));
            self.episode.nodes[node].label = label;
        }
        Ok(())
    }

    /// Blends each value of the game with those that follow. `labelled` holds the nodes, with their
    /// movers as [`for_black`] has them, and `ahead` is Black's value at the end.
    fn look_ahead(&mut self, labelled: &[(usize, f32)], mut ahead: f32) {
        let is_drawn = ahead.abs() < 1.0;
        for &(node, side) in labelled.iter().rev() {
            let label = &mut self.episode.nodes[node].label;
            let Some(value) = &mut label.value else { continue };
            // One winning stone proves a win, so that goes back whole to the start of the turn.
            let share = if ahead * side == 1.0 { 1.0 } else { LOOK_AHEAD };
            *value = (1.0 - share) * *value + share * ahead * side;
            (ahead, label.is_drawn) = (*value * side, Some(is_drawn));
        }
    }

    /// The value and the policy of a search, unless the stone is forced: the network is never asked
    /// about those.
    fn search_label(&mut self, position: &Position, choices: &[Choice]) -> Option<Label> {
        let moves = holding_stones(position);
        let best = choices.first().filter(|_| moves.len() > 1)?;
        let (policy, unlisted) = match best.proof {
            Some(Proof::Win(_)) => ([(best.cell, u8::MAX)].into_iter().collect(), 0),
            Some(Proof::Loss(_)) => Default::default(),
            _ => {
                let mut rated = Vec::new();
                self.network.evaluate(position, moves, &mut rated);
                improved_policy(&rated, choices)
            }
        };
        Some(Label { value: Some(best.value), policy, unlisted, ..Label::default() })
    }

    /// The stones to any node of the last search, each as likely as the next, since each was once a
    /// new leaf. Favouring those that went on to earn visits would favour those that turned out well.
    fn random_leaf(&mut self) -> Vec<Cell> {
        let (mut stones, mut choices) = (Vec::new(), self.player.choices_after(&[]));
        while let Ok(&choice) = choices.choose_weighted(&mut self.random, |it| u64::from(it.visits))
        {
            stones.push(choice.cell);
            choices = self.player.choices_after(&stones);
            let is_forced = choices.len() == 1 && choices[0].proof.is_none();
            if !is_forced && self.random.random_ratio(1, choice.visits) {
                break;
            }
        }
        stones
    }

    /// The label of the leaf that `stones` lead to, if it is new and likely to teach something.
    fn leaf_label(&mut self, root: &Position, stones: &[Cell]) -> Option<Label> {
        let mut position = root.clone();
        stones.iter().for_each(|&cell| position.play(cell));
        let wins_now = winning_turn(&position, position.mover(), position.stones_left()).is_some();
        let has_choice = !wins_now && holding_stones(&position).len() > 1;
        if stones.is_empty() || !has_choice || !self.seen.insert(position.key()) {
            return None;
        }
        let Evaluation { error, tactics, .. } =
            self.network.evaluate(&position, CellSet::EMPTY, &mut Vec::new());
        if TELLING_ERROR * self.random.random::<f32>() > error + tactics * (1.0 - tactics) {
            return None;
        }
        let solved = solver_label(&mut self.solver, &mut position);
        if solved.is_solved == Some(true) {
            return Some(solved);
        }
        let choices = self.player.weigh_after(stones, self.playouts.div_ceil(LEAF_THRIFT));
        let label = self.search_label(&position, &choices)?;
        Some(Label { is_solved: Some(false), is_leaf: true, ..label })
    }
}

fn for_black(color: Color) -> f32 {
    if color == Color::Black { 1.0 } else { -1.0 }
}
