//! The loop's record of its generations, `history.json`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::os::output::Output;

const VERSION: u32 = 1;

/// What one turn of the loop came to. A match is its counts of pairs, from 0 to 2 points.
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
