//! Sums up shooters' games, fresh or from logs.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use serde_json::Value;

use super::page;
use super::series::Series;
use super::settings::{ShootSettings, Sinking};
use crate::tools::arena::output::print;
use crate::tools::html;
use crate::tools::matches::log_format::LogLine;

/// Whether `shoot` wrote this line of a log.
pub fn wrote(line: &str) -> bool {
    serde_json::from_str::<Value>(line).is_ok_and(|line| line["match"].get("shooter").is_some())
}

/// The games of several logs, sorted by their settings.
#[derive(Default)]
pub struct Shooters {
    pub all: Vec<Series>,
    places: HashMap<String, usize>,
}

impl Shooters {
    pub fn add(&mut self, line: LogLine<ShootSettings, Sinking>) -> Result<()> {
        match self.places.entry(serde_json::to_string(&line.settings)?) {
            Entry::Occupied(place) => self.all[*place.get()].add(&line.game),
            Entry::Vacant(place) => {
                place.insert(self.all.len());
                self.all.push_mut(Series::new(line.settings)?).add(&line.game)
            }
        }
    }
}

pub fn conclude(
    all: &[Series],
    html: Option<&Path>,
    logs: &[PathBuf],
    json: bool,
) -> Result<ExitCode> {
    for (index, figures) in all.iter().filter_map(Series::figures).enumerate() {
        match json {
            true => print(serde_json::to_string(&figures)?)?,
            false => print(format!("{}{figures}", if index > 0 { "\n" } else { "" }))?,
        }
    }
    if let Some(path) = html {
        let output = crate::os::output::Output::claim(path, html::page::PAGE, logs)?;
        html::page::write(&output, "Shooting report", |out| {
            Ok(write!(out, "{}", page::render(all))?)
        })?;
    }
    Ok(ExitCode::SUCCESS)
}
