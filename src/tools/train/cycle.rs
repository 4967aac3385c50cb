//! The reinforcement loop. Every step leaves a file, so a killed run resumes where it stopped.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::commands::{Origin, positive};
use super::data::{self, Episode};
use super::duel::Duel;
use super::fit::{Plan, fit};
use super::model::Model;
use super::parallel::Threads;
use super::{curve, selfplay};
use crate::base::files::write_whole;
use crate::base::random::scramble;
use crate::base::simd::Path;
use crate::connect6::net::{Network, Weights};
use crate::connect6::patterns::Patterns;
use crate::tools::stats::{Elo, Pairs};

const HISTORY_VERSION: u32 = 1;
/// Each fit sees the games of this many generations.
const WINDOW: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    /// The folder for games, weights, history.json and curve.html
    #[arg(long)]
    dir: PathBuf,
    #[command(flatten)]
    origin: Origin,
    /// Stop after this generation
    #[arg(long, value_name = "N", default_value_t = 20)]
    generations: usize,
    /// Self-play games in a generation
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = positive::<usize>)]
    games: usize,
    /// Playouts for each stone of self-play, and for each turn of a match
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = positive::<u64>)]
    playouts: u64,
    /// Pairs of games in each match
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = positive::<usize>)]
    pairs: usize,
    /// Passes over the recent games in each fit
    #[arg(long, default_value_t = 1.0, value_parser = positive::<f32>)]
    epochs: f32,
    /// The learning rate [default: 0.003 with --untrained, else 0.0003]
    #[arg(long, value_parser = positive::<f32>)]
    rate: Option<f32>,
    /// A file of further games for every fit; may be repeated
    #[arg(long, value_name = "FILE")]
    also: Vec<PathBuf>,
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Deserialize, Serialize)]
struct History {
    version: u32,
    generations: Vec<Generation>,
}

/// What one turn of the loop came to. A match is its counts of pairs, from 0 to 2 points.
#[derive(Deserialize, Serialize)]
pub struct Generation {
    /// Policy and value, on held-out games.
    losses: Option<[f64; 2]>,
    against_best: [u64; 5],
    pub against_patterns: [u64; 5],
    kept: bool,
}

impl Generation {
    pub fn row(&self, number: usize) -> [String; 6] {
        let elo = |counts| Elo::of(&Pairs(counts)).map_or(String::new(), |elo| elo.to_string());
        let loss = |index: usize| {
            self.losses.map_or("unknown".into(), |losses| format!("{:.4}", losses[index]))
        };
        let kept = if self.kept { "yes" } else { "no" };
        [
            number.to_string(),
            loss(0),
            loss(1),
            elo(self.against_best),
            kept.into(),
            elo(self.against_patterns),
        ]
    }
}

pub fn run(args: &Args) -> Result<()> {
    let further = data::load_all(&args.also)?;
    let first = args.origin.model(args.seed)?.quantised();
    let mut history = args.history()?;
    fs::create_dir_all(&args.dir).with_context(|| format!("cannot make {}", args.dir.display()))?;
    if !args.weights_path(0).exists() {
        write_whole(&args.weights_path(0), first.clone().encode())?;
    }
    ensure!(
        Weights::load(&args.weights_path(0))? == first,
        "{} holds a run that began from other weights",
        args.dir.display()
    );
    loop {
        let generations = &history.generations;
        let best = generations.iter().rposition(|it| it.kept).map_or(0, |index| index + 1);
        let best = Weights::load(&args.weights_path(best))?;
        write_whole(&args.dir.join("best.weights"), best.clone().encode())?;
        write_whole(&args.dir.join("curve.html"), curve::render(generations))?;
        let number = generations.len() + 1;
        if number > args.generations {
            return Ok(());
        }
        let generation = args.generation(number, &Arc::new(best), &further)?;
        println!("{}", curve::describe(number, &generation));
        history.generations.push(generation);
        write_whole(&args.dir.join("history.json"), serde_json::to_vec(&history)?)?;
    }
}

impl Args {
    fn weights_path(&self, generation: usize) -> PathBuf {
        self.dir.join(format!("{generation}.weights"))
    }

    fn games_path(&self, generation: usize) -> PathBuf {
        self.dir.join(format!("{generation}.games"))
    }

    fn history(&self) -> Result<History> {
        let path = self.dir.join("history.json");
        if !path.exists() {
            return Ok(History { version: HISTORY_VERSION, generations: Vec::new() });
        }
        let read = || {
            let history: serde_json::Value = serde_json::from_slice(&fs::read(&path)?)?;
            let version = &history["version"];
            ensure!(*version == HISTORY_VERSION, "it has format version {version}");
            Ok(serde_json::from_value(history)?)
        };
        read().with_context(|| format!("cannot load {}", path.display()))
    }

    fn generation(
        &self,
        number: usize,
        best: &Arc<Weights>,
        further: &[Episode],
    ) -> Result<Generation> {
        let (threads, seed) = (self.threads, scramble(self.seed).wrapping_add(number as u64));
        if !self.games_path(number).exists() {
            let games = selfplay::play(best, self.playouts, seed, self.games, threads)?;
            data::save(&self.games_path(number), &games)?;
        }
        let recent: Vec<_> =
            (1..=number).rev().take(WINDOW).map(|it| self.games_path(it)).collect();
        let games = [&data::load_all(&recent)?, further].concat();

        // Learning goes on from the last weights, kept or not, so that small gains add up.
        let mut model = Model::dequantised(&Weights::load(&self.weights_path(number - 1))?);
        let rate = self.rate.unwrap_or(self.origin.usual_rate());
        let plan = Plan { epochs: self.epochs, rate, threads: threads.count(), seed };
        let mut losses = None;
        fit(&mut model, &games, plan, 0.0, |progress| {
            losses = progress.validation.means();
            Ok(())
        })?;
        let weights = model.quantised();
        write_whole(&self.weights_path(number), weights.clone().encode())?;

        let network = |weights| Network::new(weights, Path::fastest());
        let (candidate, best) = (network(Arc::new(weights)), network(Arc::clone(best)));
        let duel = Duel { pairs: self.pairs, playouts: self.playouts, seed: !seed, threads };
        let against_best = duel.play(&candidate, &best)?;
        Ok(Generation {
            losses,
            against_best: against_best.0,
            against_patterns: duel.play(&candidate, &Patterns)?.0,
            kept: against_best.score().is_some_and(|score| score > 0.5),
        })
    }
}
