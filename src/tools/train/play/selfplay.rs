//! Games of the engine against itself, labelled by its own search.
//!
//! A search asks the network about its leaves, which are not like the positions of a game: no search
//! has checked their last stones. So leaves are drawn from the game's own trees. Some get the
//! solver's label alone, and others begin a short side line. The trees' well visited inner nodes are
//! labelled too, which costs next to nothing.

use std::collections::BTreeMap;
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
use crate::connect6::{Evaluator, Tuning};
use crate::inarow::rules::{Cell, CellSet, Color, Game, Outcome};
use crate::inarow::search::{Choice, Proof};
use crate::tools::train::data::episode::{Episode, Source};
use crate::tools::train::data::labels::{SOLVER_EFFORT, improved_policy, solver_label};
use crate::tools::train::threads;

pub const USUAL_PLAYOUTS: u64 = 96;
/// Enough for the small searches of training.
pub const MEMORY_MB: usize = 32;
const SIDE_LINE_STONES: usize = 4;
/// The share of the main line's searches of which a leaf begins a side line.
const SIDE_LINE_SHARE: f64 = 0.6;
/// The leaves of each search that get the solver's label.
const PROBES: usize = 2;
/// The share of the positions that are sure to be drawn which get a small search, and no leaves.
const DULL_SHARE: f32 = 0.95;
const LEAST_INNER_VISITS: u32 = 12;
/// How much of a value label comes from the rest of the line, not from this stone's search.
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
    let player = Connect6Player::new(&network, 1, MEMORY_MB, Tuning::default());
    let (solver, inner, leaves) = (Solver::new(), BTreeMap::new(), Vec::new());
    let mut study = SelfPlay { episode, player, solver, network, playouts, random, inner, leaves };
    let stones = longest_game(game.variant());
    let main_line = study.play_line(Situation { game, node }, stones, SIDE_LINE_SHARE)?;
    for &node in &main_line.nodes {
        study.episode.nodes[node].label.is_drawn = Some(!main_line.is_won);
    }
    for leaf in std::mem::take(&mut study.leaves) {
        study.episode.nodes[leaf.node].label.source = Source::Leaf;
        study.play_line(leaf, SIDE_LINE_STONES, 0.0)?;
    }
    study.label_inner_nodes();
    study.episode.checked()
}

/// A position, and its node in the episode.
#[derive(Clone)]
struct Situation {
    game: Game,
    node: usize,
}

/// The labelled positions of one line of play, in order.
struct LabelledLine {
    nodes: Vec<usize>,
    is_won: bool,
}

/// A position that a search visited often, as the latest such search left it.
struct InnerNode {
    /// The node that was searched, and the stones from there.
    root: usize,
    stones: Vec<Cell>,
    choices: Vec<Choice>,
}

/// One episode in the making.
struct SelfPlay {
    episode: Episode,
    player: Connect6Player<Network>,
    solver: Solver,
    network: Network,
    playouts: u64,
    random: Random,
    /// By key. A position that a line has labelled has `None`.
    inner: BTreeMap<u64, Option<InnerNode>>,
    /// Where side lines will begin.
    leaves: Vec<Situation>,
}

impl SelfPlay {
    /// Plays and labels at most `stones` best stones.
    fn play_line(
        &mut self,
        mut place: Situation,
        stones: usize,
        side_lines: f64,
    ) -> Result<LabelledLine> {
        let mut labelled = Vec::new();
        // For Black, at the last place that was judged.
        let mut ahead = 0.0;
        for _ in 0..stones {
            let side = for_black(place.game.mover());
            if let Some(outcome) = place.game.outcome() {
                ahead = if let Outcome::Won(winner) = outcome { for_black(winner) } else { 0.0 };
                break;
            }
            let mut position = Position::new(&place.game);
            if self.solver.solve(&mut position, SOLVER_EFFORT).is_some() {
                ahead = side;
                break;
            }
            // Drawn games are long and teach little, so their positions are mostly passed over lightly.
            let draw = self.network.evaluate(&position, CellSet::EMPTY, &mut Vec::new()).draw;
            let is_dull = self.random.random::<f32>() < DULL_SHARE * draw * draw;
            let playouts = if is_dull { self.playouts.div_ceil(4) } else { self.playouts };
            let choices = self.player.weigh_stones(&place.game, playouts);
            ahead = side * choices.first().map_or(-1.0, |best| best.value);
            if self.label(place.node, &position, &choices) {
                self.inner.insert(position.key(), None);
                labelled.push((place.node, side));
            }
            let Some(best) = choices.first().filter(|best| best.proof.is_none()) else { break };
            if choices.len() > 1 && !is_dull {
                self.note_inner_nodes(place.node, &mut Vec::new(), &choices);
                self.draw_leaves(&place, side_lines)?;
            }
            place.game.play_stone(best.cell)?;
            place.node = self.episode.add(place.node, best.cell);
        }
        let is_won = ahead.abs() == 1.0;
        for &(node, side) in labelled.iter().rev() {
            let Some(value) = &mut self.episode.nodes[node].label.value else { continue };
            // One winning stone proves a win, so that goes back whole to the start of the turn.
            let share = if ahead * side == 1.0 { 1.0 } else { LOOK_AHEAD };
            *value = (1.0 - share) * *value + share * ahead * side;
            ahead = *value * side;
        }
        Ok(LabelledLine { nodes: labelled.into_iter().map(|(node, _)| node).collect(), is_won })
    }

