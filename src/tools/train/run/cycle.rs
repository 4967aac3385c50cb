//! The reinforcement loop. Every step leaves a file, so a killed run resumes where it stopped.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::commands::FirstWeights;
use super::history::{self, Generation};
use crate::base::random::scramble;
use crate::base::simd::Path;
use crate::connect6::Tuning;
use crate::connect6::net::file::checksum;
use crate::connect6::net::{Network, Weights};
use crate::connect6::patterns::Patterns;
use crate::os::output::{FileKind, Output};
use crate::tools::html::page::PAGE;
use crate::tools::train::data::episode::Episode;
use crate::tools::train::data::format;
use crate::tools::train::kinds::{GAMES, HISTORY, WEIGHTS};
use crate::tools::train::net::fit::{Schedule, fit};
use crate::tools::train::net::model::Model;
use crate::tools::train::play::duel::{Duel, Side};
use crate::tools::train::play::selfplay;
use crate::tools::train::positive;
use crate::tools::train::threads::Threads;

/// A kill loses no more games than this.
const SHARD_GAMES: usize = 1000;
/// The match against the hand-set patterns only shows that nothing is broken, so it is short.
const MOST_PAIRS_AGAINST_PATTERNS: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    /// The folder for games, weights, history.json and curve.html. Files of games that are put
    /// into its `inbox` join the next generation
    #[arg(long)]
    dir: PathBuf,
    #[command(flatten)]
    origin: FirstWeights,
    /// Stop after this generation
    #[arg(long, value_name = "N", default_value_t = 20)]
    generations: usize,
    /// Self-play games in a generation
    #[arg(long, value_name = "N", default_value_t = 3000, value_parser = positive::<usize>)]
    games: usize,
    /// Visits that each stone's search comes to in self-play; a leaf gets a quarter
    #[arg(long, value_name = "N", default_value_t = selfplay::USUAL_PLAYOUTS, value_parser = positive::<u64>)]
    playouts: u64,
    /// Playouts for each turn of a match [default: --playouts]
    #[arg(long, value_name = "N", value_parser = positive::<u64>)]
    match_playouts: Option<u64>,
    /// Each fit sees the games of this many generations
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = positive::<usize>)]
    window: usize,
    /// Pairs of games in each match
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = positive::<usize>)]
    pairs: usize,
    /// Passes over the recent games in each fit
    #[arg(long, default_value_t = 1.0, value_parser = positive::<f32>)]
    epochs: f32,
    /// The learning rate [default: the last generation's; at first 0.003 with --untrained, else 0.001]
    #[arg(long, value_parser = positive::<f32>)]
    rate: Option<f32>,
    /// A file of further games for every fit; may be repeated
    #[arg(long, value_name = "FILE")]
    also: Vec<PathBuf>,
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    pub threads: Threads,
}

pub fn run(args: &Args) -> Result<()> {
    let further = format::load_all(&args.also)?;
    let history_path = args.dir.join("history.json");
    let mut generations = history::load(&history_path)?;
    args.begin()?;
    let history = args.claim(&history_path, HISTORY)?;
    let best_weights = args.claim(&args.dir.join("best.weights"), WEIGHTS)?;
    let page = args.claim(&args.dir.join("curve.html"), PAGE)?;
    loop {
        let best = generations.iter().rposition(|it| it.kept).map_or(0, |index| index + 1);
        best_weights.write(args.weights(best)?.encode())?;
        page.write(history::curve(&generations))?;
        let number = generations.len() + 1;
        if number > args.generations {
            return Ok(());
        }
        let rate = args.rate.or(generations.last().and_then(|it| it.rate));
        let rate = rate.unwrap_or(args.origin.usual_rate());
        let generation = args.generation(number, best, rate, &further)?;
        println!("{}", history::describe(number, &generation));
        generations.push(generation);
        history::save(&history, &generations)?;
    }
}

impl Args {
    fn claim(&self, path: &std::path::Path, kind: FileKind) -> Result<Output> {
        Output::claim(path, kind, self.also.iter().chain(&self.origin.weights))
    }

    fn weights_path(&self, generation: usize) -> PathBuf {
        self.dir.join(format!("{generation}.weights"))
    }

    fn weights(&self, generation: usize) -> Result<Weights> {
        Weights::load(&self.weights_path(generation))
    }

