//! Games of the engine against itself, labelled by its own search.
//!
//! A search spends most of its time in positions that good play avoids, so each game also gets
//! short side lines that begin with unlikely stones. Only such stray stones teach where the solver
//! wins: after a stone that a search has chosen it hardly ever does, and a network that learned
//! that would starve the solver.

use std::sync::Arc;

use anyhow::Result;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::starts::even_start;
use crate::base::math;
use crate::base::random::{self, Random};
use crate::base::simd::Path;
use crate::connect6::Evaluator;
use crate::connect6::moves::holding_stones;
use crate::connect6::net::{Network, Weights};
use crate::connect6::player::Connect6Player;
use crate::connect6::position::Position;
use crate::connect6::solver::Solver;
use crate::inarow::rules::{Color, Game, Outcome};
use crate::inarow::search::{Choice, Proof, Rated, Tuning};
use crate::tools::train::data::episode::Episode;
use crate::tools::train::data::labels::{SOLVER_EFFORT, improved_policy, solver_label};
use crate::tools::train::threads;

pub const USUAL_PLAYOUTS: u64 = 64;
/// Enough for the small searches of training.
pub const MEMORY_MB: usize = 32;
/// Later than this, most games only drift towards a draw.
const MAIN_LINE_STONES: usize = 100;
const SIDE_LINE_STONES: usize = 7;
/// The share of the main line's positions from which a side line starts.
const SIDE_LINE_SHARE: f64 = 0.22;
/// The share of all positions from which stray stones are played for the solver alone.
const PROBE_SHARE: f64 = 0.3;
const MOST_STRAY_STONES: usize = 3;
/// Stray stones are drawn from the policy at this temperature, about as the search tries them.
const STRAY_TEMPERATURE: f32 = 1.7;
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
    let mut study = Study { episode, player, solver: Solver::new(), network, playouts, random };
    let mut places = study.play_line(Place { game, node }, MAIN_LINE_STONES)?;
    for index in 0..places.len() {
        if study.random.random_bool(SIDE_LINE_SHARE)
            && let Some(strayed) = study.stray(places[index].clone())?
        {
            places.extend(study.play_line(strayed, SIDE_LINE_STONES)?);
        }
    }
    for place in places {
        if study.random.random_bool(PROBE_SHARE) {
            study.stray(place)?;
        }
    }
    study.episode.checked()
}

/// A position, and its node in the episode.
#[derive(Clone)]
struct Place {
    game: Game,
    node: usize,
}

/// What a search makes of a place.
enum Finding {
    /// The best stone.
    Open(Choice),
    /// The mover's result.
    Decided(f32),
}

/// One episode in the making.
struct Study {
    episode: Episode,
    player: Connect6Player<Network>,
    solver: Solver,
    network: Network,
    playouts: u64,
    random: Random,
}

impl Study {
    /// Plays and labels at most `stones` best stones, and returns the places that had a choice.
    fn play_line(&mut self, mut place: Place, stones: usize) -> Result<Vec<Place>> {
        let mut choices_made = Vec::new();
        // For Black, at the last place that was judged.
        let mut ahead = 0.0;
        for _ in 0..stones {
            let finding = self.label(&place);
            let (Finding::Open(Choice { value, .. }) | Finding::Decided(value)) = finding;
            ahead = for_black(place.game.mover()) * value;
            let Finding::Open(best) = finding else { break };
            if self.episode.nodes[place.node].label.value.is_some() {
                choices_made.push(place.clone());
            }
            place.game.play_stone(best.cell)?;
            place.node = self.episode.add(place.node, best.cell);
        }
        for Place { game, node } in choices_made.iter().rev() {
            if let Some(value) = &mut self.episode.nodes[*node].label.value {
                *value += LOOK_AHEAD * (ahead * for_black(game.mover()) - *value);
                ahead = *value * for_black(game.mover());
            }
        }
        Ok(choices_made)
    }

    fn label(&mut self, Place { game, node }: &Place) -> Finding {
        match game.outcome() {
            Some(Outcome::Won(winner)) => {
                return Finding::Decided(for_black(winner) * for_black(game.mover()));
            }
            Some(Outcome::Draw) => return Finding::Decided(0.0),
            None => {}
        }
        if self.episode.nodes[*node].label.is_solved.is_none()
            && self.solver.solve(&mut Position::new(game), SOLVER_EFFORT).is_some()
        {
            return Finding::Decided(1.0);
        }
        let choices = self.player.weigh_stones(game, self.playouts);
        let Some(&best) = choices.first() else { return Finding::Decided(-1.0) };
        // A forced stone is played without asking the network.
        if choices.len() > 1 || matches!(best.proof, Some(Proof::Win(_))) {
            let (policy, unlisted) = match best.proof {
                Some(Proof::Win(_)) => ([(best.cell, u8::MAX)].into_iter().collect(), 0),
                Some(Proof::Loss(_)) => Default::default(),
                _ => improved_policy(&self.rate(game), &choices),
            };
            let label = &mut self.episode.nodes[*node].label;
            (label.value, label.policy, label.unlisted) = (Some(best.value), policy, unlisted);
        }
        best.proof.map_or(Finding::Open(best), |proof| Finding::Decided(proof.value()))
    }

    /// Plays a few stones that the policy merely finds possible, and asks the solver after each.
    /// Returns where they lead, unless that is decided.
    fn stray(&mut self, mut place: Place) -> Result<Option<Place>> {
        for _ in 0..self.random.random_range(1..=MOST_STRAY_STONES) {
            let rated = self.rate(&place.game);
            let odds = rated
                .choose_weighted(&mut self.random, |it| math::exp(it.logit / STRAY_TEMPERATURE));
            let Ok(stone) = odds else { return Ok(None) };
            place.game.play_stone(stone.cell)?;
            if place.game.outcome().is_some() {
                return Ok(None);
            }
            place.node = self.episode.add(place.node, stone.cell);
            let label = &mut self.episode.nodes[place.node].label;
            *label = solver_label(&mut self.solver, &mut Position::new(&place.game));
            if label.is_solved == Some(true) {
                return Ok(None);
            }
        }
        Ok(Some(place))
    }

    /// The network's logits.
    fn rate(&mut self, game: &Game) -> Vec<Rated> {
        let (position, mut rated) = (Position::new(game), Vec::new());
        self.network.evaluate(&position, holding_stones(&position), &mut rated);
        rated
    }
}

fn for_black(color: Color) -> f32 {
    if color == Color::Black { 1.0 } else { -1.0 }
}