    /// Gives a node the value and the policy of a search, unless its stone is forced: the network is
    /// never asked about those.
    fn label(&mut self, node: usize, position: &Position, choices: &[Choice]) -> bool {
        let moves = holding_stones(position);
        let Some(best) = choices.first().filter(|_| moves.len() > 1) else { return false };
        let label = &mut self.episode.nodes[node].label;
        label.value = Some(best.value);
        (label.policy, label.unlisted) = match best.proof {
            Some(Proof::Win(_)) => ([(best.cell, u8::MAX)].into_iter().collect(), 0),
            Some(Proof::Loss(_)) => Default::default(),
            _ => {
                let mut rated = Vec::new();
                self.network.evaluate(position, moves, &mut rated);
                improved_policy(&rated, choices)
            }
        };
        true
    }

    /// Notes the well visited nodes below the one that `stones` lead to in the last search.
    fn note_inner_nodes(&mut self, root: usize, stones: &mut Vec<Cell>, choices: &[Choice]) {
        for choice in choices.iter().filter(|choice| choice.visits >= LEAST_INNER_VISITS) {
            stones.push(choice.cell);
            let (key, choices) = self.player.choices_after(stones);
            self.note_inner_nodes(root, stones, &choices);
            if self.inner.get(&key).is_none_or(Option::is_some) {
                self.inner.insert(key, Some(InnerNode { root, stones: stones.clone(), choices }));
            }
            stones.pop();
        }
    }

    fn label_inner_nodes(&mut self) {
        for InnerNode { root, stones, choices } in
            std::mem::take(&mut self.inner).into_values().flatten()
        {
            let node = stones.into_iter().fold(root, |node, cell| self.episode.add(node, cell));
            let mut position = self.episode.position(node);
            let is_won = choices.first().is_some_and(|best| best.value == 1.0);
            if !is_won || self.solver.solve(&mut position, SOLVER_EFFORT).is_none() {
                self.label(node, &position, &choices);
                self.episode.nodes[node].label.source = Source::Inner;
            }
        }
    }

    /// Gives some leaves of the last search the solver's label, and keeps one for a side line with
    /// the chance `side_line`.
    fn draw_leaves(&mut self, root: &Situation, side_line: f64) -> Result<()> {
        for probe in 0..PROBES {
            let Some(leaf) = self.random_leaf(root.clone())? else { continue };
            let label = solver_label(&mut self.solver, &mut Position::new(&leaf.game));
            let is_open = label.is_solved == Some(false);
            self.episode.nodes[leaf.node].label = label;
            if probe == 0 && is_open && self.random.random_bool(side_line) {
                self.leaves.push(leaf);
            }
        }
        Ok(())
    }

    /// Any node of the last search, each as likely as the next, since each was once a new leaf.
    /// Favouring those that went on to earn visits would favour those that turned out well.
    fn random_leaf(&mut self, mut place: Situation) -> Result<Option<Situation>> {
        let (mut stones, mut choices) = (Vec::new(), self.player.choices_after(&[]).1);
        while let Ok(&choice) = choices.choose_weighted(&mut self.random, |it| u64::from(it.visits))
        {
            stones.push(choice.cell);
            choices = self.player.choices_after(&stones).1;
            let is_forced = choices.len() == 1 && choices[0].proof.is_none();
            if !is_forced && self.random.random_ratio(1, choice.visits) {
                break;
            }
        }
        for &cell in &stones {
            place.game.play_stone(cell)?;
            if place.game.outcome().is_some() {
                return Ok(None);
            }
            place.node = self.episode.add(place.node, cell);
        }
        let has_choice = holding_stones(&Position::new(&place.game)).len() > 1;
        Ok(Some(place).filter(|_| has_choice && !stones.is_empty()))
    }
}

fn for_black(color: Color) -> f32 {
    if color == Color::Black { 1.0 } else { -1.0 }
}
