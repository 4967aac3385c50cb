//! Sums up shooters' games, fresh or from logs.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::page;
use super::series::Series;
use super::settings::{AnySettings, ShootSettings, Sinking};
use crate::tools::arena::log;
use crate::tools::arena::output::print;
use crate::tools::arena_log::LogLine;
use crate::tools::html;

/// Whether `shoot` wrote this log.
pub fn wrote(log: &Path) -> bool {
    log::first_settings::<AnySettings>(log).is_some_and(|settings| settings.shooter.is_some())
}

/// What `report` does with the logs of `shoot`.
pub fn report(logs: &[PathBuf], html: Option<&Path>, json: bool) -> Result<ExitCode> {
    let mut all: Vec<Series> = Vec::new();
    for path in logs {
        ensure!(wrote(path), "{} holds no games of shoot, as another log does", path.display());
        for LogLine { settings, game, .. } in log::read::<ShootSettings, Sinking>(path)? {
            match all.iter_mut().find(|series| series.settings == settings) {
                Some(series) => series.add(&game)?,
                None => all.push_mut(Series::new(settings)?).add(&game)?,
            }
        }
    }
    conclude(&all, html, logs, json)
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
        html::page::write(path, "Shooting report", logs, |out| {
            Ok(write!(out, "{}", page::render(all))?)
        })?;
    }
    Ok(ExitCode::SUCCESS)
}
