//! Fits the shooting policy by policy gradient, to the number of shots in whole games.
//!
//! A game's length is mostly luck, which would drown the hundredths of a shot that one choice is
//! worth. So one helper network learns how many shots each lucky hit or unlucky miss is worth, and
//! that luck, zero on average, is taken out of the game's length. Another forecasts the misses to
//! come, as a baseline. A shot is judged by how far the rest of the game beat that forecast, which
//! has a tenth of the noise.

mod episode;
mod learner;

use std::path::PathBuf;

use anyhow::Result;

use self::episode::{FACTS, STRIKES, Shot};
use self::learner::Learner;
use crate::base::random::{self, Random};
use crate::battleship::Placer;
use crate::battleship::aim::features::FEATURES;
use crate::battleship::aim::{HIDDEN, POLICY, Policy};
use crate::battleship::inference::Prior;
use crate::battleship::rules::Variant;
use crate::os::output::Output;
use crate::tools::train::kinds;

/// The games trained on: the board's side, the fleet, whether ships touch, and how many of each
/// 48 games it gets. The rarer ones keep the policy general.
const GAMES: [(usize, &[usize], bool, usize); 8] = [
    (8, &[5, 4, 3, 2, 2], true, 30),
    (10, &[5, 4, 3, 3, 2], true, 12),
    (10, &[5, 4, 3, 3, 2], false, 1),
    (9, &[5, 4, 3, 3], true, 1),
    (9, &[4, 3, 2, 2, 2], true, 1),
    (7, &[4, 3, 3, 2], true, 1),
    (7, &[3, 2, 2, 1], false, 1),
    (6, &[4, 3, 2], true, 1),
];
/// A shot is blamed for a later error of the forecast, times this for each shot between them.
const REACH: f32 = 0.95;
/// The helpers' outputs are about one in size. These factors turn them into numbers of shots.
const FORECAST_SCALE: f32 = 10.0;
const LUCK_SCALE: f32 = 5.0;
const POLICY_BATCH: u32 = 64;
const HELPER_BATCH: u32 = 8;
/// The learning rate at the start. It falls evenly to a tenth.
const RATE: f32 = 0.002;
const REPORTS: u32 = 20;

#[derive(clap::Args)]
pub struct Args {
    /// Where to write the policy; the bot is built with src/battleship/aim/policy.txt
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// How many games to play; the first twentieth only trains the helpers
    #[arg(long, value_name = "N", default_value_t = 200_000, value_parser = clap::value_parser!(u32).range(1000..))]
    games: u32,
    /// Start from "fire at the likeliest cell" instead of the shipped policy
    #[arg(long)]
    fresh: bool,
    /// Decides the games and the helpers' first weights
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

struct Trainer {
    policy: Learner<FEATURES, HIDDEN, 1>,
    forecast: Learner<FACTS, 32, 1>,
    luck: Learner<FACTS, 16, STRIKES>,
}

/// Trains, and after each twentieth saves the policy and reports on stderr.
pub fn run(args: &Args) -> Result<()> {
    let out = Output::claim(&args.out, kinds::POLICY, None::<&str>)?;
    let mut rota = Vec::new();
    for (side, lengths, touch, share) in GAMES {
        let variant = Variant::known(side, side, lengths, touch);
        rota.extend(vec![(Placer::new(&variant)?, Prior::random(&variant)); share]);
    }
    let random = &mut random::seeded(args.seed, 0);
    let mut trainer = Trainer::new(args.fresh, random);
    let (stage, mut usual_games) = (args.games.div_ceil(REPORTS), Vec::new());
    for (game, (placer, prior)) in (1..=args.games).zip(rota.iter().cycle()) {
        let shots = episode::play(placer, prior, &trainer.policy.network, random)?;
        let length = trainer.learn(&shots, game > stage);
        usual_games.extend((*placer.variant() == Variant::default()).then_some(length));
        trainer.step(game, RATE * (1.0 - 0.9 * game as f32 / args.games as f32));
        if game % stage == 0 || game == args.games {
            out.write(trainer.policy.network.to_string())?;
            let mean = usual_games.iter().sum::<f32>() / usual_games.len().max(1) as f32;
            eprintln!("{game} games: {mean:.2} shots on 8x8, exploring and without luck");
            usual_games.clear();
        }
    }
    Ok(())
}

impl Trainer {
    fn new(fresh: bool, random: &mut Random) -> Self {
        let mut policy = Learner::new(POLICY.clone());
        if fresh {
            policy = Learner::untrained(random);
            // The first feature is the chance to hit.
            policy.network.0[Policy::FIRST_LAYER + HIDDEN] = 1.0;
        }
        Self { policy, forecast: Learner::untrained(random), luck: Learner::untrained(random) }
    }

    /// Adds one game to the gradients, and returns its length without luck.
    fn learn(&mut self, shots: &[Shot], trains_policy: bool) -> f32 {
        let (mut length, mut next_forecast, mut regret) = (shots.len() as f32, 0.0, 0.0);
        for shot in shots.iter().rev() {
            let prices = self.luck.network.outputs(&shot.seen);
            let luck: f32 =
                prices.iter().zip(shot.surprises).map(|(price, by)| LUCK_SCALE * price * by).sum();
            let forecast = FORECAST_SCALE * self.forecast.network.outputs(&shot.known)[0];
            let error = f32::from(shot.is_miss) + luck + next_forecast - forecast;
            (length, next_forecast, regret) = (length + luck, forecast, error + REACH * regret);

            self.luck.backward(&shot.seen, shot.surprises.map(|surprise| surprise * error));
            self.forecast.backward(&shot.known, [-regret]);
            for (features, taken) in shot.choices.iter().filter(|_| trains_policy) {
                self.policy.backward(features, [regret * taken]);
            }
        }
        length
    }

    fn step(&mut self, game: u32, rate: f32) {
        if game.is_multiple_of(HELPER_BATCH) {
            self.forecast.step(rate);
            self.luck.step(rate);
        }
        if game.is_multiple_of(POLICY_BATCH) {
            self.policy.step(rate);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_short_run_writes_a_policy_near_the_one_it_began_with() {
        let folder = tempfile::tempdir().unwrap();
        let out = folder.path().join("policy.txt");
        run(&Args { out: out.clone(), games: POLICY_BATCH + 1, fresh: false, seed: 1 }).unwrap();
        let trained = Policy::parse(&fs::read_to_string(out).unwrap()).unwrap();
        let moved = trained.0.iter().zip(&POLICY.0).map(|(new, old)| (new - old).abs());
        assert!((1e-4..RATE).contains(&moved.fold(0.0, f32::max)));
    }
}
