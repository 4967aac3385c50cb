//! The loop's record of its generations: `history.json`, and the learning curve as a page.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::os::output::Output;
use crate::tools::html::page;
use crate::tools::html::plot::{Axis, Plot};
use crate::tools::matches::stats::{Elo, Pairs};

const VERSION: u32 = 1;
const HEADINGS: [&str; 8] = [
    "generation",
    "policy loss",
    "value loss",
    "Elo against the best before",
    "kept",
    "Elo against patterns",
    "Elo against the first",
    "new positions",
];

/// The results of one turn of the loop. Each match is stored as the counts of [`Pairs`].
#[derive(Deserialize, Serialize)]
pub struct Generation {
    /// Policy and value, on held-out games.
    pub losses: Option<[f64; 2]>,
    pub against_best: [u64; 5],
    pub against_patterns: [u64; 5],
    pub kept: bool,
    /// Against the weights that the loop began from.
    #[serde(default)]
    pub against_first: [u64; 5],
    /// The labelled positions that its games added.
    #[serde(default)]
    pub positions: u64,
    /// The learning rate of its fit.
    pub rate: Option<f32>,
}

/// No generation, if there is no file.
pub fn load(path: &Path) -> Result<Vec<Generation>> {
    if !path.exists() {
        return Ok(Vec::new());
    }
    let read = || {
        let mut history: serde_json::Value = serde_json::from_slice(&fs::read(path)?)?;
        let version = &history["version"];
        ensure!(*version == VERSION, "it has format version {version}");
        Ok(serde_json::from_value(history["generations"].take())?)
    };
    read().with_context(|| format!("cannot load {}", path.display()))
}

pub fn save(out: &Output, generations: &[Generation]) -> Result<()> {
    let history = serde_json::json!({ "version": VERSION, "generations": generations });
    out.write(serde_json::to_vec(&history)?)
}

pub fn curve(generations: &[Generation]) -> String {
    let last = generations.len().max(2) as f64;
    let mut plot = Plot::new(
        Axis { title: "generation", range: 1.0..=last },
        Axis { title: "score against the first weights, %", range: 0.0..=100.0 },
    );
    let point = |(number, it): (u32, &Generation)| {
        Some((number.into(), 100.0 * Pairs(it.against_first).score()?))
    };
    plot.line("reference", [(1.0, 50.0), (last, 50.0)]);
    plot.line("series", (1..).zip(generations).filter_map(point));
    let table =
        page::table(&HEADINGS, (1..).zip(generations).map(|(number, it)| row(number, it).to_vec()));
    page::document("Learning curve", &(plot.render("The score of each generation") + &table))
}

/// One generation as a line of text.
pub fn describe(number: usize, generation: &Generation) -> String {
    let fields =
        HEADINGS.iter().zip(row(number, generation)).map(|(name, value)| format!("{name} {value}"));
    fields.collect::<Vec<_>>().join(", ")
}

fn row(number: usize, generation: &Generation) -> [String; 8] {
    let elo = |counts| Elo::of(&Pairs(counts)).map_or(String::new(), |elo| elo.to_string());
    let positions = generation.positions;
    let loss =
        |index: usize| generation.losses.map_or("unknown".into(), |it| format!("{:.4}", it[index]));
    [
        number.to_string(),
        loss(0),
        loss(1),
        elo(generation.against_best),
        if generation.kept { "yes" } else { "no" }.into(),
        elo(generation.against_patterns),
        elo(generation.against_first),
        if positions > 0 { positions.to_string() } else { String::new() },
    ]
}