    /// Makes the folder, or checks that it holds this run.
    fn begin(&self) -> Result<()> {
        let (first, path) = (self.origin.model(self.seed)?.quantised(), self.weights_path(0));
        fs::create_dir_all(self.dir.join("inbox"))
            .with_context(|| format!("cannot make {}", self.dir.display()))?;
        if !path.exists() {
            return self.claim(&path, WEIGHTS)?.write(first.encode());
        }
        // Only weights that the flags name, in today's format, are compared with the run's first.
        // The shipped and the untrained ones change from release to release.
        let is_comparable =
            self.origin.is_named() && Weights::is_current_version(&fs::read(&path)?);
        ensure!(
            !is_comparable || self.weights(0)? == first,
            "{} holds a run that began from other weights",
            self.dir.display()
        );
        Ok(())
    }

    fn generation(
        &self,
        number: usize,
        best: usize,
        rate: f32,
        further: &[Episode],
    ) -> Result<Generation> {
        let seed = scramble(self.seed).wrapping_add(number as u64);
        // Play and learning go on from the last weights, kept or not, so that small gains add up.
        let last = Arc::new(self.weights(number - 1)?);
        self.play_shards(number, &last, seed)?;
        self.empty_inbox(number)?;
        let recent =
            (1..=number).rev().take(self.window).map(|it| format::load_all(&self.shards(it)?));
        let recent = recent.collect::<Result<Vec<_>>>()?;
        let games: Vec<_> = recent.iter().flatten().chain(further).collect();

        let (mut model, mut losses) = (Model::dequantised(&last), None);
        fit(&mut model, &games, Schedule { epochs: self.epochs, rate, seed }, 0.0, |progress| {
            losses = progress.validation.policy.get().zip(progress.validation.value.get());
            Ok(())
        })?;
        self.claim(&self.weights_path(number), WEIGHTS)?.write(model.quantised().encode())?;

        let side = |generation| -> Result<_> {
            let evaluator = Network::new(Arc::new(self.weights(generation)?), Path::fastest());
            Ok(Side { evaluator, tuning: Tuning::default() })
        };
        let (new, patterns) =
            (side(number)?, Side { evaluator: Patterns, tuning: Tuning::default() });
        let duel = Duel {
            playouts: self.match_playouts.unwrap_or(self.playouts),
            time: None,
            seed: !seed,
        };
        let against_best = duel.play(&new, &side(best)?, self.pairs)?;
        let against_first =
            if best == 0 { against_best } else { duel.play(&new, &side(0)?, self.pairs)? };
        let few_pairs = self.pairs.min(MOST_PAIRS_AGAINST_PATTERNS);
        Ok(Generation {
            losses: losses.map(Into::into),
            against_best: against_best.0,
            against_patterns: duel.play(&new, &patterns, few_pairs)?.0,
            kept: against_best.score().is_some_and(|score| score > 0.5),
            against_first: against_first.0,
            positions: recent[0].iter().flat_map(Episode::labelled).count() as u64,
            rate: Some(rate),
        })
    }

    /// Plays those of a generation's shards that are missing: `7.games`, `7-1.games` and so on.
    fn play_shards(&self, generation: usize, weights: &Arc<Weights>, seed: u64) -> Result<()> {
        for (shard, first) in (0..self.games).step_by(SHARD_GAMES).enumerate() {
            let suffix = if shard == 0 { String::new() } else { format!("-{shard}") };
            let path = self.dir.join(format!("{generation}{suffix}.games"));
            if !path.exists() {
                let (seed, games) =
                    (scramble(seed) ^ shard as u64, SHARD_GAMES.min(self.games - first));
                let out = self.claim(&path, GAMES)?;
                format::save(&out, &selfplay::play(weights, self.playouts, seed, games)?)?;
            }
        }
        Ok(())
    }

    /// Moves the files that other machines have sent among this generation's shards.
    fn empty_inbox(&self, generation: usize) -> Result<()> {
        for path in games_in(&self.dir.join("inbox"))? {
            let games = format::load(&path)?;
            // Named by their content, so that a file that comes twice counts once.
            let name = format!("{generation}-{:016x}.games", checksum(&format::encode(&games)));
            fs::rename(&path, self.dir.join(name))
                .with_context(|| format!("cannot move {}", path.display()))?;
        }
        Ok(())
    }

    fn shards(&self, generation: usize) -> Result<Vec<PathBuf>> {
        let mut paths = games_in(&self.dir)?;
        paths.retain(|path| {
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            name.split('-').next() == Some(&generation.to_string())
        });
        Ok(paths)
    }
}

/// The files of games in a folder, in a fixed order.
fn games_in(folder: &std::path::Path) -> Result<Vec<PathBuf>> {
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|it| it == "games"));
    paths.sort();
    Ok(paths)
}
