//! The loop's steps as commands of their own, for a scheduler or an experiment.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::RangedI64ValueParser;

use crate::base::random;
use crate::connect6::net::weights::MOST_ROUNDS;
use crate::connect6::net::{self, Weights};
use crate::os::output::Output;
use crate::tools::train::data::{corpus, format, labels};
use crate::tools::train::kinds::{GAMES, WEIGHTS};
use crate::tools::train::net::fit::{Progress, Schedule, fit};
use crate::tools::train::net::loss::{Loss, Mean};
use crate::tools::train::net::model::Model;
use crate::tools::train::play::selfplay;
use crate::tools::train::positive;
use crate::tools::train::threads::{self, Threads};

/// The weights that training begins from.
#[derive(Args)]
#[group(multiple = false)]
pub struct FirstWeights {
    /// Begin from these weights [default: the shipped ones]
    #[arg(long, value_name = "FILE")]
    pub weights: Option<PathBuf>,
    /// Begin from a random network with this many rounds
    #[arg(long, value_name = "ROUNDS", value_parser = rounds())]
    untrained: Option<u8>,
}

impl FirstWeights {
    pub fn model(&self, seed: u64) -> Result<Model> {
        Ok(match (&self.weights, self.untrained) {
            (Some(path), _) => Model::dequantised(&Weights::load(path)?),
            (_, Some(rounds)) => {
                Model::untrained(rounds.into(), &mut random::seeded(seed, u64::MAX))
            }
            _ => Model::dequantised(&net::embedded()),
        })
    }

    /// Whether the flags name any weights.
    pub fn is_named(&self) -> bool {
        self.weights.is_some() || self.untrained.is_some()
    }

    /// Trained weights need gentler steps.
    pub fn usual_rate(&self) -> f32 {
        if self.untrained.is_some() { 0.003 } else { 0.001 }
    }
}

#[derive(Args)]
pub struct Selfplay {
    /// The file of games to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    origin: FirstWeights,
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = positive::<usize>)]
    games: usize,
    /// Visits that each stone's search comes to; a leaf gets a quarter
    #[arg(long, value_name = "N", default_value_t = selfplay::USUAL_PLAYOUTS, value_parser = positive::<u64>)]
    playouts: u64,
    /// Runs with different seeds play different games, so each is a shard
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    pub threads: Threads,
}

impl Selfplay {
    pub fn run(self) -> Result<()> {
        let weights = Arc::new(self.origin.model(self.seed)?.quantised());
        let out = Output::claim(&self.out, GAMES, &self.origin.weights)?;
        let games = selfplay::play(&weights, self.playouts, self.seed, self.games)?;
        format::save(&out, &games)
    }
}

#[derive(Args)]
pub struct Import {
    /// The corpus, unpacked
    corpus: PathBuf,
    /// The file of games to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    pub threads: Threads,
}

impl Import {
    pub fn run(self) -> Result<()> {
        let read = || corpus::decode(BufReader::new(File::open(&self.corpus)?));
        let games =
            read().with_context(|| format!("cannot load the corpus {}", self.corpus.display()))?;
        let out = Output::claim(&self.out, GAMES, [&self.corpus])?;
        let solved = threads::map(games.len(), |index| Ok(labels::solved(games[index].clone())))?;
        format::save(&out, &solved)
    }
}

#[derive(Args)]
pub struct Fit {
    /// Files of games, from `selfplay` or `import`
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The weights to write. Until then a checkpoint lies beside it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    origin: FirstWeights,
    /// Drop the network's last rounds, or add rounds that change nothing yet, to leave this many
    #[arg(long, value_name = "N", value_parser = rounds())]
    rounds: Option<u8>,
    /// Passes over the games, decimals allowed
    #[arg(long, default_value_t = 1.0, value_parser = positive::<f32>)]
    epochs: f32,
    /// The learning rate [default: 0.003 with --untrained, else 0.001]
    #[arg(long, value_parser = positive::<f32>)]
    rate: Option<f32>,
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    pub threads: Threads,
}

impl Fit {
    pub fn run(self) -> Result<()> {
        let (started, games) = (Instant::now(), format::load_all(&self.games)?);
        let inputs = || self.games.iter().chain(&self.origin.weights);
        let out = Output::claim(&self.out, WEIGHTS, inputs())?;
        let mut model = self.origin.model(self.seed)?;
        if let Some(rounds) = self.rounds {
            model.resize(rounds.into());
        }
        let rate = self.rate.unwrap_or(self.origin.usual_rate());
        let schedule = Schedule { epochs: self.epochs, rate, seed: self.seed };
        // Another fit's checkpoint must not be taken for this one's.
        let settings = format!("{} {rate} {}", self.epochs, self.seed).into_bytes();
        let parts = [model.quantised().encode(), format::encode(&games), settings];
        let mark = random::digest(parts.into_iter().flatten().map(u64::from));
        let checkpoint = |epoch: u16| {
            self.out.with_added_extension(format!("{:08x}.epoch-{epoch}", mark as u32))
        };
        let done = (1..self.epochs.ceil() as u16).rfind(|&epoch| checkpoint(epoch).exists());
        if let Some(epoch) = done {
            println!("resuming from {}", checkpoint(epoch).display());
            model = Model::dequantised(&Weights::load(&checkpoint(epoch))?);
        }
        let save = |Progress { model, epochs, training, validation }: Progress| {
            let [training, held_out] = [training, validation].map(describe);
            let seconds = started.elapsed().as_secs();
            println!("epoch {epochs} after {seconds} s: training {training}; held out {held_out}");
            let out = if epochs < schedule.epochs {
                &Output::claim(&checkpoint(epochs as u16), WEIGHTS, inputs())?
            } else {
                &out
            };
            out.write(model.quantised().encode())?;
            // Absent after the first epoch.
            let _ = fs::remove_file(checkpoint(epochs.ceil() as u16 - 1));
            Ok(())
        };
        fit(&mut model, &Vec::from_iter(&games), schedule, done.unwrap_or(0).into(), save)
    }
}

fn rounds() -> RangedI64ValueParser<u8> {
    clap::value_parser!(u8).range(..=MOST_ROUNDS as i64)
}

fn describe(loss: Loss) -> String {
    let text = |(name, mean): (&str, Mean)| Some(format!("{name} {:.4}", mean.get()?));
    let known = Vec::from_iter(loss.parts().into_iter().filter_map(text));
    if known.is_empty() { "nothing".into() } else { known.join(", ") }
}
