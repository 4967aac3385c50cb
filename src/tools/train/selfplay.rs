//! Games of the engine against itself, labelled by its own search.

use std::sync::Arc;

use anyhow::Result;
use rand::seq::IndexedRandom;

use super::correction::corrected;
use super::data::{Episode, Label, Ply};
use super::parallel::Threads;
use super::starts::random_start;
use crate::base::budget::Budget;
use crate::base::random::{self, Random};
use crate::base::simd::Path;
use crate::connect6::net::{Network, Weights};
use crate::connect6::player::Connect6Player;
use crate::inarow::rules::{Color, Outcome};
use crate::inarow::search::Tuning;
use crate::inarow::search::{Choice, Proof};

/// Enough for the small searches of training.
pub const MEMORY_MB: usize = 32;
/// A game this long is taken to be drawn.
pub const MOST_STONES: usize = 200;
/// Up to here a stone is drawn in proportion to its visits, for variety.
const SAMPLED_STONES: usize = 12;
/// How much of a value label comes from the rest of the game, not from this stone's search.
const LOOK_AHEAD: f32 = 0.7;

/// A game depends on the seed and its number alone, not on the threads.
pub fn play(
    weights: &Arc<Weights>,
    playouts: u64,
    seed: u64,
    games: usize,
    threads: Threads,
) -> Result<Vec<Episode>> {
    let network = Network::new(Arc::clone(weights), Path::fastest());
    threads
        .map(games, |number| play_one(&network, playouts, &mut random::seeded(seed, number as u64)))
}

fn play_one(network: &Network, playouts: u64, random: &mut Random) -> Result<Episode> {
    let mut player = Connect6Player::new(network, 1, MEMORY_MB, Tuning::default());
    let mut game = random_start(random)?;
    let mut plies: Vec<Ply> = game.stones().map(|(_, cell)| Ply { cell, label: None }).collect();
    // The value for the side to move where the game stops.
    let (ending, last_ply) = loop {
        match game.outcome() {
            Some(Outcome::Won(winner)) => {
                break if winner == game.mover() { (1.0, None) } else { (-1.0, None) };
            }
            Some(Outcome::Draw) => break (0.0, None),
            None if plies.len() >= MOST_STONES => break (0.0, None),
            None => {}
        }
        let choices = player.weigh_stones(&game, Budget::playouts(playouts));
        let Some(best) = choices.first() else { break (-1.0, None) };
        if let Some(proof) = best.proof {
            // The evaluator meets positions that are harder to prove than a leaf's solver can.
            let policy = [(best.cell, u8::MAX)].into_iter().collect();
            let label = Some(Label { value: proof.value(), policy })
                .filter(|_| choices.len() > 1 || proof.value() > 0.0);
            break (proof.value(), Some(Ply { cell: best.cell, label }));
        }
        let sampled =
            choices.choose_weighted(random, merit).ok().filter(|_| plies.len() < SAMPLED_STONES);
        let cell = sampled.unwrap_or(best).cell;
        plies.push(Ply { cell, label: label(&choices) });
        game.play_stone(cell)?;
    };

    let for_black = |color| if color == Color::Black { 1.0 } else { -1.0 };
    let mut ahead = ending * for_black(game.mover());
    let movers: Vec<Color> = game.stones().map(|(color, _)| color).collect();
    for (ply, mover) in plies.iter_mut().zip(movers).rev() {
        if let Some(label) = &mut ply.label {
            label.value += LOOK_AHEAD * (ahead * for_black(mover) - label.value);
            ahead = label.value * for_black(mover);
        }
    }
    plies.extend(last_ply);
    corrected(&Episode {
        variant: game.variant(),
        blocks: game.board().blocks().into_iter().collect(),
        plies,
    })
}

fn merit(choice: &Choice) -> u32 {
    if matches!(choice.proof, Some(Proof::Loss(_))) { 0 } else { choice.visits }
}

/// None for a forced stone, which is played without a search.
fn label(choices: &[Choice]) -> Option<Label> {
    let most = choices.iter().map(merit).max().filter(|&most| most > 0 && choices.len() > 1)?;
    let mut ranked = choices.to_vec();
    ranked.sort_by_key(|choice| std::cmp::Reverse(merit(choice)));
    let weighted = ranked
        .iter()
        .map(|choice| (choice.cell, (255.0 * merit(choice) as f32 / most as f32) as u8));
    let mut label = Label { value: choices[0].value, ..Label::default() };
    label.policy.extend(weighted.filter(|&(_, weight)| weight > 0).take(label.policy.capacity()));
    Some(label)
}
